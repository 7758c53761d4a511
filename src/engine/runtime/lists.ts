/** The list operations that generated code calls. Each counts its work, and keeps to the limit on length. */
import type { Binding, Expression, ExpressionOf } from "../model/expression.js";
import type { Value } from "../model/types.js";
import { describeValue } from "../model/values.js";
import { operandsOf } from "../model/walk.js";
import { LIMITS } from "../problems/limits.js";
import { type Span, spanText } from "../problems/source-text.js";
import { byCodePoint, counted, grouped } from "../problems/words.js";
import type { Machine } from "./machine.js";
import { fail } from "./rule-error.js";
import { countList } from "./size.js";

/** Call this before making a list or a text. */
export function checkLength(length: number, what: "list" | "text", at: Span): void {
  if (length <= LIMITS.length) return;
  const size = `${grouped(length)} ${what === "list" ? "items" : "characters"}`;
  fail("limit", at, `this ${what} would have ${size}, over the limit of ${grouped(LIMITS.length)}`);
}

/** Past this length, JavaScript's own `concat` and `slice` are quicker than a loop. */
const LONG = 64;

/** Pays for the result of `+` or `*`. A list of lists may be far larger than its length, so it is counted in full. */
function payForResult(machine: Machine, list: Value[], at: Span): Value[] {
  if (list.length > 0 && typeof list[0] === "object") return countList(machine, list, at);
  machine.scan(list.length, at);
  return list;
}

/** Works out `left + right`. If `isOwn`, nothing else holds `left`, so it can grow in place. */
export function joined(machine: Machine, left: Value[], right: readonly Value[], isOwn: boolean, at: Span): Value[] {
  const length = left.length + right.length;
  checkLength(length, "list", at);
  if (length > LONG) return payForResult(machine, left.concat(right), at);
  const list = isOwn ? left : [];
  if (!isOwn) for (let i = 0; i < left.length; i++) list.push(left[i]);
  for (let i = 0; i < right.length; i++) list.push(right[i]);
  return payForResult(machine, list, at);
}

/** Works out `list * times`. */
export function repeated(machine: Machine, list: readonly Value[], times: number, at: Span): Value[] {
  const length = list.length * Math.max(0, times);
  checkLength(length, "list", at);
  let result: Value[] = [];
  while (result.length < Math.min(length, LONG)) for (let i = 0; i < list.length; i++) result.push(list[i]);
  while (result.length < length) result = result.concat(result.slice(0, length - result.length));
  return payForResult(machine, result, at);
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

/** Gives the index that one end of a slice stands for. */
export function sliceEnd({ length }: readonly Value[], end: number): number {
  return end < 0 ? Math.max(0, end + length) : Math.min(end, length);
}

export function reversed(machine: Machine, list: readonly Value[], at: Span): Value[] {
  machine.scan(list.length, at);
  return list.toReversed();
}

/** Compares two numbers, bools, texts or lists as Python does. A word is its index, so words are in their declared order. */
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

/** Sorts a short list whose keys are numbers, by insertion. It reorders both lists. */
function sortShort(items: Value[], keys: number[]): Value[] {
  for (let i = 1; i < items.length; i++) {
    const item = items[i];
    const key = keys[i];
    let place = i;
    for (; place > 0 && keys[place - 1] > key; place--) {
      items[place] = items[place - 1];
      keys[place] = keys[place - 1];
    }
    items[place] = item;
    keys[place] = key;
  }
  return items;
}

/**
 * Sorts items by their keys, and may reorder both lists. It is a stable merge sort of our own, because the number of
 * comparisons counts as work, and so must not depend on the JavaScript engine.
 */
export function sortedBy(machine: Machine, items: Value[], keys: Value[], at: Span): Value[] {
  if (items.length <= LONG && typeof keys[0] === "number") {
    for (let width = 1; width < items.length; width *= 2) machine.spend(items.length, at);
    return sortShort(items, keys as number[]);
  }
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

/** Tests whether two texts, or two lists, are equal. */
export function equal(machine: Machine, a: Value, b: Value, at: Span): boolean {
  if (typeof a === "string") machine.scan(a.length >> 3, at);
  if (typeof a !== "object" || typeof b !== "object") return a === b;
  if (a.length !== b.length) return false;
  machine.spend(a.length, at);
  for (let i = 0; i < a.length; i++) if (!equal(machine, a[i], b[i], at)) return false;
  return true;
}

/** Finds the first index of a number, a bool, a word or an entity in a list, or -1. */
export function indexOfPlain(machine: Machine, item: Value, list: readonly Value[], at: Span): number {
  machine.scan(list.length, at);
  for (let i = 0; i < list.length; i++) if (list[i] === item) return i;
  return -1;
}

/** Finds the first index of a text or a list in a list, or -1. */
export function indexOfEqual(machine: Machine, item: Value, list: readonly Value[], at: Span): number {
  machine.scan(list.length * 4, at);
  return list.findIndex((other) => equal(machine, item, other, at));
}

/** Does what `indexOfEqual` does, and counts the same work, for a list such as `[x, y]` that holds no lists or texts. */
export function indexOfFlat(machine: Machine, item: readonly Value[], list: readonly Value[][], at: Span): number {
  machine.scan(list.length * 4, at);
  const { length } = item;
  let work = 0;
  let found = -1;
  for (let i = 0; i < list.length && found < 0 && work <= machine.work; i++) {
    const other = list[i];
    if (other.length !== length) continue;
    work += length;
    // One test of both ends is mispredicted less often than a test of each.
    if (length > 0 && +(other[0] === item[0]) + +(other[length - 1] === item[length - 1]) < 2) continue;
    let same = 1;
    while (same < length && other[same] === item[same]) same++;
    if (same >= length) found = i;
  }
  machine.spend(work, at);
  return found;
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

export function cannotUnpack(items: Value[], { list, parts, at }: Binding & { is: "unpacked" }): never {
  const found = `${describeValue(items, list.type)} has ${counted(items.length, "item")}`;
  return fail("bad-value", at, `${spanText(at)} needs a list of ${parts.length} items, but ${found}`);
}

/** Raises the fault of calling `first`, `best`, `min`, `max` or `choice` on an empty list. */
export function noItems(node: Expression): never {
  const name = node.is === "loop" ? node.fold : "name" in node ? node.name : node.is;
  return fail("no-item", node.at, `${name}() has no items to choose from`, operandsOf(node).slice(0, 1));
}

export function compareTexts(machine: Machine, a: string, b: string, at: Span): number {
  machine.scan(Math.min(a.length, b.length), at);
  return byCodePoint(a, b);
}

/** Gives the greatest item if `sign` is 1, and the least if it is -1. */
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

/** Counts the items of a range. It costs the work of building the range, even if a loop only counts through it. */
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
  // A list that was built by `push` has spare capacity, which a copy gives back.
  return length > LONG ? list.slice() : list;
}
