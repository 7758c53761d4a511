import type { Stored } from "../model/facts.js";
import { type Plain, toPlain } from "../model/values.js";
import type { Stores } from "../runtime/layout.js";
import type { Game } from "./game.js";

export interface PlainState {
  /** By variable. */
  readonly state: Record<string, Plain>;
  /** By table, key and field. */
  readonly data: Record<string, Record<string, Record<string, Plain>>>;
}

/** `Object.fromEntries` makes even `__proto__` an ordinary key. */
export function plainState({ model, layout }: Game, stores: Stores): PlainState {
  const entries = (all: Iterable<Stored>, entity?: number): Record<string, Plain> =>
    Object.fromEntries(
      [...all].flatMap((stored) => {
        const value = layout.read(stores, stored, entity);
        return value === undefined ? [] : [[stored.name, toPlain(value, stored.type)]];
      }),
    );
  const data = model.tables.map(({ table, fields }) => {
    const rows = table.keys.slice(1).map((key, i) => [key, entries(fields.values(), i + 1)]);
    return [table.name, Object.fromEntries(rows)];
  });
  return { state: entries(model.variables), data: Object.fromEntries(data) };
}
