/** Compiles reads and writes of variables and fields. */

import type { ExpressionOf, Field } from "../../model/expression.js";
import { type StoredNode, storedAt } from "../../model/facts.js";
import { type Kind, NO_ENTITY, type Table } from "../../model/types.js";
import { rowsOf, storeFor } from "../../runtime/state-layout.js";
import { type Code, joinCode, js } from "../code.js";
import { guardRead, reportSecret } from "../secrets.js";
import type { Unit } from "../unit.js";
import { rangeOf } from "./ranges.js";
import { constantOf } from "./values.js";

/** Compiles an entity's row, which is the entity itself unless its table has copies. */
export function rowCode(unit: Unit, table: Table, entity: Code): Code {
  return unit.layout.copies.has(table) ? js`(${entity} % ${table.keys.length})` : entity;
}

/** Compiles the `x` of `x.health`, with a check that its kind has that field or rule, unless that is certain. */
export function checkedOwner(
  unit: Unit,
  node: ExpressionOf<"field" | "dispatch">,
  owners: ReadonlyMap<Kind, unknown>,
): Code {
  const of = node.is === "field" ? node.of : node.args[0];
  const kind = of.type as Kind;
  const { kindOf } = kind.table;
  const has = (own: Kind | undefined): boolean => own !== undefined && owners.has(own);
  const known = constantOf(unit, of);
  if (typeof known === "number" && has(kindOf[known])) return js`${known}`;
  const code = unit.expression(of);
  const fault = (entity: Code): Code => unit.call("noMember", unit.constant(node), entity);
  if (has(kind)) return rangeOf(unit, of).min > NO_ENTITY ? code : js`(${code} || ${fault(js`0`)})`;
  const table = unit.once("has", owners, () => unit.constant(Uint8Array.from(kindOf, (own) => Number(has(own)))));
  const entity = unit.temporary();
  return js`(${table}[${rowCode(unit, kind.table, js`(${entity} = ${code})`)}] === 1 ? ${entity} : ${fault(entity)})`;
}

/** Names a constant list of a table's entities. */
export function tableList(unit: Unit, table: Table): Code {
  return unit.once("entities", table, () => unit.constant(rowsOf(table)));
}

/**
 * Names the column of a field that never changes. Small integers go in a typed array, which is the quickest to read.
 */
function constantColumn(unit: Unit, field: Field): Code {
  return unit.once("column", field, () => {
    const values = unit.layout.column(field);
    const isSmall =
      storeFor(field.type) === "numbers" && values.every((value) => !(Math.abs(Number(value)) >= 2 ** 31));
    return unit.constant(isSmall ? Int32Array.from(values, (value) => Number(value ?? 0)) : values);
  });
}

/** Compiles the place of a variable, or of a row's field. A bool is kept there as 0 or 1. */
function rowCell(unit: Unit, node: StoredNode, entity: Code | undefined): Code {
  const address = unit.layout.addresses.get(storedAt(node));
  const { field } = node as ExpressionOf<"field">;
  if (!address) return js`${constantColumn(unit, field)}[${rowCode(unit, field.table, entity ?? js`0`)}]`;
  const index = entity ? js`${entity} + ${address.base}` : address.base;
  return address.store === "numbers" ? js`N[${index}]` : js`O[${index}]`;
}

/** Compiles the place of a changing field for an entity that may be a copy: the list that holds it, and the index. */
function copyCell(unit: Unit, node: StoredNode, entity: Code): { isCopy: Code; list: Code; index: Code } | undefined {
  const store = node.is === "field" ? unit.layout.copies.get(node.field.table) : undefined;
  const place = node.is === "field" && store ? store.fields.indexOf(node.field) : -1;
  if (!store || place < 0) return undefined;
  const { length } = store.table.keys;
  const index = js`((${entity} / ${length} | 0) - 1) * ${store.fields.length} + ${place}`;
  return { isCopy: js`${entity} >= ${length}`, list: js`O[${entity} % ${length} + ${store.lists}]`, index };
}

export function ownerOf(unit: Unit, node: StoredNode): Code | undefined {
  return node.is === "field" ? checkedOwner(unit, node, node.field.owners) : undefined;
}

/** Compiles a read. `isPublic` skips the check on secrets, for when only a list's length is wanted. */
export function readStored(unit: Unit, node: StoredNode, isPublic = false): Code {
  const known = constantOf(unit, node);
  if (known !== undefined) return unit.value(known);
  const owner = ownerOf(unit, node);
  const isSecret = !isPublic && unit.layout.model.secrets.has(storedAt(node));
  const guards = (entity: Code): Code[] =>
    isSecret ? [...reportSecret(unit, node, entity), ...guardRead(unit, node, entity)] : [];
  const asValue = (cell: Code): Code => (node.type.is === "bool" ? js`(${cell} === 1)` : cell);
  if (node.is === "variable" || !owner) {
    const value = asValue(rowCell(unit, node, undefined));
    return isSecret ? js`(${joinCode([...guards(js`0`), value])})` : value;
  }
  if (unit.mode !== "setup" && !isSecret && !unit.layout.copies.has(node.field.table))
    return asValue(rowCell(unit, node, owner));
  const entity = unit.temporary();
  if (unit.mode === "setup") {
    const column = unit.constant(unit.layout.column(node.field));
    return js`(${column}[${entity} = ${owner}] ?? ${unit.call("notYetSet", unit.constant(node.field), entity)})`;
  }
  const [row, copy] = [rowCell(unit, node, entity), copyCell(unit, node, entity)];
  const cell = copy ? js`${copy.isCopy} ? ${copy.list}[${copy.index}] : ${row}` : row;
  return asValue(js`(${joinCode([js`${entity} = ${owner}`, ...guards(entity), cell])})`);
}

/** Compiles a write. `entity` and `value` must be variables, as the code may use each twice. */
export function writeStored(unit: Unit, node: StoredNode, entity: Code | undefined, value: Code): Code {
  const stored = node.type.is === "bool" ? js`${value} ? 1 : 0` : value;
  const copy = entity && copyCell(unit, node, entity);
  const toRow = js`${rowCell(unit, node, entity)} = ${stored};`;
  return copy ? js`if (${copy.isCopy}) ${copy.list}[${copy.index}] = ${stored}; else ${toRow}` : toRow;
}

/**
 * Compiles a list in the state, ready to be changed in place. A copy's list is an inner list, so it is copied first.
 */
export function ownedStored(unit: Unit, node: StoredNode, entity: Code | undefined): Code {
  const [row, copy] = [rowCell(unit, node, entity), entity && copyCell(unit, node, entity)];
  return copy
    ? js`(${copy.isCopy} ? ${unit.call("ownedItem", js`m`, copy.list, copy.index, unit.constant(node.at))} : ${row})`
    : row;
}
