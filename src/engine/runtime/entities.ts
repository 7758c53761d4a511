/** Entities and their fields, for generated code. */

import type { Expression, ExpressionOf, Field, Variable } from "../model/expression.js";
import { storedAt } from "../model/facts.js";
import type { StatementOf } from "../model/statement.js";
import { aType, breach, isOfKind, type Kind, kindOf, NO_ENTITY, rowOf, type Type, type Value } from "../model/types.js";
import { keyOf, noRow, rowAt } from "../model/values.js";
import { operandsOf } from "../model/walk.js";
import { LIMITS } from "../problems/limits.js";
import { spanText } from "../problems/source-text.js";
import { grouped, quote } from "../problems/words.js";
import type { CopyStore, Layout } from "./layout.js";
import { hold, kept } from "./lists.js";
import type { Machine } from "./machine.js";
import { fail } from "./rule-error.js";

/** The fault of reading a field or a rule of an entity that lacks it. */
export function noMember(node: ExpressionOf<"field" | "dispatch">, entity: number): never {
  const [of] = operandsOf(node);
  const { name } = node.is === "field" ? node.field : node.dispatch;
  const kind = of.type.is === "entity" ? kindOf(of.type.table, entity) : undefined;
  const who = kind ? `${keyOf(kind.table, entity)} is ${aType(kind)}` : `${spanText(of.at)} is none`;
  return fail("no-field", node.at, `${who}, which has no ${quote(name)}`, [of]);
}

/** Thrown while `sets` are worked out, by one that needs the result of another. */
export class NotYetSet {
  constructor(
    readonly field: Field,
    readonly entity: number,
  ) {}
}

export function notYetSet(field: Field, entity: number): never {
  throw new NotYetSet(field, entity);
}

export function rowByKey(machine: Machine, value: number | string, { table, key, at }: ExpressionOf<"row">): number {
  const text = String(value);
  machine.scan(text.length, at);
  return rowAt(table, text) ?? fail("no-item", at, noRow(table, text), [key]);
}

/** An inner list with more items than this in all is gone through once, however many places it stands in. */
const LARGE = 64;

export function narrowed(machine: Machine, value: Value, { type, at, operand }: ExpressionOf<"narrow">): Value {
  let verified: Set<Value[]> | undefined;
  let items = 0;
  const verify = (item: Value, wanted: Type): void => {
    if (typeof item === "object" && wanted.is === "list" && !verified?.has(item)) {
      const before = items;
      items += item.length;
      for (const inner of item) verify(inner, wanted.of);
      if (item !== value && items - before > LARGE) verified = (verified ?? new Set<Value[]>()).add(item);
    }
    if (typeof item !== "number" || wanted.is !== "entity" || item === NO_ENTITY) return;
    if (!isOfKind(item, wanted))
      fail("wrong-kind", at, `${keyOf(wanted.table, item)} is not ${aType(wanted)}`, [operand]);
  };
  if (typeof value === "object") machine.spend(value.length, at);
  verify(value, type);
  return value;
}

/** "gold", or "the health of Imp#1". */
export function nameOfStored(stored: Variable | Field, entity: number): string {
  return "table" in stored ? `the ${stored.name} of ${keyOf(stored.table, entity)}` : stored.name;
}

/** Faults if a value is outside the bounds that a variable has, or that an entity's kind gives a field. */
export function checkAssigned({ target, value, at }: StatementOf<"assign">, result: number, entity: number): void {
  const stored = storedAt(target);
  const bounds = "table" in stored ? stored.owners.get(kindOf(stored.table, entity) as Kind) : stored.bounds;
  const how = bounds && breach(result, bounds);
  if (how) fail("out-of-bounds", at, `${nameOfStored(stored, entity)} would be ${result}, ${how}`, [value]);
}

export function copy(machine: Machine, entity: number, layout: Layout, store: CopyStore, node: Expression): number {
  const { numbers, objects } = machine;
  const { table, fields, counts, lists } = store;
  if (entity === NO_ENTITY) fail("no-field", node.at, "none cannot be copied", operandsOf(node));
  if (numbers[layout.copyCount] === LIMITS.copies) {
    fail("limit", node.at, `this passes the limit of ${grouped(LIMITS.copies)} copies in one game`);
  }
  const row = rowOf(table, entity);
  machine.spend(fields.length, node.at);
  hold(machine, fields.length, node.at);
  for (const field of fields) {
    const value = layout.readCell(machine, field, entity);
    (objects[lists + row] as Value[]).push(typeof value === "object" ? kept(machine, value.slice(), node.at) : value);
  }
  numbers[layout.copyCount]++;
  return row + ++numbers[counts + row] * table.keys.length;
}
