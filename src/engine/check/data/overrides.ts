/** Checks `overrides`, which replace the values of rows by paths such as `cards.Ace.cost`, `Card.cost` or `Card.cost.wood`. */

import type { OverrideDeclaration } from "../../content/declarations.js";
import { scalar } from "../../content/nodes.js";
import { type KindField, type KindModel, type Override, type Row, rowName } from "../../model/model.js";
import { aType, isKindOf, isList, isMap, type Value } from "../../model/types.js";
import { noRow, rowAt, whatInstead } from "../../model/values.js";
import { didYouMean, type Hint, retyping, suggestedAt, suggestFor } from "../../problems/advice.js";
import { CheckError } from "../../problems/problems.js";
import { placeOf, type Span, spanText } from "../../problems/source-text.js";
import { fold, quote } from "../../problems/words.js";
import type { Context } from "../context.js";
import { BUILT_IN_FIELDS } from "./fields.js";
import { checkBounds } from "./types.js";
import { readData } from "./values.js";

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

/** Finds where a path's field ends. That is before its last step if the field is a map, as in `Card.cost.wood`. */
function endOfField({ tables, types }: Context, path: string): number {
  const steps = path.split(".");
  const kind = steps.length === 3 ? types.get(fold(steps[0])) : undefined;
  const home = tables.get(kind?.is === "entity" ? kind.table.name : steps.length > 3 ? steps[0] : "");
  const namesRow = home?.table.name === steps[0] && rowAt(home.table, steps.slice(1, -1).join(".")) !== undefined;
  return !namesRow && isMap(home?.fields.get(steps[steps.length - 2])?.type) ? path.lastIndexOf(".") : path.length;
}

/** Gives the map that a row has before an override of one entry. */
function mapSoFar(row: Row, { field, formula }: KindField, earlier: readonly Override[], at: Span): Value[] {
  const overridden = earlier.findLast((one) => one.row === row && one.field === field)?.value;
  if (!overridden && formula) {
    const message = `the ${field.name} of ${rowName(row)} is set by its kind, so one entry cannot be changed`;
    throw new CheckError({ code: "not-allowed-here", at: placeOf(at), message, hint: "Give the whole map." });
  }
  const map = overridden ?? field.given[row.entity];
  // The row's own mistake has been reported.
  if (!map) throw new CheckError();
  return map as Value[];
}

function checkOverride(
  context: Context,
  all: readonly Row[],
  { key, value: at }: OverrideDeclaration,
  earlier: readonly Override[],
): Override[] {
  const end = endOfField(context, key.text);
  // A row's key may hold dots, and no other name does.
  const [first, last] = [key.text.indexOf("."), key.text.lastIndexOf(".", end - 1)];
  const part = (start: number, stop: number = end): Span => ({ written: key, start, end: stop });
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
  const wordAt = part(end + 1, key.text.length);
  const isEntry = isMap(type) && end < key.text.length;
  const word = isEntry ? Number(readData(scalar(placeOf(wordAt), spanText(wordAt)), type.keys)) : undefined;
  const needed = isEntry ? type.of : type;
  const given = readData(
    isList(needed) && at.is === "scalar"
      ? context.edition.splitList(at, isMap(needed.of) ? "map of" : needed.of.is)
      : at,
    needed,
  );
  return rows.map((row) => {
    const own = row.kind.fields.get(name) as KindField;
    const { field, bounds } = own;
    const value = word === undefined ? given : mapSoFar(row, own, earlier, wordAt).with(word, given);
    checkBounds(context.problems, `the ${name} of ${rowName(row)}`, value, type, bounds, {
      at,
      message: "it is given here",
    });
    return { row, field, value, at };
  });
}

export function checkOverrides(context: Context, rows: readonly Row[]): Override[] {
  const { declarations, problems } = context;
  const overrides: Override[] = [];
  for (const declaration of declarations.overrides) {
    for (const one of problems.attempt(() => checkOverride(context, rows, declaration, overrides)) ?? [])
      overrides.push(one);
  }
  return overrides;
}
