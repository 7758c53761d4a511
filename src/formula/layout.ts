import type { Type, Value } from "./types.js";

/** Everything a game holds, side by side. A slot is empty if, say, its entity lacks the field. */
export type Slots = Array<Value | undefined>;

/** A named slot: a state variable, a parameter, a `let` name or a loop variable. */
export interface Cell {
  readonly name: string;
  readonly type: Type;
  slot: number;
}

/** This slot always holds 0. */
export const ZERO = 0;
/** This slot is always empty. */
export const EMPTY = 1;

/**
 * Hands out slots, and keeps what each holds when a game starts.
 * Nothing can call itself, so every local name has one slot for good, and there is no stack.
 */
export class Layout {
  readonly slots: Slots = [0, undefined];
  private readonly constants = new Map<Value, number>();

  /** Gives the slot of the first of the values. */
  place(values: Readonly<Slots>): number {
    const first = this.slots.length;
    for (const value of values) this.slots.push(value);
    return first;
  }

  cell(name: string, type: Type): Cell {
    return { name, type, slot: this.place([0]) };
  }

  constant(value: Value): number {
    let slot = this.constants.get(value);
    if (slot === undefined) {
      slot = this.place([value]);
      this.constants.set(value, slot);
    }
    return slot;
  }
}
