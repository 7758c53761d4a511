/** A table's fields. Each is a column: one slot for each entity, after one that stays empty for `none`. */
import { child, type Entry, entriesAt, type Mapping, type Scalar, scalarAt } from "../../content/nodes.js";
import { computed, fixedSlot, type Run, read, stored } from "../../formula/code.js";
import { fail } from "../../formula/frame.js";
import type { Slots } from "../../formula/layout.js";
import { compound, type Term } from "../../formula/term.js";
import {
  aType,
  enumOf,
  INT,
  NO_ENTITY,
  type Table,
  TEXT,
  type Type,
  typeName,
  type Value,
} from "../../formula/types.js";
import { CheckError } from "../../problems/problems.js";
import { suggest } from "../../problems/suggest.js";
import { quote } from "../../problems/words.js";
import { type Span, spanText } from "../../problems/written.js";
import type { Context } from "./context.js";
import { checkBounds, readBounds, readPlain, readType, type WrittenBounds } from "./declarations.js";
import { concreteKinds, type KindInfo, type TableInfo } from "./kinds.js";
import { checkName } from "./names.js";

export const BUILT_IN_FIELDS = ["kind", "name", "number"];

export interface Field {
  readonly name: string;
  readonly type: Type;
  readonly table: Table;
  /** Where it was first given its type. A built-in field has no such place. */
  readonly typeAt?: Scalar;
  /** The rows' values, by entity, until they have slots. */
  readonly values: Slots;
  /** Whether any effect changes it. If none does, it is constant, and no part of the state. */
  changes: boolean;
  /** The slot of `none`. */
  base: number;
}

/** A field as one kind has it. */
export interface OwnField {
  readonly field: Field;
  readonly key: Scalar;
  readonly bounds?: WrittenBounds;
  readonly default?: Value;
  /** Its formula in `sets`. */
  readonly formula?: Scalar;
}

function addField({ table, fields }: TableInfo, name: string, type: Type, values: Slots, typeAt?: Scalar): Field {
  const field = { name, type, table, typeAt, values, changes: false, base: 0 };
  fields.set(name, field);
  return field;
}

function declareField(context: Context, kind: KindInfo, { key, value }: Entry<Mapping>): OwnField {
  if (!checkName(context.problems, key, BUILT_IN_FIELDS)) throw new CheckError();
  const inherited = kind.fields.get(key.text);
  const typeAt = scalarAt(value, "type");
  const type = typeAt ? readType(context, typeAt) : inherited?.field.type;
  if (!type) {
    const known = [...kind.fields.keys(), ...entriesAt(kind.node, "fields").map((entry) => entry.key.text)];
    const near = suggest(
      key.text,
      known.filter((name) => name !== key.text),
    );
    const hint = near?.startsWith("Did") ? near : "Add one, such as 'type: int'.";
    throw new CheckError({
      code: "missing-key",
      at: key,
      message: `the field ${quote(key.text)} needs a 'type'`,
      hint,
      missing: key.text,
    });
  }
  const empty = kind.home.table.keys.map(() => undefined);
  const field = kind.home.fields.get(key.text) ?? addField(kind.home, key.text, type, empty, typeAt);
  if (typeName(field.type) !== typeName(type)) {
    const message = `${quote(key.text)} is both ${aType(field.type)} and ${aType(type)} in the table ${field.table.name}`;
    const notes = [field.typeAt, typeAt].map((at) => ({ at: at ?? key, message: "the other type is given here" }));
    context.problems.addAmong({ code: "wrong-type", message, hint: "Within a table, a name has one type." }, notes);
    throw new CheckError();
  }
  const bounds = readBounds(context, value, type, inherited?.bounds);
  const written = child(value, "default");
  const start = written ? readPlain(written, type) : (inherited?.default ?? (type.is === "list" ? [] : undefined));
  const formula = written ? undefined : inherited?.formula;
  if (start !== undefined && !formula) {
    checkBounds(context, `the default of ${key.text}`, start, bounds, [
      { at: written ?? key, message: "the default is here" },
    ]);
  }
  return { field, key: inherited?.key ?? key, bounds, default: start, formula };
}

export function declareFields(context: Context, home: TableInfo): void {
  const { table } = home;
  const kinds = concreteKinds(home).map((kind) => kind.type);
  const ofRows = (value: (entity: number) => Value): Slots => table.keys.map((_, i) => (i > 0 ? value(i) : undefined));
  const kindType = enumOf(
    `kind of ${home.kinds[0].type.name}`,
    kinds.map((kind) => kind.name),
  );
  const indexes = new Map<unknown, number>(kinds.map((kind, i) => [kind, i]));
  addField(
    home,
    "kind",
    kindType,
    ofRows((entity) => indexes.get(table.kindOf[entity]) ?? 0),
  );
  if (table.numbered)
    addField(
      home,
      "number",
      INT,
      ofRows((entity) => entity),
    );
  else
    addField(
      home,
      "name",
      TEXT,
      ofRows((entity) => table.keys[entity]),
    );

  for (const kind of home.kinds) {
    for (const [name, inherited] of kind.parent?.fields ?? []) kind.fields.set(name, inherited);
    for (const entry of entriesAt(kind.node, "fields")) {
      const own = context.define(entry.key, () => declareField(context, kind, entry));
      if (own) kind.fields.set(entry.key.text, own);
    }
    for (const { key, value } of entriesAt<Scalar>(kind.node, "sets")) {
      const own = kind.fields.get(key.text);
      if (own) kind.fields.set(key.text, { ...own, formula: value });
      else reportNoField(context, kind, key);
    }
  }
}

/** A row or a `sets` names a field that its kind lacks. */
export function reportNoField({ problems }: Context, kind: KindInfo, key: Scalar, kindAt?: Scalar): void {
  const owners = kind.home.kinds.filter((other) => other.fields.has(key.text));
  const names = [...kind.fields.keys()];
  const hint = owners.length > 0 ? `It is a field of ${owners[0].type.name}.` : suggest(key.text, names);
  const report = {
    code: "unknown-key",
    message: `${aType(kind.type)} has no field ${quote(key.text)}`,
    hint,
    missing: key.text,
  } as const;
  if (kindAt && problems.layerOf(kindAt) > problems.layerOf(key)) {
    const also = [{ at: key, message: "the row gives it here" }];
    problems.add({ ...report, at: kindAt, also, hint: `Remove it from the row with '${key.text}: null'.` });
  } else problems.add({ ...report, at: key });
}

/** The fault of reading a field or a rule of an entity that lacks it. */
export function failAbsent(table: Table, entity: number, name: string, of: Term, at: Span): never {
  const kind = table.kindOf[entity];
  const who = entity === NO_ENTITY || !kind ? `${spanText(of.at)} is none` : `${table.keys[entity]} is ${aType(kind)}`;
  return fail(at, `${who}, which has no ${quote(name)}`, [of]);
}

export function fieldTerm(field: Field, of: Term, at: Span): Term {
  const term = compound(field.type, at, [of], (compiler) => {
    const owner = compiler.code(of);
    const { base } = field;
    compiler.inputs.add(field);
    const run: Run = (frame) => {
      const entity = read<number>(frame, owner);
      return frame.slots[base + entity] ?? failAbsent(field.table, entity, field.name, of, at);
    };
    const via = fixedSlot(owner);
    if (owner.known === undefined) return via === undefined ? computed(run) : computed(run, false, base, via);
    const slot = base + (owner.known as number);
    const start = compiler.layout.slots[slot];
    if (start === undefined) return computed(run);
    return field.changes ? stored(slot) : compiler.constant(start);
  });
  return { ...term, shown: true };
}
