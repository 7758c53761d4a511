/** Merges the `data` section. However a table's rows were written, they end up as one map by key. */

import type { Place, Source } from "../../problems/place.js";
import type { Problems } from "../../problems/problems.js";
import { fold, quote } from "../../problems/words.js";
import { readInt } from "../../syntax/scalars.js";
import { BLANK, type CellSymbols } from "../csv/cell-symbols.js";
import { readCsv } from "../csv/read-csv.js";
import { defaultOf, entryType, itemType, shapeOf, type TableShape } from "../csv/table-shape.js";
import {
  child,
  type Entry,
  entriesOf,
  list,
  type Mapping,
  mapping,
  mapValues,
  type Node,
  type Path,
  type Scalar,
  scalar,
  scalarAt,
  without,
} from "../nodes.js";
import { RowIndex } from "../row-index.js";
import { writtenTwice } from "../yaml/read-yaml.js";
import { adviceForKey, checkSigns, isListChange } from "./list-change.js";
import { mapChange } from "./map-change.js";
import type { Patcher } from "./patch.js";
import { reportTwins } from "./twin-names.js";

/** Reads the CSV file that a `data` entry names, or throws a CheckError. */
export type OpenCsv = (name: Scalar) => Source;

/** Respells a row's field names in the letter case that their kind uses. */
export function spellFields(row: Mapping, { fields }: TableShape, problems: Problems, isMod = false): Mapping {
  if (entriesOf(row).every(({ key }) => fields.has(key.text))) return row;
  const names = ["kind", ...fields.keys()];
  const entries = new Map<string, Entry>();
  for (const { key, value } of row.entries.values()) {
    const text = fields.has(key.text) ? key.text : (names.find((name) => fold(name) === fold(key.text)) ?? key.text);
    const hint = isMod && !fields.has(text) && adviceForKey({ key, value }, (name) => !!itemType(fields.get(name)));
    if (hint) {
      problems.error("unknown-key", key, `this table has no field ${quote(text)}`, hint);
      continue;
    }
    const earlier = entries.get(text);
    if (earlier) problems.add(writtenTwice(key, earlier.key));
    entries.set(text, { key: { ...key, text }, value });
  }
  return { ...row, entries };
}

export class Rows {
  /** Only a mod has a `patcher`. Its rows that are given by key change those of the game. */
  constructor(
    private readonly kinds: Node | undefined,
    private readonly problems: Problems,
    private readonly openCsv: OpenCsv,
    private readonly symbols: CellSymbols,
    private readonly patcher?: Patcher,
  ) {}

  merge(base: Node | undefined, data: Mapping): Mapping {
    const tables = new Map(base?.is === "map" ? base.entries : []);
    for (const entry of data.entries.values()) {
      const { key, value } = entry;
      const old = tables.get(key.text);
      const shape = shapeOf(this.kinds, key.text);
      if (value.is === "null") this.patcher?.apply(tables, entry, ["data"]);
      else {
        const rows = shape ? this.table(old?.value, entry, shape) : mapping(old?.value ?? value, []);
        tables.set(key.text, { key: old?.key ?? key, value: rows });
      }
    }
    return mapping(base ?? data, tables.values());
  }

  private table(base: Node | undefined, table: Entry, shape: TableShape): Mapping {
    const rows = new Map(base?.is === "map" ? base.entries : []);
    const index = RowIndex.take(base);
    const added: Scalar[] = [];
    let last =
      shape.key === "number" ? entriesOf(base).reduce((most, { key }) => Math.max(most, Number(key.text)), 0) : 0;
    for (const [givenKey, row] of this.rowsOf(table, shape)) {
      const fields = row.is === "map" ? spellFields(row, shape, this.problems, !!this.patcher) : undefined;
      const key = this.keyOf(givenKey, fields, shape, row, last + 1);
      if (!key) continue;
      if (shape.key === "number") last = Math.max(last, Number(key.text));
      const path = ["data", table.key.text, key.text];
      const own = fields && this.readLists(without(fields, shape.key), rows.get(key.text)?.value, shape, path);
      const entry = { key, value: own ?? row };
      const earlier = index.same(key);
      const changes = givenKey && this.patcher && earlier?.text === key.text && earlier.source !== key.source;
      if (!earlier && own) added.push(key);
      if (earlier && !changes) this.problems.add(writtenTwice(key, earlier, this.twiceAdvice(shape, key, earlier)));
      else if (givenKey && this.patcher) this.patcher.apply(rows, entry, ["data", table.key.text]);
      else {
        if (shape.key === "name") this.patcher?.reportIfRemoved(key, path);
        rows.set(key.text, entry);
      }
      if (row.is === "null") index.delete(key);
      else if (!earlier) index.add(key);
    }
    if (this.patcher && shape.key === "name") {
      const old = added.flatMap((key) => index.alike(key) ?? []).filter((key) => child(base, key.text));
      reportTwins(added, old, this.problems);
    }
    const merged = { ...mapping(base ?? table.value, []), entries: rows };
    index.leaveFor(merged);
    return merged;
  }

  /** Checks the lists and maps in a mod's row. Where the row had none, a change starts from its kind's default. */
  private readLists(row: Mapping, old: Node | undefined, shape: TableShape, path: Path): Mapping {
    const { patcher, problems } = this;
    if (!patcher) return row;
    const kind = (scalarAt(row, "kind") ?? scalarAt(old, "kind"))?.text;
    return mapValues<Node>(row, (value, { text: field }) => {
      const type = shape.fields.get(field);
      if (entryType(type)) {
        // A dash in a cell means that the map is not given.
        const own = BLANK.test(scalarAt(old, field)?.text ?? "") ? undefined : child(old, field);
        return mapChange(own ?? (old && defaultOf(shape, kind, field)), value, type, !own);
      }
      if (value.is === "map" && !child(old, field) && (itemType(type) || isListChange(value))) {
        return patcher.merge(defaultOf(shape, kind, field) ?? list(value, []), value, [...path, field]);
      }
      // A new row with no default has no list to change, so its `[+Might, -Wits]` are items.
      const hasItems =
        old !== undefined || value.is !== "list" || child(defaultOf(shape, kind, field), "0") !== undefined;
      return itemType(type) && hasItems && !checkSigns(field, value, problems) ? undefined : value;
    });
  }

  private twiceAdvice({ table, family, key: keyName }: TableShape, key: Scalar, earlier: Scalar): string {
    const unique = "Each row needs a key of its own, whatever the letter case.";
    if (this.patcher && key.source !== earlier.source) {
      return `${unique}\nTo change a row, write it under its exact key. To swap the table, add 'replace: [data.${table}]'.`;
    }
    if (keyName === "number") return unique;
    const numbered = `If names are meant to repeat, give the kind ${family[0].key.text} 'numbered: true' and a text field such as 'title'`;
    const how =
      key.style === "literal"
        ? "and read the names into it with 'columns: { name: title }'"
        : "and write the rows as a list";
    return `${unique}\n${numbered}, ${how}.`;
  }

  /** Each row, with the key that it was written under, if any. */
  private rowsOf({ key: table, value: rows }: Entry, shape: TableShape): Array<readonly [Scalar | undefined, Node]> {
    if (rows.is === "map") return entriesOf<Node>(rows).map(({ key, value }) => [key, value]);
    if (rows.is !== "scalar") return (rows.is === "list" ? rows.items : []).map((row) => [undefined, row]);
    const read = this.problems.attempt(() => readCsv(this.openCsv(rows), shape, this.problems));
    if (!read) this.problems.suppressAllMissing();
    for (const row of read ?? []) this.symbols.note(table.text, row);
    return (read ?? []).map((row) => [undefined, row]);
  }

  private keyOf(
    givenKey: Scalar | undefined,
    row: Mapping | undefined,
    shape: TableShape,
    at: Place,
    next: number,
  ): Scalar | undefined {
    const inner = child(row, shape.key);
    const key = givenKey ?? inner ?? (shape.key === "number" ? scalar(at, String(next)) : undefined);
    const text = key?.is === "scalar" ? key.text.trim() : "";
    if (key?.is !== "scalar" || text === "" || text.includes("\n")) {
      const header = row?.header?.fields.includes(shape.key) === false ? row.header : undefined;
      const message = header ? "this header needs the column 'name'" : `this row needs a ${shape.key}, on one line`;
      this.problems.add({ code: "missing-key", at: header ?? key ?? at, message, missing: shape.key });
      return undefined;
    }
    const spelt = (value: string): string => (shape.key === "number" ? String(readInt(value)) : value);
    if (shape.key === "number" && !((readInt(text) ?? 0) >= 1)) {
      this.problems.error(
        "bad-value",
        key,
        `${quote(text)} is not a row number`,
        "This table's rows are numbered from 1.",
      );
      return undefined;
    }
    if (inner && (inner.is !== "scalar" || spelt(inner.text.trim()) !== spelt(text))) {
      const hint =
        shape.key === "name"
          ? `The key is the row's name. To show another, give the kind ${shape.family[0].key.text} a text field such as 'title', and write this as 'title'.`
          : "A row's key is its number. Delete this, or change the key.";
      this.problems.error("bad-value", inner, `this ${shape.key} is not the row's key, ${quote(text)}`, hint);
    }
    return { ...key, text: spelt(text) };
  }
}
