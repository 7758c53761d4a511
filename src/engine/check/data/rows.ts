/** Checks rows against their kinds. */

import { namesOf, type RowDeclaration } from "../../content/declarations.js";
import { type KindField, type Row, rowName } from "../../model/model.js";
import { aType } from "../../model/types.js";
import { didYouMeanToChange, type Hint, suggestFor } from "../../problems/advice.js";
import { textAt } from "../../problems/place.js";
import { CheckError } from "../../problems/problems.js";
import type { SourceText } from "../../problems/source-text.js";
import { nearest, suggest } from "../../problems/suggest.js";
import { fold, quote, series } from "../../problems/words.js";
import type { Context, KindDraft, TableDraft } from "../context.js";
import { reportNoField } from "./fields.js";
import { concreteKinds } from "./kinds.js";
import { checkBounds } from "./types.js";
import { readData } from "./values.js";

type RowDraft = RowDeclaration & Omit<Row, "values" | "kind"> & { readonly kind: KindDraft };

const HEADING_ADVICE = "\nIf this line is a heading or a note, list its first cell under the kind's 'skip_rows'.";

function writtenKind({ values }: RowDeclaration): SourceText | undefined {
  const value = values.get("kind")?.value;
  return value?.is === "scalar" ? value : undefined;
}

/** Suggests an existing row. When a mod's row lacks values, it may be a change to a row whose name it misspells. */
function misspeltRow(context: Context, tableDraft: TableDraft, key: SourceText): Hint | undefined {
  const { problems } = context;
  const layer = problems.layerOf(key);
  if (layer === 0 || /^\d+$/.test(key.text)) return undefined;
  const near = nearest(key.text, namesOf(tableDraft.rows.filter((row) => problems.layerOf(row.key) < layer)));
  return near && didYouMeanToChange(key, near);
}

function kindOfRow(context: Context, tableDraft: TableDraft, row: RowDeclaration): KindDraft {
  const { key } = row;
  const at = row.values.get("kind")?.value;
  const name = writtenKind(row)?.text ?? (at ? textAt(at) : "");
  const type = context.types.get(fold(name));
  const kind = at ? type && context.kinds.get(type) : tableDraft.kinds[0];
  if (kind?.tableDraft === tableDraft && !kind.abstract) return kind;
  const names = concreteKinds(tableDraft).map(({ type }) => type.name);
  const choose = `Give it one of the kinds ${series(names, "or")}.`;
  if (!at) {
    const header = row.header?.fields.includes("kind") === false ? row.header : undefined;
    const message = header
      ? "this header needs the column 'kind'"
      : key.isRowInPlace
        ? "this row needs a 'kind'"
        : `${quote(key.text)} is a new row, so it needs a 'kind'`;
    const hint = (): Hint => misspeltRow(context, tableDraft, key) ?? choose;
    const missing = header ? "kind" : key.text;
    throw new CheckError({ code: "missing-key", at: header ?? key, message, hint, missing });
  }
  if (kind?.tableDraft === tableDraft) {
    throw new CheckError({ code: "bad-value", at, message: `${name} is abstract, and has no rows`, hint: choose });
  }
  const message = `${quote(name)} is not a kind in the table ${tableDraft.table.name}`;
  const hint = at.is === "scalar" ? suggestFor(at, names) : suggest(name, names);
  throw new CheckError({ code: "unknown-name", at, message, hint, missing: name });
}

function inNumberOrder({ problems }: Context, table: string, written: readonly RowDeclaration[]): RowDeclaration[] {
  const rows = written.toSorted((a, b) => Number(a.key.text) - Number(b.key.text));
  rows.forEach(({ key }, i) => {
    const next = i === 0 ? 1 : Number(rows[i - 1].key.text) + 1;
    if (Number(key.text) === next) return;
    const message = `${table} has a row ${key.text}, but no row ${next}`;
    const hint = `Numbers run from 1 with no gap. Make this row ${next}, or add the rows between.`;
    problems.add({ code: "number-gap", at: key, message, hint, missing: String(next) });
  });
  return rows;
}

/** Gives each row its entity, so that values can name it. The result has the rows whose kind is valid. */
export function declareRows(context: Context): RowDraft[] {
  const { declarations, tables, problems } = context;
  for (const { key, rows } of declarations.tables) {
    const tableDraft = tables.get(key.text);
    if (tableDraft) {
      tableDraft.rows = rows;
      continue;
    }
    const hint = suggestFor(key, tables.keys()) ?? `Declare a kind with 'table: ${key.text}'.`;
    const message = `no kind has the table ${quote(key.text)}`;
    problems.add({ code: "unknown-name", at: key, message, hint, missing: key.text });
  }
  return [...tables.values()].flatMap((tableDraft) => {
    const { table, rows } = tableDraft;
    return (table.numbered ? inNumberOrder(context, table.name, rows) : rows).flatMap((row) => {
      const { key, values, header } = row;
      const kind = problems.attempt(() => kindOfRow(context, tableDraft, row));
      if (!kind && key.isRowInPlace) problems.suppressMissing(key.text);
      const entity = table.keys.push(key.text) - 1;
      table.index.set(fold(key.text), entity);
      table.kindOf.push((kind ?? tableDraft.kinds[0]).type);
      return kind ? [{ entity, key, values, header, kind }] : [];
    });
  });
}

function reportMissing(context: Context, row: RowDraft, missing: readonly KindField[]): void {
  const { problems } = context;
  const { header } = row;
  const absent = missing.filter(({ key }) => header && !header.fields.includes(key.text));
  const lacking = (absent.length > 0 ? absent : missing).filter(({ key }) => !problems.isSuppressed(key.text));
  if (lacking.length === 0) return;
  const names = series(namesOf(lacking).map(quote), "and");
  const declared = lacking.map(({ key }) => ({
    at: key,
    message: `${quote(key.text)} is declared here, with no default`,
  }));
  const own = absent.length > 0 && header ? header : (writtenKind(row) ?? row.key);
  const at = problems.layerOf(own) > problems.layerOf(row.key) || absent.length > 0 ? own : row.key;
  const message = absent.length > 0 ? `this header needs a column for ${names}` : `${rowName(row)} needs ${names}`;
  const mayBeHeading = header && absent.length === 0 && row.values.size <= 1;
  const hint = (): Hint =>
    misspeltRow(context, row.kind.tableDraft, row.key) ??
    `Give it in each row of ${aType(row.kind.type)}, or give the field a default.${mayBeHeading ? HEADING_ADVICE : ""}`;
  const notes = [{ at, message: `${rowName(row)} lacks it` }, ...declared];
  problems.addUnlessModded({ code: "missing-key", message, hint, missing: lacking[0].key.text }, notes);
}

/** Stores a row's values in their fields, and tells whether the row is valid. */
export function fillRow(context: Context, row: RowDraft): boolean {
  const { problems } = context;
  const { entity, values, kind } = row;
  let isValid = true;
  let isMisspelt = false;
  for (const { key } of values.values()) {
    if (key.text === "kind" || kind.fields.has(key.text)) continue;
    reportNoField(context, kind, key, writtenKind(row));
    isMisspelt = true;
  }
  const missing: KindField[] = [];
  for (const own of kind.fields.values()) {
    const { field, bounds, formula } = own;
    const { given } = field;
    const at = values.get(field.name)?.value;
    if (!at) {
      if (!formula) given[entity] = own.default;
      if (!formula && own.default === undefined) missing.push(own);
      continue;
    }
    given[entity] = problems.attempt(() => {
      const value = readData(at, field.type);
      const note = { at, message: "the value is here" };
      if (bounds) checkBounds(problems, `the ${field.name} of ${rowName(row)}`, value, field.type, bounds, note);
      return value;
    });
    isValid &&= given[entity] !== undefined;
  }
  if (missing.length > 0 && !isMisspelt) reportMissing(context, row, missing);
  return isValid && !isMisspelt && missing.length === 0;
}
