/** `list[0]` and `table[key]`. */
import { suggest } from "../problems/suggest.js";
import { counted, fold, quote } from "../problems/words.js";
import type { Span } from "../problems/written.js";
import { reject } from "../syntax/syntax.js";
import { read } from "./code.js";
import { fail } from "./frame.js";
import { literal, operation, type Term } from "./term.js";
import type { Table, Type, Value } from "./types.js";

export function itemAt(type: Type, list: Term, index: Term, at: Span): Term {
  const parts = [list, index];
  const term = operation(type, at, parts, (a, b) => (frame) => {
    const items = read<Value[]>(frame, a);
    const i = read<number>(frame, b);
    return items.at(i) ?? fail(at, `there is no index ${i} in a list of ${counted(items.length, "item")}`, parts);
  });
  return { ...term, shown: true };
}

export function entityAt(type: Type, table: Table, key: Term, at: Span): Term {
  const find = (value: Value): number | undefined => table.index.get(fold(String(value)));
  const absent = (value: Value): string => `there is no ${table.numbered ? value : quote(`${value}`)} in ${table.name}`;
  if (key.literal !== undefined) {
    const entity = find(key.literal);
    if (entity !== undefined) return literal(type, at, entity);
    const name = String(key.literal);
    const numbers = `[] on a table takes the number, from 1 to ${table.index.size}.`;
    reject(
      "unknown-name",
      key.at,
      absent(key.literal),
      table.numbered ? numbers : suggest(name, table.keys.slice(1)),
      name,
    );
  }
  const term = operation(type, at, [key], (a) => (frame) => {
    const value = read<number | string>(frame, a);
    if (typeof value === "number" && value >= 1 && value < table.keys.length) return value;
    frame.scan(String(value).length, at);
    return find(value) ?? fail(at, absent(value), [key]);
  });
  return { ...term, shown: true };
}
