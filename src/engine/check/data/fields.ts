/** Declares the fields of a table's kinds. */

import { type FieldDeclaration, namesOf } from "../../content/declarations.js";
import {
  aType,
  type Bounds,
  emptyValue,
  enumOf,
  firstBreach,
  INT,
  TEXT,
  type Type,
  typeName,
  type Value,
} from "../../model/types.js";
import { suggestFor } from "../../problems/advice.js";
import { CheckError } from "../../problems/problems.js";
import type { SourceText } from "../../problems/source-text.js";
import { likeliest } from "../../problems/suggest.js";
import { quote } from "../../problems/words.js";
import type { Context, FieldDraft, KindDraft, TableDraft } from "../context.js";
import { checkName } from "../names.js";
import { concreteKinds } from "./kinds.js";
import { checkBounds, readBounds, readType } from "./types.js";
import { readData } from "./values.js";

export const BUILT_IN_FIELDS = ["kind", "name", "number"];

function addField(
  { table, fields }: TableDraft,
  name: string,
  type: Type,
  key?: SourceText,
  typeAt?: SourceText,
): FieldDraft {
  const field = { name, key, type, table, typeAt, owners: new Map(), given: table.keys.map(() => undefined) };
  fields.set(name, field);
  return field;
}

/** A list or a map is empty by default, unless that would break the map's bounds. */
function impliedDefault(type: Type, bounds: Bounds | undefined): Value | undefined {
  const empty = type.is === "list" ? emptyValue(type) : undefined;
  return empty && bounds && firstBreach(empty, type, bounds) ? undefined : empty;
}

function declareField(context: Context, kind: KindDraft, declaration: FieldDeclaration): true {
  const { problems } = context;
  const { key, type: typeAt, default: written } = declaration;
  if (!checkName(problems, key, BUILT_IN_FIELDS)) throw new CheckError();
  const inherited = kind.fields.get(key.text);
  const type = typeAt ? readType(context, typeAt) : inherited?.field.type;
  if (!type) {
    const others = [...kind.fields.keys(), ...namesOf(kind.declaration.fields)].filter((name) => name !== key.text);
    const hint = likeliest(key.text, others) ? suggestFor(key, others) : "Add one, such as 'type: int'.";
    const message = `the field ${quote(key.text)} needs a 'type'`;
    throw new CheckError({ code: "missing-key", at: key, message, hint, missing: key.text });
  }
  const field = kind.tableDraft.fields.get(key.text) ?? addField(kind.tableDraft, key.text, type, key, typeAt);
  if (typeName(field.type) !== typeName(type)) {
    const message = `${quote(key.text)} is both ${aType(field.type)} and ${aType(type)} in the table ${field.table.name}`;
    const notes = [field.typeAt, typeAt].map((at) => ({ at: at ?? key, message: "the other type is given here" }));
    problems.addAmong({ code: "wrong-type", message, hint: "Within a table, a name has one type." }, notes);
    throw new CheckError();
  }
  const bounds = readBounds(context, declaration, type, inherited?.bounds);
  const start = written ? readData(written, type) : (inherited?.default ?? impliedDefault(type, bounds));
  const seenBy = declaration.seenBy ?? inherited?.seenBy;
  const formula = written ? undefined : inherited?.formula;
  if (start !== undefined && !formula) {
    const note = { at: written ?? key, message: "the default is here" };
    checkBounds(problems, `the default of ${key.text}`, start, type, bounds, note);
  }
  const defaultAt = written ?? inherited?.defaultAt;
  kind.fields.set(key.text, { field, key: inherited?.key ?? key, bounds, default: start, defaultAt, formula, seenBy });
  return true;
}

function declareBuiltInFields(tableDraft: TableDraft): void {
  const { table } = tableDraft;
  const add = (name: string, type: Type, valueAt: (entity: number) => Value): void => {
    const { owners, given } = addField(tableDraft, name, type);
    for (const kind of tableDraft.kinds) owners.set(kind.type, undefined);
    for (let entity = 1; entity < table.keys.length; entity++) given[entity] = valueAt(entity);
  };
  const kinds = concreteKinds(tableDraft).map((kind) => kind.type);
  const indexes = new Map<unknown, number>(kinds.map((kind, i) => [kind, i]));
  const names = kinds.map((kind) => kind.name);
  add(
    "kind",
    enumOf(`kind of ${tableDraft.kinds[0].type.name}`, names),
    (entity) => indexes.get(table.kindOf[entity]) ?? 0,
  );
  if (table.numbered) add("number", INT, (entity) => entity);
  else add("name", TEXT, (entity) => table.keys[entity]);
}

export function declareFields(context: Context, tableDraft: TableDraft): void {
  declareBuiltInFields(tableDraft);
  for (const kind of tableDraft.kinds) {
    for (const [name, inherited] of kind.parent?.fields ?? []) kind.fields.set(name, inherited);
    for (const field of kind.declaration.fields) context.define(field.key, () => declareField(context, kind, field));
    for (const { key, value } of kind.declaration.sets) {
      const own = kind.fields.get(key.text);
      if (own) kind.fields.set(key.text, { ...own, formula: value });
      else reportNoField(context, kind, key);
    }
    for (const { field, bounds } of kind.fields.values()) field.owners.set(kind.type, bounds);
  }
}

/** Reports that a row or a `sets` names a field that its kind does not have. */
export function reportNoField({ problems }: Context, kind: KindDraft, key: SourceText, kindAt?: SourceText): void {
  const owner = kind.tableDraft.kinds.find((other) => other.fields.has(key.text));
  const hint = owner ? `It is a field of ${owner.type.name}.` : suggestFor(key, kind.fields.keys());
  const message = `${aType(kind.type)} has no field ${quote(key.text)}`;
  const report = { code: "unknown-key", message, hint, missing: key.text } as const;
  if (kindAt && problems.layerOf(kindAt) > problems.layerOf(key)) {
    const also = [{ at: key, message: "the row gives it here" }];
    problems.add({ ...report, at: kindAt, also, hint: `Remove it from the row with '${key.text}: null'.` });
  } else problems.add({ ...report, at: key });
}
