/** What generated code calls to change a list in the state. Each operation behaves as it does in Python. */
import type { Expression, ExpressionOf } from "../model/expression.js";
import type { StatementOf } from "../model/statement.js";
import type { Value } from "../model/types.js";
import { describeValue } from "../model/values.js";
import { operandsOf } from "../model/walk.js";
import { type Span, spanText } from "../problems/source-text.js";
import { counted } from "../problems/words.js";
import { checkLength, indexOfPlain } from "./lists.js";
import type { Machine } from "./machine.js";
import { fail } from "./rule-error.js";
import { countItems, countList, countShallowCopy } from "./size.js";

/** Turns an index that may be negative into one that counts from the start, or faults if it is out of range. */
export function checkedIndex(list: readonly Value[], index: number, node: Expression): number {
  if (index < list.length && index >= -list.length) return index < 0 ? index + list.length : index;
  const reason = `there is no index ${index} in a list of ${counted(list.length, "item")}`;
  return fail("no-item", node.at, reason, operandsOf(node));
}

export function checkedItem(list: readonly Value[], index: number, node: Expression): Value {
  return list[checkedIndex(list, index, node)];
}

/** Replaces an inner list with a copy, and gives the copy. Inner lists may be shared, so they are copied on write. */
export function ownedItem(machine: Machine, list: Value[][], index: number, at: Span): Value[] {
  const own = countShallowCopy(machine, list[index].slice(), at);
  list[index] = own;
  return own;
}

/**
 * An inner list that is about to be changed, but that may move first. In `piles[1].extend(piles.pop(0))`, the list to
 * extend is at index 0 by the time that it is extended.
 */
interface TrackedItem {
  readonly node: Expression;
  index: number;
  /** This is a fresh copy, so it can be found again by identity. */
  item: Value[];
  /** The length of the outer list. A formula can only pop from it, so nothing has moved while this is the same. */
  length: number;
}

export function trackItem(machine: Machine, list: Value[][], given: number, node: Expression): TrackedItem {
  const index = checkedIndex(list, given, node);
  return { node, index, item: ownedItem(machine, list, index, node.at), length: list.length };
}

/** Does what `ownedItem` does, after finding where the list has moved to. */
export function ownedTrackedItem(machine: Machine, list: Value[][], tracked: TrackedItem): Value[] {
  const { at } = tracked.node;
  if (list.length !== tracked.length) tracked.index = indexOfPlain(machine, tracked.item, list, at);
  if (tracked.index < 0) fail("no-item", at, `${spanText(at)} is popped by the same effect that changes it`);
  tracked.length = list.length;
  tracked.item = ownedItem(machine, list, tracked.index, at);
  return tracked.item;
}

export function removeAt(list: Value[], index: number): void {
  for (let i = index + 1; i < list.length; i++) list[i - 1] = list[i];
  list.pop();
}

export function nothingToRemove(value: Value, { at, target, args: [item] }: StatementOf<"edit">): never {
  const reason = `${describeValue(value, item.type)} is not in ${spanText(target.at)}, so it cannot be removed`;
  return fail("no-item", at, reason, [target, item]);
}

export function pop(machine: Machine, list: Value[], index: number, node: ExpressionOf<"pop">): Value {
  if (list.length === 0) fail("no-item", node.at, `${spanText(node.target.at)} is empty, so nothing can be popped`);
  const place = checkedIndex(list, index, node);
  const item = list[place];
  machine.scan(list.length - place, node.at);
  removeAt(list, place);
  return item;
}

/** Call this before adding one item to a list in the state. */
export function beforeAppend(machine: Machine, list: readonly Value[], at: Span): void {
  checkLength(list.length + 1, "list", at);
  countItems(machine, 1, at);
}

export function insert(machine: Machine, list: Value[], index: number, item: Value, at: Span): void {
  const place = index < 0 ? Math.max(0, index + list.length) : Math.min(index, list.length);
  beforeAppend(machine, list, at);
  machine.scan(list.length - place, at);
  list.push(item);
  for (let i = list.length - 1; i > place; i--) list[i] = list[i - 1];
  list[place] = item;
}

export function extend(machine: Machine, list: Value[], more: Value[], at: Span): void {
  const { length } = more;
  checkLength(list.length + length, "list", at);
  for (let i = 0; i < length; i++) list.push(more[i]);
  countList(machine, more, at);
}
