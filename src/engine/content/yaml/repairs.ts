/** Guesses at what the author of a line meant, when YAML cannot read it. */

import { QUOTE_IT } from "../../problems/advice.js";
import { type Place, textAt } from "../../problems/place.js";
import type { ProblemCode } from "../../problems/problem.js";
import type { Replacement } from "../../problems/retype.js";
import { counted } from "../../problems/words.js";
import { inQuotes } from "../../problems/yaml-quoting.js";
import { NO_QUESTION_MARK, respell, withoutQuestionMark } from "../../syntax/error-hints.js";

/** A mistake, and the text that should stand in its place. */
export interface Repair extends Replacement {
  readonly code: ProblemCode;
  readonly message: string;
  readonly advice: string;
  /** What the edit is called, where its text would not say. */
  readonly label?: string;
}

const FORMULA_KEYS = /^(if|value|auto|best|winner|expect|for|from|to|turn|score|seen_by)$/;
const TEXT_KEYS = /^(say|help|about|ask|title|text|corner|click|unknown_command|bad_argument|game_over)$/;

/** Matches a line's indent, dashes and key, and captures the key. */
const LINE_HEAD = /^ *(?:- +)*(?:([^\s'"{[#](?:[^:'"{[]|\[[^:\]]*\])*|"[^"]*"|'[^']*'): +)?/;

export function isFormulaOrText(key: string): boolean {
  return FORMULA_KEYS.test(key) || TEXT_KEYS.test(key);
}

function within(line: Place, start: number, end: number): Place {
  return { source: line.source, start: line.start + start, end: line.start + end };
}

function syntaxRepair(at: Place, text: string, message: string, code: ProblemCode = "yaml-syntax"): Repair {
  return { code, message, advice: "Write it like this:", at, text };
}

function whyQuote(value: string): string {
  if (value.startsWith("{")) return "YAML reads a '{' at the start as a map, so this text needs quotes";
  if (/^['"]/.test(value)) return "YAML ends a value at its closing quote, so this needs quotes around all of it";
  if (/^[[*&!|>%@`,?-]/.test(value)) return `YAML gives a '${value[0]}' at the start a meaning, so this needs quotes`;
  if (/:( |$)/.test(value)) return "YAML reads ': ' as the start of a new key, so this needs quotes";
  return "inside { } or [ ], a value with a comma, a bracket or a brace needs quotes";
}

/** The repair of a formula or a message that YAML has taken for something else. */
export function quoting(at: Place, key: string): Repair {
  const value = textAt(at);
  const conditional = TEXT_KEYS.test(key) || value.startsWith("{") ? undefined : withoutQuestionMark(value);
  if (conditional) return syntaxRepair(at, conditional, NO_QUESTION_MARK, "formula-syntax");
  if (value.startsWith("!") && !value.startsWith("!!") && !TEXT_KEYS.test(key)) {
    const message = "formulas write 'not', not '!', which YAML takes for a tag";
    return syntaxRepair(at, respell(value), message, "formula-syntax");
  }
  if (/^“.*”$|^‘.*’$/.test(value)) {
    const message = "these are curly quotes, which YAML does not take for quotes";
    return { code: "needs-quotes", message, advice: "Use straight quotes:", at, text: inQuotes(value.slice(1, -1)) };
  }
  const text = inQuotes(value.replace(/\s*\n\s*/g, " "));
  return { code: "needs-quotes", message: whyQuote(value), advice: `${QUOTE_IT}:`, label: QUOTE_IT, at, text };
}

/** Repairs to the value on a line: quotes around it, or around one value inside its braces, or a missing end. */
export function valueRepairs(line: Place): Repair[] {
  const text = textAt(line).replace(/\s+# [^'"]*$|\s+$/, "");
  const [head = "", key = ""] = LINE_HEAD.exec(text) ?? [];
  const value = text.slice(head.length);
  if (value === "" || !/[-:]/.test(head)) return [];
  const at = within(line, head.length, text.length);
  const repairs: Repair[] = [];
  const mend = (message: string, mended: string): void => {
    repairs.push(syntaxRepair(at, mended, message));
  };
  const [opener] = value;
  if (/^(?:"[^"]*|'[^']*)$/.test(value)) {
    mend("this quote is never closed", value.replace(/[”’]$/, "") + opener);
    return repairs;
  }
  if (/^".*\\.*"$/.test(value))
    mend("in double quotes, a backslash must be written twice", value.replaceAll("\\", "\\\\"));
  if (/^'.*\w'\w.*'$/.test(value)) mend("an apostrophe ends a text in single quotes", inQuotes(value.slice(1, -1)));
  if (/^\*[\w-]+$/.test(value) || key === "<<") return repairs;
  const isMap = /^\{\s*[^\s{}:]+: /.test(value);
  if (isMap || (opener === "[" && !isFormulaOrText(key) && !/\][^\]]+$/.test(value))) {
    const closer = isMap ? " }" : "]";
    if (!value.endsWith(closer.trim())) mend(`this '${opener}' is never closed`, value + closer);
    const spaced = value.replace(/([^\s,{:]) +(\w+: )/, "$1, $2");
    if (isMap && spaced !== value && !/\bsay: /.test(value)) mend("a comma is missing between two entries", spaced);
    for (const entry of text.matchAll(/([{,] *(\w+): +)(?![\s{]+\w+: )(.+?)(?=, +\w+: |\s*\}$)/g)) {
      const start = entry.index + entry[1].length;
      if (!/^\*[\w-]+$/.test(entry[3])) repairs.push(quoting(within(line, start, start + entry[3].length), entry[2]));
    }
    if (isMap) return repairs;
  }
  return [...repairs, quoting(at, key)];
}

/** Repairs to a line that lacks its colon, or the space after a colon or a dash. */
export function punctuationRepairs(line: Place): Repair[] {
  const text = textAt(line);
  const forms: ReadonlyArray<readonly [RegExp, string, string]> = [
    [/^( *(?:- +)?[\p{L}\p{N}_ ]+):(?=\S)/u, "$1: ", "a colon needs a space after it"],
    [/^( *)-(?=[^\s-])/, "$1- ", "a dash needs a space after it"],
    [/^( *[\p{L}\p{N}_]+)(?: *=)?(?![\p{L}\p{N}_])(?= +[^:]*$| +\{|$)/u, "$1:", "a colon is missing after this key"],
  ];
  const at = within(line, text.search(/\S/), text.length);
  return forms
    .filter(([pattern]) => pattern.test(text))
    .map(([pattern, replacement, message]) =>
      syntaxRepair(at, text.replace(pattern, replacement).trimStart(), message),
    );
}

/** The repair of a scenario's bare command that has more keys under it. */
export function stepRepairs(line: Place, next: Place | undefined): Repair[] {
  const [, dash, command] = /^( *- +)([^:#]+)$/.exec(textAt(line)) ?? [];
  if (!command || !next || !/^ *(outcome|expect|rolls):/.test(textAt(next))) return [];
  const message = "a step with more than its command needs the key 'command'";
  const at = within(line, dash.length, dash.length + command.length);
  return [syntaxRepair(at, `command: ${command}`, message)];
}

export function depthOf(line: Place): number {
  return textAt(line).search(/[^ ]/);
}

/** Repairs that give a line the indent of one around it. The smallest change comes first. */
export function indentRepairs(line: Place, around: readonly Place[]): Repair[] {
  const depth = depthOf(line);
  const depths = new Set(around.flatMap((other) => [depthOf(other), textAt(other).search(/[^ -]/)]));
  // An item that goes deeper than the items around it would be joined to the text above it.
  const isItem = (one: Place): boolean => /^ *- /.test(textAt(one));
  const ofItems = isItem(line) ? around.filter(isItem).map(depthOf) : [];
  const rank = (other: number): number => Math.abs(other - depth) - (ofItems.includes(other) ? 0.5 : 0);
  return [...depths]
    .filter((other) => other !== depth && other >= 0)
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, 3)
    .map((other) => ({
      code: "yaml-indent",
      message: "this line is not indented like the lines around it",
      advice: `It starts with ${depth} spaces; with ${other} it would line up.`,
      label: `Indent by ${counted(other, "space")}`,
      at: within(line, 0, depth),
      text: " ".repeat(other),
    }));
}
