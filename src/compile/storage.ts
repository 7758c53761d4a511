/** Reading and writing variables and fields. */

import type { ExpressionOf, Field } from "../model/expression.js";
import { storedAt } from "../model/facts.js";
import type { Target } from "../model/statement.js";
import { type Kind, NO_ENTITY, type Table } from "../model/types.js";
import { storeFor } from "../runtime/layout.js";
import { type Code, js, NO_CODE } from "./code.js";
import { rangeOf } from "./ranges.js";
import type { Unit } from "./unit.js";
import { constantOf } from "./values.js";

/** The entity whose field or rule is wanted, once play has found it to be of one of the kinds that have that. */
export function checkedOwner(
  unit: Unit,
  node: ExpressionOf<"field" | "dispatch">,
  owners: ReadonlyMap<Kind, unknown>,
): Code {
  const of = node.is === "field" ? node.of : node.args[0];
  const { kindOf } = (of.type as Kind).table;
  const has = (kind: Kind | undefined): boolean => kind !== undefined && owners.has(kind);
  const known = constantOf(unit, of);
  if (typeof known === "number" && has(kindOf[known])) return js`${known}`;
  const code = unit.expression(of);
  const fault = (entity: Code): Code => unit.call("noMember", unit.constant(node), entity);
  if (has(of.type as Kind)) return rangeOf(unit, of).min > NO_ENTITY ? code : js`(${code} || ${fault(js`0`)})`;
  const table = unit.once("has", owners, () => unit.constant(Uint8Array.from(kindOf, (kind) => Number(has(kind)))));
  const entity = unit.temporary();
  return js`(${table}[${entity} = ${code}] === 1 ? ${entity} : ${fault(entity)})`;
}

/** Every entity of a table, as a list. */
export function tableList(unit: Unit, table: Table): Code {
  return unit.once("entities", table, () => unit.constant(table.keys.slice(1).map((_, i) => i + 1)));
}

/** A field that never changes, by entity. Small integers go in a typed array, which is the quickest to read. */
function constantColumn(unit: Unit, field: Field): Code {
  return unit.once("column", field, () => {
    const values = unit.layout.column(field);
    const isSmall =
      storeFor(field.type) === "numbers" && values.every((value) => !(Math.abs(Number(value)) >= 2 ** 31));
    return unit.constant(isSmall ? Int32Array.from(values, (value) => Number(value ?? 0)) : values);
  });
}

/** Where a target is, given its entity. A bool is kept there as 0 or 1. */
function cell(unit: Unit, target: Target, entity: Code | undefined): Code {
  const address = unit.layout.addresses.get(storedAt(target));
  if (!address) return js`${constantColumn(unit, (target as ExpressionOf<"field">).field)}[${entity ?? 0}]`;
  const index = entity ? js`${entity} + ${address.base}` : address.base;
  return address.store === "numbers" ? js`N[${index}]` : js`O[${index}]`;
}

export function ownerOf(unit: Unit, target: Target): Code | undefined {
  return target.is === "field" ? checkedOwner(unit, target, target.field.owners) : undefined;
}

export function readStored(unit: Unit, target: Target): Code {
  const owner = ownerOf(unit, target);
  if (unit.mode === "setup" && target.is === "field" && owner) {
    const [column, entity] = [unit.constant(unit.layout.column(target.field)), unit.temporary()];
    return js`(${column}[${entity} = ${owner}] ?? ${unit.call("notYetSet", unit.constant(target.field), entity)})`;
  }
  const code = cell(unit, target, owner);
  return target.type.is === "bool" ? js`(${code} === 1)` : code;
}

export function writeStored(unit: Unit, target: Target, entity: Code | undefined, value: Code): Code {
  return js`${cell(unit, target, entity)} = ${target.type.is === "bool" ? js`${value} ? 1 : 0` : value};`;
}

/** What must follow any change to a target. */
export function afterChange(unit: Unit, target: Target): Code {
  return unit.guarded.has(storedAt(target)) ? js`m.unchecked = true;` : NO_CODE;
}
