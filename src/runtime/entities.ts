/** Entities and their fields, for generated code. */
import type { ExpressionOf, Field } from "../model/expression.js";
import type { StatementOf } from "../model/statement.js";
import { aType, breach, isKindOf, NO_ENTITY, type Type, type Value } from "../model/types.js";
import { noRow, rowAt } from "../model/values.js";
import { operandsOf } from "../model/walk.js";
import { quote } from "../problems/words.js";
import { spanText } from "../problems/written.js";
import type { Machine } from "./machine.js";
import { fail } from "./rule-error.js";

/** The fault of reading a field or a rule of an entity that lacks it. */
export function noMember(node: ExpressionOf<"field" | "dispatch">, entity: number): never {
  const [of] = operandsOf(node);
  const { name } = node.is === "field" ? node.field : node.dispatch;
  const kind = of.type.is === "entity" ? of.type.table.kindOf[entity] : undefined;
  const who = kind ? `${kind.table.keys[entity]} is ${aType(kind)}` : `${spanText(of.at)} is none`;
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

export function narrowed(machine: Machine, value: Value, { type, at, operand }: ExpressionOf<"narrow">): Value {
  const verify = (item: Value, wanted: Type): void => {
    if (typeof item === "object" && wanted.is === "list") for (const inner of item) verify(inner, wanted.of);
    if (typeof item !== "number" || wanted.is !== "entity" || item === NO_ENTITY) return;
    const { kindOf, keys } = wanted.table;
    if (!isKindOf(kindOf[item], wanted)) fail("wrong-kind", at, `${keys[item]} is not ${aType(wanted)}`, [operand]);
  };
  if (typeof value === "object") machine.spend(value.length, at);
  verify(value, type);
  return value;
}

/** Faults if a value is outside the bounds that a variable has, or that an entity's kind gives a field. */
export function checkAssigned({ target, value, at }: StatementOf<"assign">, result: number, entity: number): void {
  const kind = target.is === "field" ? target.field.table.kindOf[entity] : undefined;
  const bounds = target.is === "field" ? kind && target.field.owners.get(kind) : target.variable.bounds;
  const how = bounds && breach(result, bounds);
  if (!how) return;
  const name = target.is === "field" ? `the ${target.field.name} of ${kind?.table.keys[entity]}` : target.variable.name;
  fail("out-of-bounds", at, `${name} would be ${result}, ${how}`, [value]);
}
