/** Works out the choices of an argument that has a `from`. Generated code calls these functions. */
import type { Parameter } from "../model/expression.js";
import { breach, isOfKind, NO_ENTITY, type ScalarType, type Type, type Value } from "../model/types.js";
import { LIMITS, megabytes } from "../problems/limits.js";
import { type SourceText, type Span, whole } from "../problems/source-text.js";
import { grouped } from "../problems/words.js";
import type { Machine } from "./machine.js";
import { fail } from "./rule-error.js";

/** Up to this many items, searching a list is quicker than making a set. */
const FEW = 16;

/** Removes repeats among choices that are lists, by comparing them as JSON. That text has a limit of its own. */
function distinctLists(lists: readonly Value[], key: SourceText): Value[] {
  let charactersLeft = LIMITS.choiceCharacters;
  const asText = (value: Value): string => {
    const mayShare = typeof value === "object" && (typeof value[0] === "object" || typeof value[0] === "string");
    const text = mayShare ? `[${value.map(asText).join()}]` : JSON.stringify(value);
    charactersLeft -= mayShare ? value.length : text.length;
    if (charactersLeft >= 0) return text;
    const reason = `the choices for ${key.text} pass the limit of ${megabytes(LIMITS.choiceCharacters)} of text`;
    return fail("limit", whole(key), reason);
  };
  const seen = new Set<Value>();
  const isNew = (value: Value): boolean => seen.size < seen.add(value).size;
  return lists.filter((list) => isNew(list) && isNew(asText(list)));
}

/**
 * Whether an item of `from` is of the argument's kind and within its bounds. An argument with an `if` uses `none` to
 * mean that it was not asked for, so `none` is not one of its choices.
 */
function isAllowed(value: Value, type: Type, { bounds, test }: Parameter): boolean {
  if (typeof value !== "number") return true;
  if (type.is === "entity") return value === NO_ENTITY ? !test : isOfKind(value, type);
  return !bounds || !breach(value, bounds);
}

/** Lists the items of `from` that the argument may be, without repeats. */
export function distinctChoices(machine: Machine, items: readonly Value[], parameter: Parameter): readonly Value[] {
  if (items.length === 0) return items;
  machine.spend(items.length, whole(parameter.key));
  const { type, key } = parameter;
  if (type.is === "list") return distinctLists(items, key);
  const choices: Value[] = [];
  const seen = items.length > FEW ? new Set<Value>() : undefined;
  for (const item of items) {
    const isRepeat = seen ? seen.size === seen.add(item).size : choices.includes(item);
    if (!isRepeat && isAllowed(item, type satisfies ScalarType, parameter)) choices.push(item);
  }
  return choices;
}

/** Lists the items of `from` that a list argument may select. Repeats stay, as two sixes can both be selected. */
export function itemChoices(machine: Machine, items: readonly Value[], parameter: Parameter): readonly Value[] {
  if (items.length === 0) return items;
  const { type, key } = parameter;
  machine.spend(items.length, whole(key));
  return items.filter((item) => type.is === "list" && isAllowed(item, type.of, parameter));
}

export function tooManyMovesReason(action: string): string {
  return `with ${action}, there are more moves to list than the limit of ${grouped(LIMITS.length)}`;
}

export function tooManyMoves(action: SourceText): never {
  return fail("limit", whole(action), tooManyMovesReason(action.text));
}

/** Records which items of a list are equal. Both arrays are indexed like the list. */
interface Duplicates {
  /** The index of the first item that equals this one. */
  readonly first: readonly number[];
  /** How many items equal this one from here to the end, itself included. */
  readonly left: readonly number[];
}

function findDuplicates(items: readonly Value[]): Duplicates {
  const places = items.length > FEW ? new Map(items.map((item, i) => [item, i] as const).reverse()) : undefined;
  const first = items.map((item) => places?.get(item) ?? items.indexOf(item));
  const left = first.map(() => 0);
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
    addSelections(machine, items, duplicates, size, found, at);
  }
  return found;
}
