import { LIMITS } from "../problems/limits.js";
import type { Place } from "../problems/place.js";
import { grouped } from "../problems/words.js";
import { placeOf, type Span } from "../problems/written.js";
import { Dice } from "./dice.js";
import type { Layout, Slots } from "./layout.js";
import type { Term } from "./term.js";

/** Thrown when a rule fails. The engine makes a Fault of it, with the values of the terms involved. */
export class Failure {
  constructor(
    readonly at: Place,
    readonly reason: string,
    readonly involved: readonly Term[] = [],
  ) {}
}

export function fail(at: Span, reason: string, involved?: readonly Term[]): never {
  throw new Failure(placeOf(at), reason, involved);
}

/** Copying or scanning this many items is about as much work as one turn of a loop. */
const ITEMS_PER_TURN = 32;

/** What compiled formulas run on. */
export class Frame {
  readonly slots: Slots;
  readonly dice = new Dice("");
  /** How many more loop turns and calls this command may take. */
  work: number = LIMITS.work;

  constructor(readonly layout: Layout) {
    this.slots = layout.slots.slice();
  }

  /** Makes room for formulas that were compiled after this frame was made. */
  catchUp(): void {
    const { slots } = this.layout;
    while (this.slots.length < slots.length) this.slots.push(slots[this.slots.length]);
  }

  spend(turns: number, at: Span): void {
    this.work -= turns;
    if (this.work < 0) fail(at, `this passes the limit of ${grouped(LIMITS.work)} loop turns and calls`);
  }

  /** Pays for going through a list or a text. */
  scan(length: number, at: Span): void {
    if (length >= ITEMS_PER_TURN) this.spend(Math.floor(length / ITEMS_PER_TURN), at);
  }
}

/** Call this before making a list or a text. */
export function checkLength(length: number, what: "list" | "text", at: Span): void {
  if (length > LIMITS.length) {
    const unit = what === "list" ? "items" : "characters";
    fail(at, `this ${what} would have ${grouped(length)} ${unit}, over the limit of ${grouped(LIMITS.length)}`);
  }
}
