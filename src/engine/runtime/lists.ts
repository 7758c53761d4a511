/** Lists, for generated code. Each function pays for its work, and keeps to the limits. */
import type { Expression, ExpressionOf } from "../model/expression.js";
import type { Value } from "../model/types.js";
import { describeValue } from "../model/values.js";
import { operandsOf } from "../model/walk.js";
import { LIMITS } from "../problems/limits.js";
import { type Span, spanText } from "../problems/source-text.js";
import { byCodePoint, grouped } from "../problems/words.js";
import type { Machine } from "./machine.js";
import { fail } from "./rule-error.js";

/** Call this before making a list or a text. */
export function checkLength(length: number, what: "list" | "text", at: Span): void {
  if (length <= LIMITS.length) return;
  const size = `${grouped(length)} ${what === "list" ? "items" : "characters"}`;
  fail("limit", at, `this ${what} would have ${size}, over the limit of ${grouped(LIMITS.length)}`);
}

export function listTooLong(length: number, at: Span): void {
  checkLength(length, "list", at);
}

/** A list takes as much memory as this many more items. */
const LIST_OVERHEAD = 6;
const LEAST_ROOM = 1_000_000;

/** A note of each of millions of short lists would fill the heap itself. Past this many, only large ones are noted. */
const MOST_NOTED = 100_000;

/** A text takes about as much memory as this many items. */
export function sizeOfText(text: string): number {
  return 4 + (text.length >> 2);
}

/** The items of these lists and of those inside them, and the size of their texts. A list that is shared counts once. */
function countItems(roots: readonly Value[][]): { items: number; texts: number } {
  const noted = new Set<Value[]>();
  let items = 0;
  let texts = 0;
  const visit = (list: Value[], isRoot = false): void => {
    if (items > LIMITS.heldItems || noted.has(list)) return;
    const holdsLists = isRoot || typeof list[0] === "object";
    if (noted.size < MOST_NOTED || list.length > (holdsLists ? 16 : 512)) noted.add(list);
    items += list.length + LIST_OVERHEAD;
    if (!holdsLists && typeof list[0] !== "string") return;
    for (const item of list) {
      if (typeof item === "string") texts += sizeOfText(item);
      else if (typeof item === "object") visit(item);
    }
  };
  for (const list of roots) visit(list, true);
  return { items, texts };
}

/** Faults if the lists that are still in use hold too many items. */
function measure(machine: Machine, at: Span): void {
  const { items, texts } = countItems([machine.objects, ...machine.nested.values()]);
  // One text may stand in many places, which cannot be told. But texts take no more room than play has made.
  const held = items + Math.min(texts, machine.textsMade);
  machine.itemsLeft = Math.max(LEAST_ROOM, LIMITS.heldItems - held);
  if (held <= LIMITS.heldItems) return;
  fail("limit", at, `with this, the game's lists pass the limit of ${grouped(LIMITS.heldItems)} items in all`);
}

/** Counts items that the game is about to hold. */
export function hold(machine: Machine, items: number, at: Span): void {
  machine.itemsLeft -= items;
  if (machine.itemsLeft < 0) measure(machine, at);
}

/** Call this before adding items to a list in the state. */
export function makeRoom(machine: Machine, list: readonly Value[], items: number, at: Span): void {
  checkLength(list.length + items, "list", at);
  hold(machine, items, at);
}

/** Pays for keeping a list that nothing else can change. */
export function kept(machine: Machine, list: Value[], at: Span): Value[] {
  machine.scan(list.length, at);
  if (typeof list[0] === "object") machine.nested.set(at, list);
  hold(machine, list.length + LIST_OVERHEAD, at);
  return list;
}

/** A new list that will hold lists, which `measure` can see while it grows. */
export function nestedList(machine: Machine, node: Expression): Value[] {
  const list: Value[] = [];
  machine.nested.set(node, list);
  return list;
}

/** Past this length, one call of the engine's own copying is quicker than a loop. */
const LONG = 64;

/** `left + right`. If `isOwn`, nothing else holds `left`, so it can simply grow. */
export function joined(machine: Machine, left: Value[], right: readonly Value[], isOwn: boolean, at: Span): Value[] {
  const length = left.length + right.length;
  checkLength(length, "list", at);
  machine.scan(length, at);
  if (length > LONG) return left.concat(right);
  const list = isOwn ? left : [];
  if (!isOwn) for (let i = 0; i < left.length; i++) list.push(left[i]);
  for (let i = 0; i < right.length; i++) list.push(right[i]);
  return list;
}

export function repeated(machine: Machine, list: readonly Value[], times: number, at: Span): Value[] {
  const length = list.length * Math.max(0, times);
  checkLength(length, "list", at);
  machine.scan(length, at);
  let result: Value[] = [];
  while (result.length < Math.min(length, LONG)) for (let i = 0; i < list.length; i++) result.push(list[i]);
  while (result.length < length) result = result.concat(result.slice(0, length - result.length));
  return result;
}

export function slice(
  machine: Machine,
  list: readonly Value[],
  from: number,
  to: number | undefined,
  at: Span,
): Value[] {
  const part = list.slice(from, to);
  machine.scan(part.length, at);
  return part;
}

export function reversed(machine: Machine, list: readonly Value[], at: Span): Value[] {
  machine.scan(list.length, at);
  return list.toReversed();
}

/** Python's order of two numbers, bools, texts or lists. */
function order(machine: Machine, a: Value, b: Value, at: Span): number {
  if (typeof a === "string") return compareTexts(machine, a, String(b), at);
  if (typeof a !== "object" || typeof b !== "object") return Number(a) - Number(b);
  for (let i = 0; i < a.length && i < b.length; i++) {
    machine.spend(1, at);
    const difference = order(machine, a[i], b[i], at);
    if (difference !== 0) return difference;
  }
  return a.length - b.length;
}

/** A stable merge sort of our own, as the work that is counted must not depend on the JavaScript engine. */
export function sortedBy(machine: Machine, items: readonly Value[], keys: readonly Value[], at: Span): Value[] {
  let from = items.map((_, i) => i);
  let to = from.slice();
  for (let width = 1; width < items.length; width *= 2) {
    machine.spend(items.length, at);
    for (let start = 0; start < items.length; start += 2 * width) {
      const middle = Math.min(start + width, items.length);
      const end = Math.min(middle + width, items.length);
      for (let i = start, left = start, right = middle; i < end; i++) {
        const isLeft = right === end || (left < middle && order(machine, keys[from[left]], keys[from[right]], at) <= 0);
        to[i] = isLeft ? from[left++] : from[right++];
      }
    }
    [from, to] = [to, from];
  }
  return from.map((i) => items[i]);
}

/** Compares two texts or lists of one type. */
export function equal(machine: Machine, a: Value, b: Value, at: Span): boolean {
  if (typeof a === "string") machine.scan(a.length >> 3, at);
  if (typeof a !== "object" || typeof b !== "object") return a === b;
  if (a.length !== b.length) return false;
  machine.spend(a.length, at);
  return a.every((item, i) => equal(machine, item, b[i], at));
}

/** Where a number, a bool, a word or an entity first is in a list, or -1. */
export function indexOfPlain(machine: Machine, item: Value, list: readonly Value[], at: Span): number {
  machine.scan(list.length, at);
  for (let i = 0; i < list.length; i++) if (list[i] === item) return i;
  return -1;
}

/** Where a text or a list first is in a list, or -1. */
export function indexOfEqual(machine: Machine, item: Value, list: readonly Value[], at: Span): number {
  machine.scan(list.length * 4, at);
  return list.findIndex((other) => equal(machine, item, other, at));
}

export function count(machine: Machine, list: readonly Value[], item: Value, at: Span): number {
  const isPlain = typeof item !== "object" && typeof item !== "string";
  machine.scan(isPlain ? list.length : list.length * 4, at);
  let found = 0;
  for (let i = 0; i < list.length; i++) found += Number(isPlain ? list[i] === item : equal(machine, item, list[i], at));
  return found;
}

export function notInList(value: Value, { at, args: [list, item] }: ExpressionOf<"function">): never {
  return fail("no-item", at, `${describeValue(value, item.type)} is not in ${spanText(list.at)}`, [list, item]);
}

/** The fault of `first`, `best`, `min`, `max` or `choice` on an empty list. */
export function noItems(node: Expression): never {
  const name = node.is === "loop" ? node.fold : "name" in node ? node.name : node.is;
  return fail("no-item", node.at, `${name}() has no items to choose from`, operandsOf(node).slice(0, 1));
}

export function compareTexts(machine: Machine, a: string, b: string, at: Span): number {
  machine.scan(Math.min(a.length, b.length), at);
  return byCodePoint(a, b);
}

/** The greatest item if `sign` is 1, and the least if it is -1. */
export function extreme(
  machine: Machine,
  items: ReadonlyArray<number | string>,
  sign: number,
  node: Expression,
): Value {
  if (items.length === 0) noItems(node);
  machine.spend(items.length, node.at);
  let best = items[0];
  for (let i = 1; i < items.length; i++) {
    const item = items[i];
    const difference =
      typeof item === "string" ? compareTexts(machine, item, String(best), node.at) : item - Number(best);
    if (sign * difference > 0) best = item;
  }
  return best;
}

/** How many items a range has. It is paid for as if it were built, whether or not it is. */
export function rangeLength(machine: Machine, start: number, stop: number, step: number, node: Expression): number {
  if (step === 0) fail("bad-value", node.at, "a range cannot go in steps of 0", operandsOf(node));
  const length = Math.max(0, Math.ceil((stop - start) / step));
  checkLength(length, "list", node.at);
  machine.scan(length, node.at);
  return length;
}

export function range(machine: Machine, start: number, stop: number, step: number, node: Expression): number[] {
  const length = rangeLength(machine, start, stop, step, node);
  const list: number[] = [];
  for (let i = 0, item = start; i < length; i++, item += step) list.push(item);
  // Growing leaves room to spare, which in a long list is worth giving back.
  return length > LONG ? list.slice() : list;
}
