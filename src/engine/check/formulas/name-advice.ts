/** Gives advice for a name or a member that a formula uses, but that does not exist. */

import type { Expression } from "../../model/expression.js";
import { isMap, TEXT, type Type } from "../../model/types.js";
import { readValue } from "../../model/values.js";
import { type Hint, retyping, suggestFor } from "../../problems/advice.js";
import { type Rewrite, rewrite, type Span, spanText } from "../../problems/source-text.js";
import { nearest, type Suggestion } from "../../problems/suggest.js";
import { quote } from "../../problems/words.js";
import { hasDie } from "../../syntax/dice.js";
import { textAdvice } from "../../syntax/error-hints.js";
import { type Name, reject, type SyntaxOf } from "../../syntax/syntax.js";
import { isListEdit } from "./lists.js";
import { mapMemberAdvice } from "./maps.js";
import type { Checker, Meaning } from "./scope.js";

const OTHER_WORDS = new Map([
  ["null", "none"],
  ["nil", "none"],
  ["yes", "true"],
  ["no", "false"],
  ["this", "self"],
]);

/** Turns a suggestion into a fix for a text literal. `at` includes its quotes. */
export function suggestedText(at: Span, found: Suggestion | undefined): Hint | undefined {
  if (found?.meant === undefined) return found?.words;
  return retyping(at, textLiteral(found.meant, /['"]/.exec(spanText(at))?.[0]), found.words);
}

/** Spells a text as a literal in a formula. */
export function textLiteral(text: string, mark = "'"): string {
  return mark + text.replaceAll("\\", "\\\\").replaceAll(mark, `\\${mark}`) + mark;
}

export function rejectUnknown(
  { environment, scope }: Checker,
  { name, at }: Name,
  use: keyof Meaning,
  expected: Type | undefined,
): never {
  const names = scope.names(use);
  const word =
    (name === "self" && names.includes("it") ? "it" : OTHER_WORDS.get(name)) ??
    nearest(name, ["true", "false", "none"], 0);
  const near = nearest(name, names);
  const dice = hasDie(name) ? rewrite(at, `roll('${name}')`, "To throw a die, write:") : undefined;
  const unquoted =
    expected?.is === "enum" || expected?.is === "dice"
      ? readValue(name, expected) !== undefined
      : expected === TEXT && !near;
  const hint = unquoted
    ? (textAdvice(at.written) ?? rewrite(at, `'${name}'`, "A word or a text needs quotes:"))
    : ((word && rewrite(at, word)) ??
      environment.outOfScopeHint(name, at) ??
      dice ??
      (near ? undefined : textAdvice(at.written)) ??
      suggestFor(at, names));
  const message = use === "call" ? `there is no function or rule ${quote(name)}` : `there is no ${quote(name)} here`;
  return reject("unknown-name", at, message, hint, name);
}

/** Extends a span over the `()` after it, if there is one. */
export function withEmptyCall(at: Span): Span {
  const [brackets = ""] = /^\s*\(\s*\)/.exec(at.written.text.slice(at.end)) ?? [];
  return { ...at, end: at.end + brackets.length };
}

/** Gives advice for a member of something that is not an entity, such as `hand.size()` or `foes.hp`. */
export function memberAdvice(
  of: Expression,
  syntax: SyntaxOf<"member">,
  use: keyof Meaning,
): string | Rewrite | undefined {
  if (isMap(of.type)) return mapMemberAdvice(of, of.type, syntax);
  const { member, at } = syntax;
  const owner = spanText(of.at);
  const call = withEmptyCall(at);
  const hasBrackets = call.end > at.end;
  const isBare = use === "read" || hasBrackets;
  if (isBare && ["length", "size", "count", "len"].includes(member.name)) {
    return rewrite(call, `len(${owner})`);
  }
  if (of.type.is !== "list") return undefined;
  if (of.type.of.is === "enum" && owner === of.type.of.name && readValue(member.name, of.type.of) !== undefined)
    return rewrite(at, textLiteral(member.name), "An enum's word is written in quotes:");
  if (member.name === "copy" && hasBrackets) return rewrite(call, owner, "Assigning a list copies it:");
  if (member.name === "join") return `The separator comes first: ', '.join(${owner}).`;
  if (member.name === "pop") return rewrite(at, `${spanText(at)}()`, "To call it, add brackets:");
  if (isListEdit(member.name)) return "It changes the list and gives no value, so write it as an effect of its own.";
  return isBare ? rewrite(at, `[x.${member.name} for x in ${owner}]`, "For that of each one, write:") : undefined;
}
