/**
 * A rule or a variable with no `type` holds `'White'` as a text, even if that is an enum's word. The types then clash
 * wherever it is used. This module moves those errors to the definition, which is the one place to fix.
 */

import type { Declarations } from "../../content/declarations.js";
import { parsesWith } from "../../content/yaml/parse.js";
import type { Expression, Rule, Variable } from "../../model/expression.js";
import { type Enum, innermostType, TEXT, type Type, typeName, type Value } from "../../model/types.js";
import { type Hint, replacing } from "../../problems/advice.js";
import { lineAt, type Place, textAt, trimmed } from "../../problems/place.js";
import type { Diagnostic } from "../../problems/problems.js";
import { type SourceText, writeIt } from "../../problems/source-text.js";
import { fold, quote } from "../../problems/words.js";
import { inQuotes } from "../../problems/yaml-quoting.js";
import type { MismatchedValue } from "./mismatch.js";

/** A text that a formula can give, and the rule or variable in which it is written, if it is in one. */
interface Word {
  readonly text: string;
  readonly holder?: Rule | Variable;
}

/** Lists the texts that a formula can give. An undefined entry stands for a text that is known only in play. */
function wordsOf(node: Expression, holder: Rule | undefined, seen: Set<Rule>): Array<Word | undefined> {
  const within = (...parts: readonly Expression[]): Array<Word | undefined> =>
    parts.filter(({ type }) => innermostType(type) === TEXT).flatMap((part) => wordsOf(part, holder, seen));
  const ofRule = (rule: Rule): Array<Word | undefined> =>
    rule.body && !seen.has(rule) ? wordsOf(rule.body, rule, seen.add(rule)) : [];
  const texts = (value: Value): string[] => (Array.isArray(value) ? value.flatMap(texts) : [String(value)]);
  if (node.is === "literal") return texts(node.value).map((text) => ({ text, holder }));
  if (node.is === "variable") return texts(node.variable.start).map((text) => ({ text, holder: node.variable }));
  if (node.is === "call") return ofRule(node.rule);
  if (node.is === "dispatch") return [...node.dispatch.byKind.values()].flatMap(ofRule);
  if (node.is === "conditional") return within(node.yes, node.no);
  if (node.is === "list") return within(...node.items);
  if (node.is === "item" || node.is === "slice") return within(node.list);
  if (node.is === "draw") return within(...node.args);
  if (node.is === "loop") return within(node.item);
  if (node.is === "arithmetic" && node.type.is === "list")
    return within(node.first, ...node.steps.map(({ operand }) => operand));
  // Any other sort works its text out in play.
  return [undefined];
}

function hasAll(type: Enum, words: ReadonlyArray<Word | undefined>): boolean {
  return words.every((word) => word && type.index.has(fold(word.text)));
}

/** Finds the only enum that has every text that a formula can give, if the formula itself spells them all. */
export function enumOfWords(value: Expression, enums: readonly Enum[]): Enum | undefined {
  if (innermostType(value.type) !== TEXT) return undefined;
  const words = wordsOf(value, undefined, new Set());
  const [only, other] = enums.filter((type) => hasAll(type, words));
  return other || words.some((word) => word?.holder) ? undefined : only;
}

/** Finds where a definition's `value` or `start` is written, unless the definition has a `type`. */
function untypedValue(holder: Rule | Variable, { rules, kinds, variables }: Declarations): Place | undefined {
  if ("start" in holder) {
    // A type that was inferred from the start has that start's place.
    const type = variables.find(({ key }) => key === holder.key)?.type;
    return type?.style === "literal" ? type : undefined;
  }
  const all = [...rules, ...kinds.flatMap((kind) => kind.rules)];
  const declaration = all.find(({ value }) => value === holder.body?.at.written);
  return declaration?.type ? undefined : declaration?.value;
}

/** Advises adding `type` beside a `value` or a `start`. The shorthand `x: White` is first written out as a map. */
function typeAdvice(holder: Rule | Variable, value: Place & Partial<SourceText>, type: string): Hint {
  const key = "start" in holder ? "start" : "value";
  const words = `Give it 'type: ${type}'`;
  const at = trimmed(value);
  const line = lineAt(at);
  const before = textAt({ ...line, end: at.start });
  const [long] = new RegExp(`(?<=^ +|[{,] *)${key}: +$`).exec(before) ?? [];
  if (long && !(holder.name === key && /^ *$/.test(before.slice(0, -long.length)))) {
    const start = at.start - long.length;
    const gap = /[{,]/.test(before) ? ", " : `\n${before.slice(0, -long.length)}`;
    return replacing({ ...at, start, end: start }, `type: ${type}${gap}`, `${words}.`, `Add 'type: ${type}'`);
  }
  const isBare = key === "value" && value.style === "plain";
  const text = `{ type: ${type}, ${key}: ${isBare ? inQuotes(value.text ?? "") : textAt(at)} }`;
  if (!/: +$/.test(before) || text.includes("\n") || !parsesWith(at, text)) return `${words}, beside its '${key}'.`;
  return replacing(at, text, writeIt(`${holder.name}: ${text}`, `${words}:`), `Add 'type: ${type}'`);
}

/** Gives an error at the definition, if a mismatched value would fit once that definition had a `type`. */
export function blameUntypedWords(
  [value, wanted]: MismatchedValue,
  use: Diagnostic,
  declarations: Declarations,
  enums: readonly Enum[],
): Diagnostic | undefined {
  if (innermostType(value.type) !== TEXT) return undefined;
  const words = wordsOf(value, undefined, new Set());
  const meant = enums.find((one) => (!wanted || innermostType(wanted) === one) && hasAll(one, words));
  const holder = words.find((word) => word?.holder)?.holder;
  const at = meant && holder && untypedValue(holder, declarations);
  if (!at) return undefined;
  const retyped = (type: Type): Type => (type.is === "list" ? { ...type, of: retyped(type.of) } : meant);
  return {
    code: "wrong-type",
    at,
    message: `${quote(holder.name)} has no 'type', so it holds the words of ${meant.name} as plain text`,
    hint: typeAdvice(holder, at, typeName(retyped(holder.type))),
    also: [{ at: use.at, message: use.message }],
  };
}
