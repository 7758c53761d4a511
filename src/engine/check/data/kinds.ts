/** Declares kinds, their inheritance, and the tables that they make. */

import { type KindDeclaration, namesOf } from "../../content/declarations.js";
import type { Kind } from "../../model/types.js";
import { deletingLines, didYouMean, suggestFor } from "../../problems/advice.js";
import { CheckError } from "../../problems/problems.js";
import { nearest } from "../../problems/suggest.js";
import { fold, quote } from "../../problems/words.js";
import type { Context, KindDraft, TableDraft } from "../context.js";
import type { CallLink } from "../formulas/call-graph.js";
import { checkName } from "../names.js";
import { checkTypeName } from "./types.js";

export function concreteKinds({ kinds }: TableDraft): KindDraft[] {
  return kinds.filter((kind) => !kind.abstract);
}

function declareTable(context: Context, { key, table: name, numbered }: KindDeclaration): TableDraft {
  if (!name) {
    const others = namesOf(context.declarations.kinds).filter((other) => other !== key.text);
    const near = nearest(key.text, others);
    const hint = near ? didYouMean(key, near) : "Add 'extends: KIND', or 'table: NAME' to start a new table.";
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
  const table = { name: name.text, numbered, keys: ["none"], index: new Map(), kindOf: [undefined] };
  const tableDraft = { table, key: name, kinds: [], rows: [], fields: new Map() };
  context.tables.set(name.text, tableDraft);
  return tableDraft;
}

export function declareKinds(context: Context): void {
  const { kinds } = context.declarations;
  const links = kinds.map((declaration): CallLink & { declaration: KindDeclaration } => ({
    name: declaration.key.text,
    at: declaration.extends ?? declaration.key,
    declaration,
  }));
  const byName = new Map(links.map((link) => [fold(link.name), link]));

  const parentOf = ({ extends: name, tableKeys }: KindDeclaration): KindDraft | undefined => {
    if (!name) return undefined;
    const link = byName.get(fold(name.text));
    if (!link) {
      const message = `there is no kind ${quote(name.text)}`;
      const hint = suggestFor(name, namesOf(kinds));
      throw new CheckError({ code: "unknown-name", at: name, message, hint, missing: name.text });
    }
    const parent = declare(link);
    for (const own of tableKeys) {
      const message = `a kind that extends another shares its table, so it cannot have ${quote(own.text)}`;
      context.problems.error("bad-definition", own, message, deletingLines(own, "Delete this line."));
    }
    return parent;
  };

  const declare = (link: (typeof links)[number]): KindDraft =>
    context.calls.checkOnce(link, () => {
      const { declaration } = link;
      const { key, abstract } = declaration;
      if (!checkTypeName(context, key)) throw new CheckError();
      const parent = parentOf(declaration);
      const tableDraft = parent?.tableDraft ?? declareTable(context, declaration);
      const type: Kind = { is: "entity", name: key.text, table: tableDraft.table, parent: parent?.type };
      const kind = { type, key, declaration, abstract, parent, tableDraft, fields: new Map() };
      tableDraft.kinds.push(kind);
      context.types.set(fold(key.text), type);
      context.kinds.set(type, kind);
      return kind;
    });

  for (const link of links) {
    const { key, table, fields, rules } = link.declaration;
    if (context.define(key, () => declare(link))) continue;
    context.problems.suppressMissing([table?.text, ...namesOf([...fields, ...rules])].join(" "));
  }
}
