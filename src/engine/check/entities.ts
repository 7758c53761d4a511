/** Rows, checked against their kinds. */
import {
  child,
  type Entry,
  entriesAt,
  entriesOf,
  type Mapping,
  type Node,
  type Scalar,
  scalarAt,
} from "../../content/nodes.js";
import { aType } from "../../formula/types.js";
import { CheckError } from "../../problems/problems.js";
import { nearest, suggest } from "../../problems/suggest.js";
import { fold, quote, series } from "../../problems/words.js";
import type { Context } from "./context.js";
import { checkBounds, readPlain } from "./declarations.js";
import { type OwnField, reportNoField } from "./fields.js";
import { concreteKinds, type KindInfo, type TableInfo } from "./kinds.js";

export interface Row {
  readonly entity: number;
  readonly key: Scalar;
  readonly node: Mapping;
  readonly kind: KindInfo;
}

/** "'Ace'", or "row 3 of rooms". */
export function rowName({ key, kind }: Row): string {
  const { table } = kind.home;
  return table.numbered ? `row ${key.text} of ${table.name}` : quote(key.text);
}

/** A mod's row that lacks things may be a change to an existing row, with the name misspelt. */
function misspeltRow({ problems, root }: Context, { table }: TableInfo, key: Scalar): string | undefined {
  const rows = entriesAt(child(root, "data"), table.name);
  const layer = problems.layerOf(key);
  if (layer === 0 || /^\d+$/.test(key.text)) return undefined;
  const near = nearest(
    key.text,
    rows.filter((row) => problems.layerOf(row.key) < layer).map((row) => row.key.text),
  );
  return near && `Did you mean to change ${quote(near)}?`;
}

function kindOfRow(context: Context, home: TableInfo, { key, value }: Entry<Mapping>): KindInfo {
  const written = child(value, "kind");
  const name = written?.is === "scalar" ? written.text : "";
  const kind = written ? home.kinds.find(({ type }) => fold(type.name) === fold(name)) : home.kinds[0];
  if (kind && !kind.abstract) return kind;
  const names = concreteKinds(home).map(({ type }) => type.name);
  const choose = `Give it one of the kinds ${series(names, "or")}.`;
  if (!written) {
    const header = value.header?.fields.includes("kind") === false ? value.header : undefined;
    const message = header
      ? "this header needs the column 'kind'"
      : `${quote(key.text)} is a new row, so it needs a 'kind'`;
    const hint = (): string => misspeltRow(context, home, key) ?? choose;
    throw new CheckError({
      code: "missing-key",
      at: header ?? key,
      message,
      hint,
      missing: header ? "kind" : key.text,
    });
  }
  if (kind)
    throw new CheckError({
      code: "bad-value",
      at: written,
      message: `${name} is abstract, and has no rows`,
      hint: choose,
    });
  const message = `${quote(name)} is not a kind in the table ${home.table.name}`;
  throw new CheckError({ code: "unknown-name", at: written, message, hint: suggest(name, names), missing: name });
}

function inNumberOrder({ problems }: Context, table: string, rows: Array<Entry<Mapping>>): void {
  rows.sort((a, b) => Number(a.key.text) - Number(b.key.text));
  rows.forEach(({ key }, i) => {
    const next = i === 0 ? 1 : Number(rows[i - 1].key.text) + 1;
    if (Number(key.text) === next) return;
    const message = `${table} has a row ${key.text}, but no row ${next}`;
    const hint = `Numbers run from 1 with no gap. Make this row ${next}, or add the rows between.`;
    problems.add({ code: "number-gap", at: key, message, hint, missing: String(next) });
  });
}

/** Gives each row its entity, so that values can name it. The result has the rows whose kind is sound. */
export function declareEntities(context: Context): Row[] {
  const data = child(context.root, "data");
  for (const { key } of entriesOf(data).filter((entry) => !context.tables.has(entry.key.text))) {
    const hint = suggest(key.text, context.tables.keys()) ?? `Declare a kind with 'table: ${key.text}'.`;
    const message = `no kind has the table ${quote(key.text)}`;
    context.problems.add({ code: "unknown-name", at: key, message, hint, missing: key.text });
  }
  return [...context.tables.values()].flatMap((home) => {
    const { table } = home;
    const rows = entriesAt(data, table.name);
    if (table.numbered) inNumberOrder(context, table.name, rows);
    return rows.flatMap((row) => {
      const kind = context.problems.attempt(() => kindOfRow(context, home, row));
      const entity = table.keys.push(row.key.text) - 1;
      table.index.set(fold(row.key.text), entity);
      table.kindOf.push((kind ?? home.kinds[0]).type);
      return kind ? [{ entity, key: row.key, node: row.value, kind }] : [];
    });
  });
}

function reportMissing(context: Context, row: Row, missing: readonly OwnField[]): void {
  const { problems } = context;
  const { header } = row.node;
  const absent = missing.filter(({ key }) => header && !header.fields.includes(key.text));
  const lacking = (absent.length > 0 ? absent : missing).filter(({ key }) => !problems.isSuppressed(key.text));
  if (lacking.length === 0) return;
  const names = series(
    lacking.map(({ key }) => quote(key.text)),
    "and",
  );
  const declared = lacking.map(({ key }) => ({
    at: key,
    message: `${quote(key.text)} is declared here, with no default`,
  }));
  const own = absent.length > 0 && header ? header : (scalarAt(row.node, "kind") ?? row.key);
  const at = problems.layerOf(own) > problems.layerOf(row.key) || absent.length > 0 ? own : row.key;
  const message = absent.length > 0 ? `this header needs a column for ${names}` : `${rowName(row)} needs ${names}`;
  const hint = (): string =>
    misspeltRow(context, row.kind.home, row.key) ??
    `Give it in each row of ${aType(row.kind.type)}, or give the field a default.`;
  const notes = [{ at, message: `${rowName(row)} lacks it` }, ...declared];
  problems.addUnlessModded({ code: "missing-key", message, hint, missing: lacking[0].key.text }, notes);
}

/** Puts a row's values in their columns, and tells whether it is sound. */
export function fillRow(context: Context, row: Row): boolean {
  const { entity, node, kind } = row;
  let sound = true;
  let misspelt = false;
  for (const { key } of entriesOf<Node>(node)) {
    if (key.text === "kind" || kind.fields.has(key.text)) continue;
    reportNoField(context, kind, key, scalarAt(node, "kind"));
    misspelt = true;
  }
  const missing: OwnField[] = [];
  for (const own of kind.fields.values()) {
    const { field, bounds, formula } = own;
    const written = child(node, field.name);
    if (!written) {
      if (!formula) field.values[entity] = own.default;
      if (!formula && own.default === undefined) missing.push(own);
      continue;
    }
    field.values[entity] = context.problems.attempt(() => {
      const value = readPlain(written, field.type);
      if (bounds)
        checkBounds(context, `the ${field.name} of ${rowName(row)}`, value, bounds, [
          { at: written, message: "the value is here" },
        ]);
      return value;
    });
    sound &&= field.values[entity] !== undefined;
  }
  if (missing.length > 0 && !misspelt) reportMissing(context, row, missing);
  return sound && !misspelt && missing.length === 0;
}
