/**
 * A move that is being put together: its action, and the items that have been chosen for its arguments so far. Each draft
 * narrows the moves of the one before it, so that a tap stays quick when there are 100,000.
 */
import type { Command } from "../../../engine/model/model.js";
import { sameValue, type Value } from "../../../engine/model/types.js";
import type { Move } from "../../../engine/play/moves.js";
import { itemsOf, valueKey } from "./bindings.js";

/** One item of an argument. `id` is the spot or the button that stands for it. */
export interface Item {
  readonly id: string;
  readonly parameter: number;
  readonly value: Value;
}

function countOf(items: readonly Value[], value: Value): number {
  let count = 0;
  for (const item of items) if (sameValue(item, value)) count++;
  return count;
}

/** `move` is one of the moves that have the value. */
type Choices = Map<Value, { value: Value; most: number; move: Move }>;

function choicesAmong(moves: readonly Move[], parameter: number): Choices {
  const found = new Map<Value, { value: Value; most: number; move: Move; count: number }>();
  for (const move of moves) {
    for (const value of itemsOf(move, parameter)) {
      const choice = found.get(valueKey(value));
      if (choice) {
        choice.count = choice.move === move ? choice.count + 1 : 1;
        choice.move = move;
        choice.most = Math.max(choice.most, choice.count);
      } else found.set(valueKey(value), { value, most: 1, move, count: 1 });
    }
  }
  return found;
}

export class Draft {
  private readonly knownChoices: Choices[] = [];

  /** `moves` are the legal moves that it can still become. `confirmed` has the list arguments that are complete. */
  constructor(
    readonly action: Command,
    readonly moves: readonly Move[],
    readonly items: readonly Item[] = [],
    private readonly confirmed: readonly number[] = [],
    private readonly before?: Draft,
  ) {}

  /** The argument to choose next, or -1 if the move is settled. A list that has been begun is finished first. */
  get next(): number {
    const { action, moves, items } = this;
    const isList = (i: number): boolean =>
      !this.confirmed.includes(i) &&
      action.takes[i].some !== undefined &&
      moves.some((move) => itemsOf(move, i).length > 0);
    if (moves.length === 1 && items.length === 1 && action.takes.length === 1 && this.isComplete(0)) return -1;
    const begun = items.find(({ parameter }) => isList(parameter));
    const differs = (i: number): boolean => moves.some(({ args }) => !sameValue(args[i], moves[0].args[i]));
    return begun?.parameter ?? action.takes.findIndex((_, i) => isList(i) || differs(i));
  }

  valuesOf(parameter: number): Value[] {
    return this.items.filter((item) => item.parameter === parameter).map(({ value }) => value);
  }

  /** Whether some legal move has just the items that are chosen for a list. */
  isComplete(parameter: number): boolean {
    const { length } = this.valuesOf(parameter);
    return this.moves.some((move) => itemsOf(move, parameter).length === length);
  }

  /** By `valueKey`, each value that an argument can have, and the most times that it can have it. */
  choices(parameter: number): Choices {
    this.knownChoices[parameter] ??= choicesAmong(this.moves, parameter);
    return this.knownChoices[parameter];
  }

  /** The draft as it was before it had any item for an argument. */
  beforeAny(parameter: number): Draft {
    return this.before && this.valuesOf(parameter).length > 0 ? this.before.beforeAny(parameter) : this;
  }

  with(item: Item): Draft {
    const { parameter, value } = item;
    const had = countOf(this.valuesOf(parameter), value);
    const moves = this.moves.filter((move) => countOf(itemsOf(move, parameter), value) > had);
    return new Draft(this.action, moves, [...this.items, item], this.confirmed, this);
  }

  /** Takes an item out of the list that is being chosen. */
  without(item: Item): Draft {
    const others = this.items.filter((one) => one.parameter === item.parameter && one !== item);
    return others.reduce((draft, one) => draft.with(one), this.beforeAny(item.parameter));
  }

  confirming(parameter: number): Draft {
    const { length } = this.valuesOf(parameter);
    const moves = this.moves.filter((move) => itemsOf(move, parameter).length === length);
    return new Draft(this.action, moves, this.items, [...this.confirmed, parameter], this);
  }
}
