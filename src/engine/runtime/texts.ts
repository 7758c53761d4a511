/** Turns values into text for `str`, f-strings and messages. */
import type { Expression, ExpressionOf } from "../model/expression.js";
import { isMap, isNumeric, type ScalarType, type Type, type Value } from "../model/types.js";
import { entryTexts, showValue } from "../model/values.js";
import { LIMITS, megabytes } from "../problems/limits.js";
import type { Span } from "../problems/source-text.js";
import type { Format } from "../syntax/syntax.js";
import { checkLength } from "./lists.js";
import type { Machine } from "./machine.js";
import { fail } from "./rule-error.js";
import { countText } from "./size.js";

/** Counts characters. A string's own `length` would count an emoji twice. */
function characterCount(text: string): number {
  return /[\udc00-\udfff]/.test(text) ? [...text].length : text.length;
}

function showInner(machine: Machine, value: Value, type: Type, at: Span): string {
  const text = show(machine, value, type, at);
  return type.is === "list" ? `(${text})` : text;
}

/** Does what `showValue` does, and also counts the work. */
function show(machine: Machine, value: Value, type: Type, at: Span, separator = ", "): string {
  if (type.is !== "list") return showValue(value, type satisfies ScalarType);
  const items = value as Value[];
  machine.spend(items.length, at);
  if (isMap(type)) return entryTexts(value, type, (entry, of) => showInner(machine, entry, of, at)).join(", ");
  const showItem = isMap(type.of) ? showInner : show;
  let text = "";
  for (let i = 0; i < items.length; i++) {
    text += (i > 0 ? separator : "") + showItem(machine, items[i], type.of, at);
    checkLength(text.length, "text", at);
  }
  return text;
}

function showInsert(machine: Machine, value: Value, { type, at }: Expression, format: Format | undefined): string {
  if (!format) return show(machine, value, type, at);
  const { width, decimals, align = isNumeric(type) ? ">" : "<" } = format;
  const text =
    decimals === undefined ? show(machine, value, type, at) : machine.edition.withDecimals(Number(value), decimals);
  const padding = Math.max(0, width - characterCount(text));
  const before = align === ">" ? padding : align === "^" ? padding >> 1 : 0;
  return " ".repeat(before) + text + " ".repeat(padding - before);
}

function fill(machine: Machine, { pieces, at }: ExpressionOf<"template">, values: readonly Value[]): string {
  let text = "";
  let next = 0;
  for (const piece of pieces) {
    text += typeof piece === "string" ? piece : showInsert(machine, values[next++], piece.value, piece.format);
    checkLength(text.length, "text", at);
  }
  return text;
}

/** Checks the length of a new text, and counts its work and its size. */
export function newText(machine: Machine, text: string, at: Span): string {
  checkLength(text.length, "text", at);
  machine.scan(text.length, at);
  return countText(machine, text, at);
}

export function template(machine: Machine, node: ExpressionOf<"template">, values: readonly Value[]): string {
  return newText(machine, fill(machine, node, values), node.at);
}

export function str(machine: Machine, value: Value, { args: [of], at }: ExpressionOf<"function">): string {
  return newText(machine, show(machine, value, of.type, of.at), at);
}

/** Works out `separator.join(list)`. */
export function join(machine: Machine, separator: string, list: Value, { args, at }: ExpressionOf<"function">): string {
  return newText(machine, show(machine, list, args[1].type, at, separator), at);
}

/** Works out `text * times`. */
export function repeatedText(machine: Machine, text: string, times: number, at: Span): string {
  checkLength(text.length * times, "text", at);
  return newText(machine, text.repeat(Math.max(0, times)), at);
}

export function textLength(machine: Machine, text: string, at: Span): number {
  machine.scan(text.length, at);
  return characterCount(text);
}

export function textIncludes(machine: Machine, part: string, text: string, at: Span): boolean {
  machine.scan(text.length, at);
  return text.includes(part);
}

function countSaid(machine: Machine, text: string, most: number, at: Span): void {
  machine.saidLength += text.length + 1;
  if (machine.saidLength <= most) return;
  fail("limit", at, `this passes the limit of ${megabytes(LIMITS.saidCharacters)} of text for one command`);
}

export function say(
  machine: Machine,
  message: ExpressionOf<"template">,
  values: readonly Value[],
  to?: readonly number[],
): void {
  const text = fill(machine, message, values);
  countSaid(machine, text, LIMITS.saidCharacters, message.at);
  machine.said.push({ text, to });
}

/**
 * Quiet play does not build messages. It only adds up the longest that each could be, until a command's total passes
 * this. The limit on text is raised by the same amount there, so that quiet play never faults where normal play would
 * not.
 */
export const MOST_ESTIMATED_CHARACTERS = 65_536;

/** Builds a message in quiet play, and counts its real length in place of `estimate`. */
export function sayQuietly(
  machine: Machine,
  message: ExpressionOf<"template">,
  estimate: number,
  values: Value[],
): void {
  machine.saidLength -= estimate;
  countSaid(machine, fill(machine, message, values), LIMITS.saidCharacters + MOST_ESTIMATED_CHARACTERS, message.at);
}
