/**
 * The limit on the size of a game's state.
 *
 * A list inside a list is shared, so `[[0] * 100000] * 100000` takes little memory, but has ten billion items when it
 * is written out. The limit counts the items as written out. Any code may therefore compare, hash or print a whole
 * value without looking for shared lists.
 *
 * Measuring the state at each change would be slow. So each change takes its own size from `machine.itemsLeft`, and
 * the state is measured only when that runs out, which in an ordinary game is almost never. No slack is allowed then, or
 * whether a move faults would depend on when the state was last measured, and a save might not replay.
 */
import type { Expression } from "../model/expression.js";
import type { Value } from "../model/types.js";
import { LIMITS } from "../problems/limits.js";
import type { Span } from "../problems/source-text.js";
import { grouped } from "../problems/words.js";
import type { Machine } from "./machine.js";
import { fail } from "./rule-error.js";

/** A list counts as this many items besides its own, as it takes about that much more memory. */
const LIST_OVERHEAD = 6;

export const TOO_MANY_ITEMS = `the game's lists pass the limit of ${grouped(LIMITS.stateItems)} items in all`;

/** A text takes about as much memory as this many items. */
function sizeOfText(text: string): number {
  return 4 + (text.length >> 2);
}

function holdsListsOrTexts(list: readonly Value[]): boolean {
  return list.length > 0 && typeof list[0] !== "number" && typeof list[0] !== "boolean";
}

/** Adds up the sizes of values. It stops looking inside them once it has passed the limit. */
export class SizeCounter {
  items = 0;
  /** How many values it had to look at, which is the work that it did. */
  steps = 0;

  /** `isMixed` is for a list whose items differ in type, so that the first says nothing of the others. */
  add(value: Value | undefined, isMixed = false): void {
    if (typeof value === "string") this.items += sizeOfText(value);
    if (typeof value !== "object" || this.items > LIMITS.stateItems) return;
    this.items += value.length + LIST_OVERHEAD;
    if (!isMixed && !holdsListsOrTexts(value)) return;
    this.steps += value.length;
    // Texts are added up here, as a call for each would slow a game that copies a board of them at every move.
    let texts = 0;
    for (let i = 0; i < value.length; i++) {
      const item = value[i];
      if (typeof item === "string") texts += sizeOfText(item);
      else this.add(item);
    }
    this.items += texts;
  }
}

/** Faults if the state, the lists that this command is using, `newest` and `coming` more items are too large together. */
function measure(machine: Machine, at: Span, newest: Value, coming: number): void {
  const size = new SizeCounter();
  size.items = coming;
  const others = new Set([...machine.nestedLists.values(), newest]);
  for (const value of machine.objects) {
    others.delete(value);
    // The fields of a row's copies lie together in one list.
    size.add(value, true);
  }
  for (const { args } of machine.queue) for (const arg of args) size.add(arg);
  for (const value of others) size.add(value);
  machine.itemsLeft = LIMITS.stateItems - size.items;
  if (size.items > LIMITS.stateItems) fail("limit", at, `with this, ${TOO_MANY_ITEMS}`);
  machine.scan(size.steps, at);
}

/** Counts items that are about to be added. `newest` is the value that holds them, if the state does not yet. */
export function countItems(machine: Machine, items: number, at: Span, newest?: Value[]): void {
  machine.itemsLeft -= items;
  if (machine.itemsLeft < 0) measure(machine, at, newest ?? 0, newest ? 0 : items);
}

/** Counts a text that has just been made, or is about to be stored. */
export function countText(machine: Machine, text: string, at: Span): string {
  countItems(machine, sizeOfText(text), at);
  return text;
}

/** Charges work for a list that is about to go into the state or into another list, and counts everything inside it. */
export function countList(machine: Machine, list: Value[], at: Span): Value[] {
  if (!holdsListsOrTexts(list)) return countShallowCopy(machine, list, at);
  const size = new SizeCounter();
  size.add(list);
  countItems(machine, size.items, at, list);
  machine.scan(size.steps, at);
  return list;
}

/** Charges work for a list that only gets a name, as in `let: { old: board }`. What is inside it has been counted already. */
export function countShallowCopy(machine: Machine, list: Value[], at: Span): Value[] {
  machine.scan(list.length, at);
  if (list.length > 0 && typeof list[0] === "object") machine.nestedLists.set(at, list);
  countItems(machine, list.length + LIST_OVERHEAD, at);
  return list;
}

/** Makes an empty list that will hold lists, and that is measured while it grows. */
export function nestedList(machine: Machine, node: Expression): Value[] {
  const list: Value[] = [];
  machine.nestedLists.set(node, list);
  return list;
}

/** Has the list in a `let` name measured while it grows. `at` is where the name is defined. */
export function heldList(machine: Machine, list: Value[], at: Span): Value[] {
  machine.nestedLists.set(at, list);
  return list;
}
