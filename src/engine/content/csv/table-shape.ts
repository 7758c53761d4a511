/**
 * What the loader must know of a table in order to read its rows. The kinds themselves are checked later, by the
 * checker.
 */

import { addTo } from "../../problems/groups.js";
import { memoize } from "../../problems/memoize.js";
import { fold } from "../../problems/words.js";
import { readBool } from "../../syntax/scalars.js";
import {
  type Entry,
  entriesAt,
  entriesOf,
  itemsAt,
  type Mapping,
  type Node,
  nodeAt,
  type Scalar,
  scalarAt,
} from "../nodes.js";

export interface TableShape {
  readonly table: string;
  /** The kind that names the table, and then its heirs. */
  readonly family: ReadonlyArray<Entry<Mapping>>;
  readonly key: "name" | "number";
  /** The fields that a row may have, each with its type in lower case. */
  readonly fields: ReadonlyMap<string, string>;
  /** The headings of the columns that are skipped. */
  readonly skip: readonly Scalar[];
  /** The first cells of the lines that are skipped. Those in `keepRows` are rows whatever they look like. */
  readonly skipRows: readonly Scalar[];
  readonly keepRows: readonly Scalar[];
  /** Headings, each with the field that it stands for. */
  readonly columns: ReadonlyArray<Entry<Scalar>>;
}

/** Kinds by the table that they name, and by the folded name of their parent. */
type KindIndex = Record<"byTable" | "byParent", Map<string, Array<Entry<Mapping>>>>;

const indexOf = memoize((kinds: Node): KindIndex => {
  const index: KindIndex = { byTable: new Map(), byParent: new Map() };
  for (const kind of entriesOf(kinds)) {
    const [table, parent] = [scalarAt(kind.value, "table"), scalarAt(kind.value, "extends")];
    if (table) addTo(index.byTable, table.text, kind);
    if (parent) addTo(index.byParent, fold(parent.text), kind);
  }
  return index;
}, new WeakMap());

function familyOf({ byTable, byParent }: KindIndex, table: string): Array<Entry<Mapping>> {
  const family = new Set(byTable.get(table)?.slice(0, 1));
  for (const { key } of family) for (const heir of byParent.get(fold(key.text)) ?? []) family.add(heir);
  return [...family];
}

export function shapeOf(kinds: Node | undefined, table: string): TableShape | undefined {
  const family = kinds ? familyOf(indexOf(kinds), table) : [];
  if (family.length === 0) return undefined;
  const key = readBool(scalarAt(family[0].value, "numbered")?.text ?? "") ? "number" : "name";
  const fields = new Map([[key as string, key === "name" ? "text" : "int"]]);
  if (family.length > 1) fields.set("kind", "kind");
  for (const field of family.flatMap(({ value }) => entriesAt(value, "fields"))) {
    if (!fields.has(field.key.text)) fields.set(field.key.text, fold(scalarAt(field.value, "type")?.text ?? ""));
  }
  const [skip, skipRows, keepRows] = ["skip", "skip_rows", "keep_rows"].map((name) =>
    family.flatMap(({ value }) => itemsAt(value, name)),
  );
  const columns = family.flatMap(({ value }) => entriesAt<Scalar>(value, "columns"));
  return { table, family, key, fields, skip, skipRows, keepRows, columns };
}

/** Gives `card` for `list of card`, and undefined for a type that is not a list. */
export function itemType(type: string | undefined): string | undefined {
  return type?.startsWith("list of ") ? type.slice("list of ".length) : undefined;
}

/** Gives `int` for `map of resource to int`, and undefined for a type that is not a map. */
export function entryType(type: string | undefined): string | undefined {
  return /^map of \S+ to (.+)$/.exec(fold(type ?? ""))?.[1];
}

/** The type of a column's cells. The column `cost.wood` fills one entry of the map `cost`. */
export function columnType({ fields }: TableShape, column: string): string | undefined {
  return fields.get(column) ?? entryType(fields.get(column.split(".")[0]));
}

/** A row's kind, and then its ancestors. A row that names no kind has the table's first. */
function lineageOf({ family }: TableShape, kind: string | undefined): Mapping[] {
  let name = fold(kind ?? family[0].key.text);
  // Heirs come after their parents, so one pass backwards meets every ancestor.
  return [...family].reverse().flatMap(({ key, value }) => {
    if (fold(key.text) !== name) return [];
    name = fold(scalarAt(value, "extends")?.text ?? "");
    return [value];
  });
}

/** The default that a row of this kind has for a field, its own or inherited. */
export function defaultOf(shape: TableShape, kind: string | undefined, field: string): Node | undefined {
  const defaults = lineageOf(shape, kind).map((one) => nodeAt(one, ["fields", field, "default"]));
  return defaults.find((node) => node !== undefined);
}

/** Whether a row of this kind should give a field, because the kind has the field and does not set it. */
export function isGivenByRow(shape: TableShape, kind: string | undefined, field: string): boolean {
  const lineage = lineageOf(shape, kind);
  const isIn = (section: string): boolean => lineage.some((one) => nodeAt(one, [section, field]));
  return isIn("fields") && !isIn("sets");
}
