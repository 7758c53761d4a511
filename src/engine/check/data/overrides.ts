/** Checks `overrides`, which replace the values of rows by paths such as `cards.Ace.cost` or `Card.cost`. */

import type { OverrideDeclaration } from "../../content/declarations.js";
import { type KindField, type KindModel, type Override, type Row, rowName } from "../../model/model.js";
import { aType, isKindOf } from "../../model/types.js";
import { noRow, rowAt, whatInstead } from "../../model/values.js";
import { didYouMean, type Hint, retyping, suggestedAt, suggestFor } from "../../problems/advice.js";
import { CheckError } from "../../problems/problems.js";
import { placeOf, type Span, spanText } from "../../problems/source-text.js";
import { fold, quote } from "../../problems/words.js";
import type { Context } from "../context.js";
import { BUILT_IN_FIELDS } from "./fields.js";
import { checkBounds, readData } from "./types.js";

/** The rows that a path names, and the kind whose field it must be. */
interface Owners {
  readonly rows: readonly Row[];
  readonly kind: KindModel;
}

function unknown(at: Span, message: string, hint: Hint | undefined): CheckError {
  return new CheckError({ code: "unknown-name", at: placeOf(at), message, hint, missing: spanText(at) });
}

function rowsOfKind({ tables, types, kinds }: Context, rows: readonly Row[], at: Span, field: string): Owners {
  const name = spanText(at);
  const type = types.get(fold(name));
  const kind = type && kinds.get(type);
  if (kind) {
    const own = rows.filter((row) => isKindOf(row.kind.type, kind.type));
    if (own.length > 0) return { rows: own, kind };
    throw unknown(at, `no row is ${aType(kind.type)}, so this would change nothing`, undefined);
  }
  const root = tables.get(name)?.kinds[0].type.name;
  const tableDraft = [...tables.values()].find(({ table }) => rowAt(table, name) !== undefined);
  const names = [...kinds.values()].map((one) => one.type.name);
  const hint = root
    ? `For all rows of that table, write ${root}.${field}. For one, write ${name}.KEY.${field}.`
    : tableDraft
      ? retyping(
          at,
          `${tableDraft.table.name}.${name}`,
          `For that row, write ${tableDraft.table.name}.${name}.${field}.`,
        )
      : suggestFor(at, names);
  throw unknown(at, `there is no kind ${quote(name)}`, hint);
}

function rowOfTable({ tables, types }: Context, rows: readonly Row[], tableAt: Span, keyAt: Span): Owners {
  const [name, key] = [spanText(tableAt), spanText(keyAt)];
  const tableDraft = tables.get(name);
  if (!tableDraft) {
    const type = types.get(fold(name));
    const hint = type?.is === "entity" ? didYouMean(tableAt, type.table.name) : suggestFor(tableAt, tables.keys());
    throw unknown(tableAt, `there is no table ${quote(name)}`, hint);
  }
  const { table } = tableDraft;
  const entity = rowAt(table, key);
  if (entity === undefined)
    throw unknown(keyAt, noRow(table, key), suggestedAt(keyAt, whatInstead(key, tableDraft.kinds[0].type)));
  const row = rows.find((one) => one.entity === entity && one.kind.type.table === table);
  // The row's own mistake has been reported.
  if (!row) throw new CheckError();
  return { rows: [row], kind: row.kind };
}

function noField({ tables }: Context, kind: KindModel, at: Span): CheckError {
  const name = spanText(at);
  if (BUILT_IN_FIELDS.includes(name)) {
    const message = `a row's ${name} cannot be changed here`;
    return new CheckError({ code: "not-allowed-here", at: placeOf(at), message, hint: "Change the row in a mod." });
  }
  const owner = tables.get(kind.type.table.name)?.kinds.find((other) => other.fields.has(name));
  const hint = owner ? `It is a field of ${owner.type.name}.` : suggestFor(at, kind.fields.keys());
  return unknown(at, `${aType(kind.type)} has no field ${quote(name)}`, hint);
}

function checkOverride(context: Context, all: readonly Row[], { key, value: at }: OverrideDeclaration): Override[] {
  // A row's key may hold dots, and no other name does.
  const [first, last] = [key.text.indexOf("."), key.text.lastIndexOf(".")];
  const part = (start: number, end: number = key.text.length): Span => ({ written: key, start, end });
  if (first < 0) {
    const hint = "Write TABLE.KEY.FIELD or KIND.FIELD. A variable's start goes under 'state'.";
    throw new CheckError({ code: "bad-name", at: key, message: `${quote(key.text)} names no field of a row`, hint });
  }
  const name = spanText(part(last + 1));
  const { rows, kind } =
    first === last
      ? rowsOfKind(context, all, part(0, first), name)
      : rowOfTable(context, all, part(0, first), part(first + 1, last));
  const type = kind.fields.get(name)?.field.type;
  if (!type) throw noField(context, kind, part(last + 1));
  const value = readData(
    type.is === "list" && at.is === "scalar" ? context.edition.splitList(at, type.of.is) : at,
    type,
  );
  return rows.map((row) => {
    const { field, bounds } = row.kind.fields.get(name) as KindField;
    checkBounds(context.problems, `the ${name} of ${rowName(row)}`, value, bounds, { at, message: "it is given here" });
    return { row, field, value, at };
  });
}

export function checkOverrides(context: Context, rows: readonly Row[]): Override[] {
  const { declarations, problems } = context;
  return declarations.overrides.flatMap((one) => problems.attempt(() => checkOverride(context, rows, one)) ?? []);
}
