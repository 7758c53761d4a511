/**
 * The ways to select some of a list's items, for an argument such as the three cards to pass. There are often hundreds,
 * of which a random bot needs one, so they can also be counted, and one found by its position, without listing them.
 */
import type { Value } from "../model/types.js";
import { LIMITS } from "../problems/limits.js";
import { type SourceText, type Span, whole } from "../problems/source-text.js";
import { tooManyMoves } from "./arguments.js";
import type { Machine } from "./machine.js";

/** Up to this many items, searching a list is quicker than making a map. */
const FEW = 32;
/** Up to this many items, the selections are within the limit on moves. */
const ALWAYS_LISTABLE = Math.floor(Math.log2(LIMITS.length));
/** Up to this many items, a number holds every count exactly. The selections of a longer list are listed. */
const MOST_COUNTED = 52;

/** Records which items of a list are equal. Both arrays are indexed like the list. */
interface Duplicates {
  /** The index of the first item that equals this one. */
  readonly first: readonly number[];
  /** How many items equal this one from here to the end, itself included. */
  readonly left: number[];
}

function findDuplicates(items: readonly Value[]): Duplicates {
  const places = items.length > FEW ? new Map(items.map((item, i) => [item, i] as const).reverse()) : undefined;
  const first: number[] = [];
  const left: number[] = [];
  for (let i = 0; i < items.length; i++) {
    let place = places?.get(items[i]) ?? 0;
    while (items[place] !== items[i]) place++;
    first.push(place);
    left.push(0);
  }
  // The entry of the first equal item serves as the running count. It is visited last, so it ends as the total.
  for (let i = items.length - 1; i >= 0; i--) left[i] = ++left[first[i]];
  return { first, left };
}

/**
 * Adds every selection of `size` items to `found`, by backtracking. Once an item is passed over, the later items that
 * equal it are skipped too, as they would give the same selections again.
 */
function addSelections(
  machine: Machine,
  items: readonly Value[],
  { first, left }: Duplicates,
  size: number,
  found: Value[][],
  at: Span,
): void {
  const isSkipped = first.map(() => false);
  /** The stack of decisions: `i` for an item that was taken, and `~i` for one that was passed over. */
  const decided: number[] = [];
  const taken: Value[] = [];
  /** How many of the remaining items are not skipped. */
  let open = items.length;
  for (let index = 0; ; index++) {
    machine.spend(1, at);
    if (taken.length < size && taken.length + open >= size) {
      if (isSkipped[first[index]]) continue;
      decided.push(index);
      taken.push(items[index]);
      open--;
      continue;
    }
    if (taken.length === size) {
      machine.spend(size, at);
      if (found.push(taken.slice()) > LIMITS.length) tooManyMoves(at.written);
    }
    let last = decided.pop();
    for (; last !== undefined && last < 0; last = decided.pop()) {
      isSkipped[first[~last]] = false;
      open += left[~last];
    }
    if (last === undefined) return;
    index = last;
    decided.push(~index);
    taken.pop();
    isSkipped[first[index]] = true;
    open -= left[index] - 1;
  }
}

/**
 * Does what `addSelections` does more quickly, for a list so short that it needs no limit. It fills `taken` from the
 * place `count` on, with items from the index `from` on. `skipped` has a bit for each item that was passed over.
 */
function addFewSelections(
  items: readonly Value[],
  first: readonly number[],
  found: Value[][],
  taken: Value[],
  count: number,
  from: number,
  skipped: number,
): void {
  for (let index = from, passed = skipped; index <= items.length - taken.length + count; index++) {
    const bit = 1 << first[index];
    if (passed & bit) continue;
    taken[count] = items[index];
    if (count + 1 < taken.length) addFewSelections(items, first, found, taken, count + 1, index + 1, passed);
    else found.push(copyOf(taken));
    passed |= bit;
  }
}

/** The shortest lists are written out, which is several times as quick as `slice`. */
function copyOf(list: readonly Value[]): Value[] {
  if (list.length === 1) return [list[0]];
  if (list.length === 2) return [list[0], list[1]];
  return list.length === 3 ? [list[0], list[1], list[2]] : list.slice();
}

/**
 * Lists every way to select some items, without repeats: shortest first, then in the order of Python's `combinations`.
 */
export function selections(
  machine: Machine,
  items: readonly Value[],
  least: number,
  most: number,
  key: SourceText,
): Value[][] {
  // This is the usual case for an action that is legal only in one phase of the game.
  if (items.length === 0) return least <= 0 && most >= 0 ? [[]] : [];
  const [at, duplicates] = [whole(key), findDuplicates(items)];
  const found: Value[][] = [];
  for (let size = Math.max(0, least); size <= Math.min(most, items.length); size++) {
    machine.spend(items.length, at);
    if (size === 0 || items.length > ALWAYS_LISTABLE) addSelections(machine, items, duplicates, size, found, at);
    else addFewSelections(items, duplicates.first, found, items.slice(0, size), 0, 0, 0);
  }
  return found;
}

/**
 * `ways[size]` is the number of selections of that size. This updates it for an item of which there were `before` and
 * are now `after`. As a polynomial, `ways` is the product of 1 + x + ... + x^n, for each item of which there are n.
 */
function recount(ways: Float64Array, most: number, before: number, after: number): void {
  for (let size = most; size > after; size--) ways[size] -= ways[size - after - 1];
  for (let size = before + 1; size <= most; size++) ways[size] += ways[size - before - 1];
}

/** The selections of one argument, in the order of `selections`. It is valid until the state changes. */
export class Selections {
  private items: readonly Value[] = [];
  private least = 0;
  private most = 0;
  private listed: Value[][] | undefined;
  private duplicates: Duplicates = { first: [], left: [] };
  private readonly ways = new Float64Array(MOST_COUNTED + 1);

  constructor(
    private readonly machine: Machine,
    private readonly key: SourceText,
  ) {}

  /** Starts on a list, and tells whether it has any selection. It faults if there are too many to list. */
  open(items: readonly Value[], least: number, most: number): boolean {
    this.items = items;
    this.least = Math.max(0, least);
    this.most = Math.min(most, items.length);
    this.listed = undefined;
    if (this.least > this.most) return false;
    if (items.length > MOST_COUNTED) this.listed = this.all();
    else if (items.length > ALWAYS_LISTABLE && this.count() > LIMITS.length) tooManyMoves(this.key);
    return true;
  }

  all(): Value[][] {
    return this.listed ?? selections(this.machine, this.items, this.least, this.most, this.key);
  }

  count(): number {
    if (this.listed) return this.listed.length;
    const { ways, least, most } = this;
    this.duplicates = findDuplicates(this.items);
    const { first, left } = this.duplicates;
    for (let size = 0; size <= most; size++) ways[size] = size === 0 ? 1 : 0;
    for (let i = 0; i < first.length; i++) if (first[i] === i) recount(ways, most, 0, left[i]);
    let count = 0;
    for (let size = least; size <= most; size++) count += ways[size];
    return count;
  }

  /** Finds the selection at a position. Each call needs a call of `count` before it. */
  at(position: number): Value[] {
    if (this.listed) return this.listed[position];
    const { ways, items } = this;
    const { first, left } = this.duplicates;
    let rest = position;
    let needed = this.least;
    while (rest >= ways[needed]) rest -= ways[needed++];
    const taken: Value[] = [];
    for (let i = 0; needed > 0; i++) {
      // A `left` of 0 marks an item that was passed over, and with it the later ones that equal it.
      if (left[first[i]] === 0) continue;
      recount(ways, needed, left[i], left[i] - 1);
      if (rest < ways[needed - 1]) {
        taken.push(items[i]);
        needed--;
      } else {
        rest -= ways[needed - 1];
        recount(ways, needed, left[i] - 1, 0);
        left[first[i]] = 0;
      }
    }
    return taken;
  }
}

export function newSelections(machine: Machine, key: SourceText): Selections {
  return new Selections(machine, key);
}
