/** The functions that draw. Each takes a scenario's forced roll, if one is waiting, in place of the generator. */
import { fileAndLine, textAt } from "../problems/place.js";
import { quote } from "../problems/words.js";
import { placeOf, spanText } from "../problems/written.js";
import { reject } from "../syntax/syntax.js";
import { type Code, computed, type Run, read } from "./code.js";
import type { Roll } from "./dice.js";
import { Failure, fail } from "./frame.js";
import { describeValue, readValue } from "./literals.js";
import { itemType } from "./loops.js";
import type { Call } from "./scope.js";
import { compound, type Term } from "./term.js";
import { BOOL, INT, listOf, NUMBER, sameValue, type Type, type Value } from "./types.js";

function drawing(call: Call, type: Type, parts: readonly Term[], make: (...codes: Code[]) => Run): Term {
  const term: Term = {
    ...compound(type, call.at, parts, (compiler) => {
      const run = make(...parts.map((part) => compiler.code(part)));
      return computed(compiler.watch(() => ({ is: "draw", label: call.name, at: placeOf(call.at), term }), run));
    }),
    draws: call.at,
  };
  return term;
}

function rollValue(roll: Roll, type: Type): Value | undefined {
  if ("text" in roll) return readValue(roll.text, type);
  const items = type.is === "list" ? roll.items.map((item) => rollValue(item, type.of)) : [undefined];
  return items.includes(undefined) ? undefined : (items as Value[]);
}

function misfit(roll: Roll, { at }: Call, needs: string): never {
  const call = `${spanText(at)} at ${fileAndLine(placeOf(at))}`;
  throw new Failure(roll, `the roll ${quote(textAt(roll))} does not fit ${call}, which needs ${needs}`);
}

/** Where in a list the item is that a roll names. */
function indexOfRoll(roll: Roll, call: Call, items: readonly Value[], type: Type): number {
  const value = rollValue(roll, type);
  const index = items.findIndex((item) => sameValue(item, value));
  return index >= 0 ? index : misfit(roll, call, `one of ${describeValue([...items], listOf(type))}`);
}

export function chance(call: Call): Term {
  const odds = call.checker.expect(call.args[0], NUMBER);
  if ((odds.literal as number) > 1) {
    reject("bad-value", odds.at, "a chance runs from 0 to 1", `For ${odds.literal}%, write ${odds.literal} / 100.`);
  }
  return drawing(call, BOOL, [odds], (p) => (frame) => {
    const threshold = read<number>(frame, p);
    const roll = frame.dice.rolls.pop();
    if (roll === undefined) return frame.dice.next() < threshold;
    const forced = rollValue(roll, BOOL) ?? misfit(roll, call, "true or false");
    const possible = forced ? threshold > 0 : threshold < 1;
    return possible ? forced : misfit(roll, call, `${!forced}, as its chance is ${threshold}`);
  });
}

export function randint(call: Call): Term {
  const parts = call.args.map((arg) => call.checker.expect(arg, INT));
  return drawing(call, INT, parts, (a, b) => (frame) => {
    const low = read<number>(frame, a);
    const high = read<number>(frame, b);
    if (low > high) fail(call.at, `there is no whole number from ${low} up to ${high}`, parts);
    const roll = frame.dice.rolls.pop();
    if (roll === undefined) return low + frame.dice.below(high - low + 1);
    const forced = rollValue(roll, INT) as number;
    return forced >= low && forced <= high ? forced : misfit(roll, call, `a whole number from ${low} to ${high}`);
  });
}

export function choice(call: Call): Term {
  const list = call.checker.check(call.args[0], call.expected && listOf(call.expected));
  const type = itemType(list);
  return drawing(call, type, [list], (a) => (frame) => {
    const items = read<Value[]>(frame, a);
    if (items.length === 0) fail(call.at, "choice() has no items to choose from", [list]);
    const roll = frame.dice.rolls.pop();
    return items[roll === undefined ? frame.dice.below(items.length) : indexOfRoll(roll, call, items, type)];
  });
}

export function shuffled(call: Call): Term {
  const list = call.checker.check(call.args[0], call.expected);
  const type = itemType(list);
  return drawing(call, list.type, [list], (a) => (frame) => {
    const items = read<Value[]>(frame, a).slice();
    frame.spend(items.length, call.at);
    const roll = frame.dice.rolls.pop();
    if (roll !== undefined) {
      if (!("items" in roll)) misfit(roll, call, "a list of the items that come first");
      const leading = roll.items.flatMap((item) => items.splice(indexOfRoll(item, call, items, type), 1));
      return leading.concat(items);
    }
    for (let i = items.length - 1; i > 0; i--) {
      const j = frame.dice.below(i + 1);
      const item = items[i];
      items[i] = items[j];
      items[j] = item;
    }
    return items;
  });
}
