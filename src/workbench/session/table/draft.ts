/** A move that is being put together: its action, and the items that have been chosen for its arguments so far. */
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

export class Draft {
  /** The legal moves that it can still become. */
  readonly moves: readonly Move[];

  /** `confirmed` has the list arguments that are complete. */
  constructor(
    readonly action: Command,
    private readonly legal: readonly Move[],
    readonly items: readonly Item[] = [],
    private readonly confirmed: readonly number[] = [],
  ) {
    const wanted = action.takes.map((_, i) => this.valuesOf(i));
    const fits = (move: Move, values: readonly Value[], i: number): boolean =>
      values.every((value) => countOf(itemsOf(move, i), value) >= countOf(values, value)) &&
      (!confirmed.includes(i) || itemsOf(move, i).length === values.length);
    this.moves = legal.filter((move) => wanted.every((values, i) => fits(move, values, i)));
  }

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
  choices(parameter: number): Map<Value, { value: Value; most: number }> {
    const found = new Map<Value, { value: Value; most: number }>();
    for (const move of this.moves) {
      const items = itemsOf(move, parameter);
      for (const value of items) {
        const [key, most] = [valueKey(value), countOf(items, value)];
        if (most > (found.get(key)?.most ?? 0)) found.set(key, { value, most });
      }
    }
    return found;
  }

  with(items: readonly Item[]): Draft {
    return new Draft(this.action, this.legal, items, this.confirmed);
  }

  confirming(parameter: number): Draft {
    return new Draft(this.action, this.legal, this.items, [...this.confirmed, parameter]);
  }
}
