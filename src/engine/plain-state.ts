import type { Slots } from "../formula/layout.js";
import { type Plain, toPlain } from "../formula/literals.js";
import type { Value } from "../formula/types.js";
import type { Rulebook } from "./check/rulebook.js";

export interface PlainState {
  /** By variable. */
  readonly state: Record<string, Plain>;
  /** By table, key and field. */
  readonly data: Record<string, Record<string, Record<string, Plain>>>;
}

/** `Object.fromEntries` makes even `__proto__` an ordinary key. */
export function plainState({ variables, tables }: Rulebook, slots: Readonly<Slots>): PlainState {
  const state = variables.map(({ name, slot, type }) => [name, toPlain(slots[slot] as Value, type)]);
  const data = tables.map(({ table, fields }) => {
    const rows = table.keys.slice(1).map((key, i) => {
      const own = [...fields.values()].filter(({ base }) => slots[base + i + 1] !== undefined);
      return [
        key,
        Object.fromEntries(own.map(({ name, base, type }) => [name, toPlain(slots[base + i + 1] as Value, type)])),
      ];
    });
    return [table.name, Object.fromEntries(rows)];
  });
  return { state: Object.fromEntries(state), data: Object.fromEntries(data) };
}
