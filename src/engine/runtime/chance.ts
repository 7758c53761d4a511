/** Where the results of random calls come from: a generator, or a scenario's rolls. */

import { indexOfNamed } from "../model/choice-names.js";
import type { Expression } from "../model/expression.js";
import { BOOL, INT, isMap, listOf, type ScalarType, sameValue, type Type, type Value } from "../model/types.js";
import { describeValue, readValue } from "../model/values.js";
import { fileAndLine, type Place, textAt } from "../problems/place.js";
import { placeOf, spanText } from "../problems/source-text.js";
import { quote } from "../problems/words.js";
import type { Random } from "./random.js";
import { RuleError } from "./rule-error.js";

/** A source of random results. `draw` is the call in the rules, whose arguments have been checked already. */
export interface Chance {
  chance(probability: number, draw: Expression): boolean;
  randint(low: number, high: number, draw: Expression): number;
  choice(items: readonly Value[], draw: Expression): Value;
  /** This may reorder the list that it is given. */
  shuffled(items: Value[], draw: Expression): Value[];
}

/** A bot's source of random results, for its formulas and for choosing among equally good moves. */
export interface BotChance extends Chance {
  /** Draws a whole number from 0 up to, but not including, `count`. */
  below(count: number): number;
}

export class SeededChance implements BotChance {
  constructor(private readonly random: Random) {}

  below(count: number): number {
    return this.random.below(count);
  }

  chance(probability: number): boolean {
    return this.random.next() < probability;
  }

  randint(low: number, high: number): number {
    return low + this.random.below(high - low + 1);
  }

  choice(items: readonly Value[]): Value {
    return items[this.random.below(items.length)];
  }

  shuffled(items: Value[]): Value[] {
    for (let i = items.length - 1; i > 0; i--) {
      const j = this.random.below(i + 1);
      const item = items[i];
      items[i] = items[j];
      items[j] = item;
    }
    return items;
  }
}

export type DrawListener = (result: Value, draw: Expression) => void;

/** Draws from `source`, and tells `onDraw` of each result. A list may be changed later, so a listener must copy it. */
export function watchedChance(source: Chance, onDraw: DrawListener): Chance {
  const tell = <Result extends Value>(result: Result, draw: Expression): Result => {
    onDraw(result, draw);
    return result;
  };
  return {
    chance: (probability, draw) => tell(source.chance(probability, draw), draw),
    randint: (low, high, draw) => tell(source.randint(low, high, draw), draw),
    choice: (items, draw) => tell(source.choice(items, draw), draw),
    shuffled: (items, draw) => tell(source.shuffled(items, draw), draw),
  };
}

/** A forced result of a random call, as a scenario wrote it. */
export type Roll = Place & ({ readonly text: string } | { readonly items: readonly Roll[] });

function rolledValue(roll: Roll, type: Type): Value | undefined {
  if ("text" in roll) return readValue(roll.text, type);
  if (type.is !== "list") {
    type.is satisfies ScalarType["is"];
    return undefined;
  }
  const items = roll.items.map((item) => rolledValue(item, type.of));
  return items.every((item) => item !== undefined) ? items : undefined;
}

function rejectRoll(roll: Roll, { at }: Expression, needs: string): never {
  const call = `${spanText(at)} at ${fileAndLine(placeOf(at))}`;
  throw new RuleError("bad-roll", roll, `the roll ${quote(textAt(roll))} does not fit ${call}, which needs ${needs}`);
}

/** Finds the index of the item that a roll names, or faults if it is not in the list. */
function indexOfRoll(roll: Roll, items: readonly Value[], type: Type, draw: Expression): number {
  const value = rolledValue(roll, type);
  const index =
    "text" in roll && (type.is === "entity" || isMap(type))
      ? indexOfNamed(roll.text, items, type)
      : items.findIndex((item) => sameValue(item, value));
  return index >= 0 ? index : rejectRoll(roll, draw, `one of ${describeValue([...items], listOf(type))}`);
}

/** Gives the forced rolls that are waiting, and draws from another source once they run out. */
export class ForcedChance implements Chance {
  /** The rolls still to give, in reverse order, so that `pop` takes the next. */
  waiting: Roll[] = [];
  /** The rolls given so far, in order. */
  readonly used: Roll[] = [];

  constructor(private readonly otherwise: Chance) {}

  chance(probability: number, draw: Expression): boolean {
    const roll = this.take();
    if (!roll) return this.otherwise.chance(probability, draw);
    const forced = (rolledValue(roll, BOOL) ?? rejectRoll(roll, draw, "true or false")) === true;
    const isPossible = forced ? probability > 0 : probability < 1;
    return isPossible ? forced : rejectRoll(roll, draw, `${!forced}, as its chance is ${probability}`);
  }

  randint(low: number, high: number, draw: Expression): number {
    const roll = this.take();
    if (!roll) return this.otherwise.randint(low, high, draw);
    const forced = Number(rolledValue(roll, INT));
    return forced >= low && forced <= high ? forced : rejectRoll(roll, draw, `a whole number from ${low} to ${high}`);
  }

  choice(items: readonly Value[], draw: Expression): Value {
    const roll = this.take();
    return roll ? items[indexOfRoll(roll, items, draw.type, draw)] : this.otherwise.choice(items, draw);
  }

  shuffled(items: Value[], draw: Expression): Value[] {
    const roll = this.take();
    if (!roll) return this.otherwise.shuffled(items, draw);
    const { type } = draw;
    if (!("items" in roll) || type.is !== "list") return rejectRoll(roll, draw, "a list of the items that come first");
    return roll.items.flatMap((item) => items.splice(indexOfRoll(item, items, type.of, draw), 1)).concat(items);
  }

  private take(): Roll | undefined {
    const roll = this.waiting.pop();
    if (roll) this.used.push(roll);
    return roll;
  }
}
