/** The choices for an argument that has a `from`, for generated code. */
import type { Parameter } from "../model/expression.js";
import { breach, isOfKind, NO_ENTITY, type Type, type Value } from "../model/types.js";
import { LIMITS } from "../problems/limits.js";
import { grouped } from "../problems/words.js";
import { type Written, whole } from "../problems/written.js";
import type { Machine } from "./machine.js";
import { fail } from "./rule-error.js";

/** Up to this many items, searching a list is quicker than making a set. */
const FEW = 16;

/** What tells two values apart, by `===`. */
function identityOf(value: Value): Value {
  return typeof value === "object" ? JSON.stringify(value) : value;
}

/** As without `from`, a choice must be of the argument's kind and within its bounds. Under `if`, `none` is not asked. */
function suits(value: Value, type: Type, { bounds, test }: Parameter): boolean {
  if (typeof value !== "number") return true;
  if (type.is === "entity") return value === NO_ENTITY ? !test : isOfKind(value, type);
  return !bounds || !breach(value, bounds);
}

/** The items of `from` that the argument may be, each once. */
export function distinctChoices(machine: Machine, items: readonly Value[], parameter: Parameter): Value[] {
  machine.spend(items.length, whole(parameter.key));
  const choices: Value[] = [];
  const seen = items.length > FEW || parameter.type.is === "list" ? new Set<Value>() : undefined;
  for (const item of items) {
    const isRepeat = seen ? seen.size === seen.add(identityOf(item)).size : choices.includes(item);
    if (!isRepeat && suits(item, parameter.type, parameter)) choices.push(item);
  }
  return choices;
}

/** The items of `from` that a list argument may have. */
export function itemChoices(machine: Machine, items: readonly Value[], parameter: Parameter): Value[] {
  const { type, key } = parameter;
  machine.spend(items.length, whole(key));
  return items.filter((item) => type.is === "list" && suits(item, type.of, parameter));
}

export function tooManyMoves(action: Written): never {
  const reason = `with ${action.text}, there are more moves to list than the limit of ${grouped(LIMITS.length)}`;
  return fail("limit", whole(action), reason);
}

/** Adds every selection of one size. An item that is passed over bars its later twins, which would give repeats. */
function addSelections(machine: Machine, items: readonly Value[], size: number, found: Value[][], key: Written): void {
  const at = whole(key);
  const twinsFrom = new Map<Value, number>();
  const twins = items.toReversed().map((item) => twinsFrom.set(item, (twinsFrom.get(item) ?? 0) + 1).get(item) ?? 0);
  twins.reverse();
  const barred = new Set<Value>();
  /** The items that were taken or passed over, by index. Those that were barred are neither. */
  const decided: Array<{ readonly index: number; readonly isTaken: boolean }> = [];
  const taken: Value[] = [];
  /** How many items are still to come, and not barred. */
  let open = items.length;
  for (let index = 0; ; index++) {
    machine.spend(1, at);
    if (taken.length < size && taken.length + open >= size) {
      if (barred.has(items[index])) continue;
      decided.push({ index, isTaken: true });
      taken.push(items[index]);
      open--;
      continue;
    }
    if (taken.length === size) {
      machine.spend(size, at);
      if (found.push(taken.slice()) > LIMITS.length) tooManyMoves(key);
    }
    let last = decided.pop();
    for (; last && !last.isTaken; last = decided.pop()) {
      barred.delete(items[last.index]);
      open += twins[last.index];
    }
    if (!last) return;
    ({ index } = last);
    decided.push({ index, isTaken: false });
    taken.pop();
    barred.add(items[index]);
    open -= twins[index] - 1;
  }
}

/** Every way to take some items, shortest first, then in the order of Python's `combinations`, without repeats. */
export function selections(
  machine: Machine,
  items: readonly Value[],
  least: number,
  most: number,
  key: Written,
): Value[][] {
  const found: Value[][] = [];
  for (let size = Math.max(0, least); size <= Math.min(most, items.length); size++) {
    machine.spend(items.length, whole(key));
    addSelections(machine, items, size, found, key);
  }
  return found;
}
