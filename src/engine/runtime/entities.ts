/** What generated code calls to look up, check and copy entities. */

import { type Expression, type ExpressionOf, type Field, rootOf, type Variable } from "../model/expression.js";
import { type StoredNode, storedAt } from "../model/facts.js";
import type { StatementOf } from "../model/statement.js";
import {
  aType,
  firstBreach,
  isEntity,
  isOfKind,
  type Kind,
  kindOf,
  NO_ENTITY,
  rowOf,
  type Value,
} from "../model/types.js";
import { keyOf, noRow, rowAt } from "../model/values.js";
import { operandsOf } from "../model/walk.js";
import { LIMITS } from "../problems/limits.js";
import { spanText } from "../problems/source-text.js";
import { grouped, quote } from "../problems/words.js";
import type { Machine } from "./machine.js";
import { fail } from "./rule-error.js";
import { countItems, countList, countText } from "./size.js";
import type { CopyStore, StateLayout } from "./state-layout.js";

/** Raises the fault of reading a field or a rule of an entity that does not have it. */
export function noMember(node: ExpressionOf<"field" | "dispatch">, entity: number): never {
  const [of] = operandsOf(node);
  const { name } = node.is === "field" ? node.field : node.dispatch;
  const kind = of.type.is === "entity" ? kindOf(of.type.table, entity) : undefined;
  const who = kind ? `${keyOf(kind.table, entity)} is ${aType(kind)}` : `${spanText(of.at)} is none`;
  return fail("no-field", node.at, `${who}, which has no ${quote(name)}`, [of]);
}

/** This is thrown while `sets` are worked out, when a formula reads a field that another formula has yet to set. */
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

/** Faults unless an entity is of the narrower kind that is needed, or unless every entity in a list is. */
export function narrowed(machine: Machine, value: Value, node: ExpressionOf<"narrow">, type = node.type): Value {
  if (type.is === "list") {
    const items = value as Value[];
    machine.spend(items.length, node.at);
    for (const item of items) narrowed(machine, item, node, type.of);
  } else if (isEntity(type) && value !== NO_ENTITY && !isOfKind(value as number, type)) {
    fail("wrong-kind", node.at, `${keyOf(type.table, value as number)} is not ${aType(type)}`, [node.operand]);
  }
  return value;
}

/** Names a variable or a field for a message: "gold", or "the health of Imp#1". */
export function nameOfStored(stored: Variable | Field, entity: number): string {
  return "table" in stored ? `the ${stored.name} of ${keyOf(stored.table, entity)}` : stored.name;
}

/** Faults if a value is outside the bounds that a variable has, or that an entity's kind gives a field. */
export function checkAssigned({ target, value, at }: StatementOf<"assign">, result: Value, entity: number): void {
  const stored = storedAt(rootOf(target) as StoredNode);
  const bounds = "table" in stored ? stored.owners.get(kindOf(stored.table, entity) as Kind) : stored.bounds;
  const found = bounds && firstBreach(result, target.type, bounds);
  if (!found) return;
  const name = target.is === "item" ? spanText(target.at) : nameOfStored(stored, entity);
  fail("out-of-bounds", at, `${name}${found.where} would be ${found.value}, ${found.how}`, [value]);
}

export function copy(
  machine: Machine,
  entity: number,
  layout: StateLayout,
  store: CopyStore,
  node: Expression,
): number {
  const { numbers, objects } = machine;
  const { table, fields, counts, lists } = store;
  if (entity === NO_ENTITY) fail("no-field", node.at, "none cannot be copied", operandsOf(node));
  if (numbers[layout.copyCount] === LIMITS.copies) {
    fail("limit", node.at, `this passes the limit of ${grouped(LIMITS.copies)} copies in one game`);
  }
  const row = rowOf(table, entity);
  machine.spend(fields.length, node.at);
  countItems(machine, fields.length, node.at);
  for (const field of fields) {
    const value = layout.readCell(machine, field, entity);
    if (typeof value === "string") countText(machine, value, node.at);
    const own = typeof value === "object" ? countList(machine, value.slice(), node.at) : value;
    (objects[lists + row] as Value[]).push(own);
  }
  numbers[layout.copyCount]++;
  return row + ++numbers[counts + row] * table.keys.length;
}
