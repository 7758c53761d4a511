/** Describes each sort of name in a game, for completions and hovers alike. */
import { textLiteral } from "../engine/check/formulas/name-advice.js";
import type { ParameterDeclaration, RuleDeclaration } from "../engine/content/declarations.js";
import type { Field, Variable } from "../engine/model/expression.js";
import type { KindModel, TableModel } from "../engine/model/model.js";
import { entitiesOf, isKindOf, type Kind, type Type, typeName } from "../engine/model/types.js";
import { type SourceText, type Span, spanText, whole } from "../engine/problems/source-text.js";
import type { PartialGame } from "./open-file.js";

export type OfferKind =
  | "key"
  | "variable"
  | "field"
  | "rule"
  | "function"
  | "routine"
  | "table"
  | "row"
  | "word"
  | "kind"
  | "local"
  | "keyword"
  | "command"
  | "file";

/**
 * What a hover shows the value of: a formula that needs no local names, or a field of an entity that is not known here.
 */
export type Subject = { formula: string } | { table: string; field: string };

/** A name that could be written at some place, and what to say about it. */
export interface Term {
  readonly name: string;
  readonly kind: OfferKind;
  /** What sort of thing it is, in words, such as "field of Card". */
  readonly what: string;
  /**
   * Two terms are one thing if they have the same name and namespace. It is given only where `what` will not serve, as
   * for a field, which is shared by all the kinds of its table.
   */
  readonly namespace?: string;
  /** A type, or a signature. */
  readonly type?: string;
  readonly valueType?: Type;
  readonly about?: string;
  readonly subject?: Subject;
  readonly definition?: Span;
}

/** The terms that could stand from `start` on, in a key's or a value's text. */
export interface Choices {
  readonly start: number;
  readonly terms: readonly Term[];
  /** The quotation mark around them, if they stand in a text within a formula. */
  readonly quote?: string;
}

export function termAt(key: SourceText, kind: OfferKind, what: string, more: Partial<Term> = {}): Term {
  return { name: key.text, kind, what, definition: whole(key), ...more };
}

export function plainTerms(names: Iterable<string>, kind: OfferKind, what: string): Term[] {
  return [...names].map((name) => ({ name, kind, what }));
}

export function typed(valueType: Type): Pick<Term, "type" | "valueType"> {
  return { type: typeName(valueType), valueType };
}

function signature(name: string, takes: readonly ParameterDeclaration[]): string {
  return `${name}(${takes.map(({ key, type }) => `${key.text}: ${type.text}`).join(", ")})`;
}

export function variableTerm({ key, name, type }: Variable): Term {
  return termAt(key, "variable", "variable", { ...typed(type), subject: { formula: name } });
}

export function tableTerm({ key, table, kinds }: TableModel): Term {
  return termAt(key, "table", "table", { type: `list of ${kinds[0].type.name}`, subject: { formula: table.name } });
}

function ruleTerm({ key, takes = [], value }: RuleDeclaration, what: string, result: Type | undefined): Term {
  const parts = [takes.length > 0 && signature(key.text, takes), result && typeName(result)].filter(Boolean);
  const about = value && spanText(whole(value));
  return termAt(key, "rule", what, { type: parts.join(": ") || undefined, valueType: result, about });
}

export function globalRuleTerms({ declarations, model }: PartialGame): Term[] {
  const types = new Map(
    [...model.rules, ...model.layoutRules].flatMap((rule) => (rule.self ? [] : [[rule.name, rule.type]])),
  );
  return declarations.rules.map((rule) => ({
    ...ruleTerm(rule, "rule", types.get(rule.key.text)),
    subject: rule.takes?.length ? undefined : { formula: rule.key.text },
  }));
}

export function routineTerms({ declarations }: PartialGame): Term[] {
  return declarations.routines.map(({ key, takes }) =>
    termAt(key, "routine", "routine", { type: signature(key.text, takes) }),
  );
}

export function commandTerms({ declarations }: PartialGame, section: "actions" | "views"): Term[] {
  return declarations[section].map(({ key, takes, help }) =>
    termAt(key, "command", section === "actions" ? "action" : "view", {
      type: takes.length > 0 ? signature(key.text, takes) : undefined,
      about: help,
    }),
  );
}

export function kindsOf({ model }: PartialGame): KindModel[] {
  return model.tables.flatMap(({ kinds }) => kinds);
}

export function kindTerm({ key, type, abstract }: KindModel): Term {
  const about = `${type.parent ? `It extends ${type.parent.name}. ` : ""}Its rows are in ${type.table.name}.`;
  return termAt(key, "kind", abstract ? "abstract kind" : "kind", { about, namespace: "kind" });
}

export function enumTerms({ declarations }: PartialGame): Term[] {
  return declarations.enums.map(({ key, words }) =>
    termAt(key, "kind", "enum", { about: words.map(({ text }) => text).join(", ") }),
  );
}

/** `owner` is a formula for the entity that has the field, if there is one that needs no local names. */
export function fieldTerm({ name, key, type, table, owners }: Field, owner?: string): Term {
  const [kind] = owners.keys();
  const subject = owner ? { formula: `${owner}.${name}` } : { table: table.name, field: name };
  return {
    name,
    kind: "field",
    what: `field of ${kind?.name}`,
    namespace: `member of ${table.name}`,
    ...typed(type),
    subject,
    definition: key && whole(key),
  };
}

/** A kind's own fields and rules, and then those that only some of its heirs have. */
export function memberTerms(game: PartialGame, type: Kind, owner?: string): Term[] {
  const { model, declarations } = game;
  const home = model.tables.find(({ table }) => table === type.table);
  const kinds = (home?.kinds ?? []).map((kind) => kind.type);
  const related = [...kinds.filter((kind) => isKindOf(type, kind)), ...kinds.filter((kind) => isKindOf(kind, type))];
  const rules = [...model.rules, ...model.abstractRules, ...model.layoutRules].filter(({ self }) =>
    related.includes(self?.type as Kind),
  );
  const fields = [...(home?.fields.values() ?? [])].sort((a, b) => Number(!a.key) - Number(!b.key));
  const declared = related.map((kind) => declarations.kinds.find(({ key }) => key.text === kind.name)?.rules ?? []);
  // A rule's formula is not shown if an heir redefines it, as that would mislead.
  const isRedefined = (rule: RuleDeclaration): boolean =>
    declared.some((own) => own.some((other) => other !== rule && other.key.text === rule.key.text));
  return related.flatMap((kind, i) => [
    ...fields.filter(({ owners }) => owners.has(kind)).map((field) => fieldTerm(field, owner)),
    ...declared[i].map((rule) => ({
      ...ruleTerm(rule, `rule of ${kind.name}`, rules.find(({ name }) => name === rule.key.text)?.type),
      namespace: `member of ${type.table.name}`,
      ...(isRedefined(rule) ? { about: undefined } : {}),
      subject: owner && !rule.takes?.length ? { formula: `${owner}.${rule.key.text}` } : undefined,
    })),
  ]);
}

export function rowFormula({ table }: Kind, key: string): string {
  return `${table.name}[${table.numbered ? key : textLiteral(key)}]`;
}

/** The values of a type that have names: an enum's words, a kind's rows, and the two bools. */
export function valueTerms(game: PartialGame, type: Type | undefined): Term[] {
  if (type?.is === "bool") return plainTerms(["true", "false"], "keyword", "bool");
  if (type?.is === "entity") {
    const { table } = type;
    const rows = game.declarations.tables.find(({ key }) => key.text === table.name)?.rows ?? [];
    const keys = new Map(rows.map(({ key }) => [key.text, whole(key)]));
    return entitiesOf(type).map((entity) => {
      const name = table.keys[entity];
      const kind = table.kindOf[entity]?.name;
      return { name, kind: "row", what: `row of ${table.name}`, type: kind, definition: keys.get(name) };
    });
  }
  if (type?.is !== "enum") {
    // A new sort of type fails here, until it is known whether its values have names.
    type?.is satisfies "int" | "number" | "text" | "dice" | "none" | "nothing" | "list" | undefined;
    return [];
  }
  const words = game.declarations.enums.find(({ key }) => key.text === type.name)?.words;
  if (words) return words.map((word) => termAt(word, "word", `word of ${type.name}`, typed(type)));
  // The enum of `x.kind` is declared nowhere.
  return kindsOf(game)
    .filter(({ key }) => type.words.includes(key.text))
    .map(kindTerm);
}
