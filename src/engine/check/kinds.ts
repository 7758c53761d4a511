/** Kinds, their inheritance, and the tables that they make. */
import { type Entry, entriesAt, type Mapping, type Scalar, scalarAt } from "../../content/nodes.js";
import type { Kind, Table } from "../../formula/types.js";
import { CheckError } from "../../problems/problems.js";
import { nearest, suggest } from "../../problems/suggest.js";
import { fold, quote } from "../../problems/words.js";
import { readBool } from "../../syntax/scalars.js";
import type { Callee } from "./calls.js";
import type { Context } from "./context.js";
import { checkTypeName } from "./declarations.js";
import type { Field, OwnField } from "./fields.js";
import { checkName } from "./names.js";

export interface KindInfo {
  readonly type: Kind;
  readonly key: Scalar;
  readonly node: Mapping;
  readonly abstract: boolean;
  readonly parent?: KindInfo;
  readonly home: TableInfo;
  /** Its own and those it inherits. */
  readonly fields: Map<string, OwnField>;
}

export interface TableInfo {
  readonly table: Table;
  readonly key: Scalar;
  /** Parents come before their heirs, so the first is the root. */
  readonly kinds: KindInfo[];
  /** Those of all its kinds, and `kind` and `name` or `number`. */
  readonly fields: Map<string, Field>;
}

export function concreteKinds({ kinds }: TableInfo): KindInfo[] {
  return kinds.filter((kind) => !kind.abstract);
}

function flag(node: Mapping, key: string): boolean {
  return readBool(scalarAt(node, key)?.text ?? "") ?? false;
}

function declareTable(context: Context, { key, value }: Entry<Mapping>, others: readonly string[]): TableInfo {
  const name = scalarAt(value, "table");
  if (!name) {
    const near = nearest(
      key.text,
      others.filter((other) => other !== key.text),
    );
    const hint = near ? suggest(key.text, [near]) : "Add 'extends: KIND', or 'table: NAME' to start a new table.";
    const message = `the kind ${quote(key.text)} needs 'extends' or 'table'`;
    throw new CheckError({ code: "missing-key", at: key, message, hint, missing: key.text });
  }
  if (!checkName(context.problems, name)) throw new CheckError();
  const other = context.tables.get(name.text);
  if (other) {
    const hint = `To share it, write 'extends: ${other.kinds[0].key.text}' in place of 'table'.`;
    const notes = [other.key, name].map((at) => ({ at, message: "the other kind names it here" }));
    context.problems.addAmong({ code: "duplicate", message: `two kinds name the table ${name.text}`, hint }, notes);
    throw new CheckError();
  }
  const table = {
    name: name.text,
    numbered: flag(value, "numbered"),
    keys: ["none"],
    index: new Map(),
    kindOf: [undefined],
  };
  const home = { table, key: name, kinds: [], fields: new Map() };
  context.tables.set(name.text, home);
  return home;
}

export function declareKinds(context: Context): void {
  const entries = entriesAt(context.root, "kinds");
  const names = entries.map(({ key }) => key.text);
  const byName = new Map(entries.map((entry) => [fold(entry.key.text), entry]));
  const links = new Map(
    entries.map((entry): [Entry, Callee] => [
      entry,
      { name: entry.key.text, at: scalarAt(entry.value, "extends") ?? entry.key },
    ]),
  );

  const parentOf = (node: Mapping): KindInfo | undefined => {
    const name = scalarAt(node, "extends");
    if (!name) return undefined;
    const entry = byName.get(fold(name.text));
    if (!entry) {
      const message = `there is no kind ${quote(name.text)}`;
      throw new CheckError({
        code: "unknown-name",
        at: name,
        message,
        hint: suggest(name.text, names),
        missing: name.text,
      });
    }
    const parent = declare(entry);
    for (const own of ["table", "numbered"].flatMap((key) => node.entries.get(key)?.key ?? [])) {
      const message = `a kind that extends another shares its table, so it cannot have ${quote(own.text)}`;
      context.problems.error("bad-definition", own, message, "Delete this line.");
    }
    return parent;
  };

  const declare = (entry: Entry<Mapping>): KindInfo =>
    context.calls.need(links.get(entry) as Callee, () => {
      const { key, value: node } = entry;
      if (!checkTypeName(context, key)) throw new CheckError();
      const parent = parentOf(node);
      const home = parent?.home ?? declareTable(context, entry, names);
      const type: Kind = { is: "entity", name: key.text, table: home.table, parent: parent?.type };
      const kind = { type, key, node, abstract: flag(node, "abstract"), parent, home, fields: new Map() };
      home.kinds.push(kind);
      context.types.set(fold(key.text), type);
      context.kinds.set(type, kind);
      return kind;
    });

  for (const entry of entries) {
    if (context.define(entry.key, () => declare(entry))) continue;
    const members = ["fields", "rules"].flatMap((section) =>
      entriesAt(entry.value, section).map(({ key }) => key.text),
    );
    context.problems.suppressMissing([scalarAt(entry.value, "table")?.text, ...members].join(" "));
  }
}
