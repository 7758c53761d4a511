import type { Stored } from "../model/facts.js";
import type { Table } from "../model/types.js";
import { keyOf, type Plain, toPlain } from "../model/values.js";
import { rowsOf, type Stores } from "../runtime/state-layout.js";
import type { CompiledGame } from "./compiled-game.js";

export interface PlainState {
  /** The variables' values, by name. */
  readonly state: Record<string, Plain>;
  /** The rows' values, by table, then key, then field. */
  readonly data: Record<string, Record<string, Record<string, Plain>>>;
  /** Like `data`, for the copies, in a game that makes any. */
  readonly copies?: PlainState["data"];
}

/** A state as JSON has it. It is built by `Object.fromEntries`, which makes even `__proto__` an ordinary key. */
export function plainState({ model, layout }: CompiledGame, stores: Stores): PlainState {
  const entries = (all: Iterable<Stored>, entity?: number): Record<string, Plain> =>
    Object.fromEntries(
      [...all].flatMap((stored) => {
        const value = layout.read(stores, stored, entity);
        return value === undefined ? [] : [[stored.name, toPlain(value, stored.type)]];
      }),
    );
  const tables = (entitiesOf: (table: Table) => number[]): PlainState["data"] =>
    Object.fromEntries(
      model.tables.map(({ table, fields }) => {
        const rows = entitiesOf(table).map((entity) => [keyOf(table, entity), entries(fields.values(), entity)]);
        return [table.name, Object.fromEntries(rows)];
      }),
    );
  const copies = layout.copies.size > 0 ? { copies: tables((table) => layout.copiesOf(stores, table)) } : {};
  return { state: entries(model.variables), data: tables(rowsOf), ...copies };
}
