/**
 * Explains why YAML cannot read a file. The library's own messages point at where it gave up, which is seldom the
 * mistake. So this tries likely repairs, and names the one that lets the parser get furthest.
 */
import { type Hint, replacing } from "../../problems/advice.js";
import { LIMITS } from "../../problems/limits.js";
import { lineAt, type Place, type Source, textAt } from "../../problems/place.js";
import type { Diagnostic } from "../../problems/problems.js";
import { writeIt } from "../../problems/source-text.js";
import { grouped } from "../../problems/words.js";
import { changeAdvice, changeMeant } from "../merge/list-change.js";
import { offerLine, parsesWith, parseYaml, type YamlError } from "./parse.js";
import {
  depthOf,
  indentRepairs,
  isFormulaOrText,
  punctuationRepairs,
  type Repair,
  stepRepairs,
  valueRepairs,
} from "./repairs.js";

export const ODD_SPACE = /[\u00a0\u2007\u202f\u3000]/;

/** The number of characters that may be parsed again in trying repairs. */
const BUDGET = 1_500_000;
const MOST_REPORTS = 10;

/** The message and the hint for each of the library's error codes, for when no repair works. */
const FALLBACK_MESSAGES: Readonly<Record<string, readonly [string, string]>> = {
  MULTIPLE_DOCS: ["a second document starts here", "Remove the '---' line, or move what follows to a file of its own."],
  BAD_ALIAS: ["no anchor of this name comes before it", "Mark a value above with &name, or put this text in quotes."],
  TAG_RESOLVE_FAILED: ["a value cannot start with '!'", "In a formula, write 'not'. Put a text in quotes."],
  BAD_INDENT: ["this line is not indented like the lines around it", "Line it up, and close any [ or { above it."],
  MISSING_CHAR: ["something is missing here", "Look for an unclosed quote or bracket, or a missing comma or colon."],
};
const UNREADABLE = ["this line cannot be read", "Write 'key: value' or '- item', and put unusual text in quotes."];

/**
 * Reports a tab or a no-break space where YAML needs a plain space. One report covers them all, as one editor setting
 * caused them.
 */
export function spaceReport(source: Source, from: number): Diagnostic | undefined {
  const odd = new RegExp(`^ *(?:- *)?(?:[\\w ]+: *)?${ODD_SPACE.source}`, "m").exec(source.text);
  const near = lineAt({ source, start: from, end: from });
  const tabs = /^ *(?:- *)?\t(?=[ \t]*[^\s#])/gm;
  tabs.lastIndex = near.start;
  const tab = tabs.exec(source.text);
  const match = odd ?? (tab && tab.index <= near.end + 1 ? tab : undefined);
  if (!match) return undefined;
  const end = match.index + match[0].length;
  const at = { source, start: end - 1, end };
  const mended = plainSpaces(textAt(lineAt(at)));
  const message = odd
    ? "this is a no-break space, which YAML does not take for a space"
    : "this line is indented with a tab, and YAML takes only spaces";
  const advice = "Type ordinary spaces, here and below";
  const words = parseYaml(mended, LIMITS.nesting).error ? `${advice}.` : writeIt(mended, `${advice}:`);
  const rest = { ...lineAt(at), end: source.text.length };
  return {
    code: "yaml-whitespace",
    at,
    message,
    hint: editingLines(rest, withPlainSpaces, words, "Use ordinary spaces"),
  };
}

function plainSpaces(text: string): string {
  return text.replace(new RegExp(ODD_SPACE, "g"), " ").replaceAll("\t", "  ");
}

const BLANKS = `(?:[ \\t]|${ODD_SPACE.source})*`;
/** Matches what comes before a line's value: its indent, dashes and key. */
const LINE_HEAD = new RegExp(`^${BLANKS}(?:-${BLANKS})*(?:[\\w ]+:${BLANKS})?`);

/**
 * Replaces the tabs and odd spaces before each value. The lines of a `|` or `>` block are prose, and stay as they are.
 */
function withPlainSpaces(lines: readonly string[]): string[] {
  let blockDepth = Infinity;
  return lines.map((line) => {
    if (line.trim() === "" || line.search(/[^ ]/) > blockDepth) return line;
    const mended = line.replace(LINE_HEAD, plainSpaces);
    blockDepth = /[-:] +[|>][-+\d]*\s*$/.test(mended) ? mended.search(/[^ -]/) : Infinity;
    return mended;
  });
}

/** Advice to change many lines at once. Its edit ends with the last line that changes. */
function editingLines(at: Place, change: (lines: string[]) => string[], words: string, label: string): Hint {
  const old = textAt(at).split(/(?<=\n)/);
  const fresh = change(old);
  const count = old.findLastIndex((line, i) => line !== fresh[i]) + 1;
  const end = at.start + old.slice(0, count).join("").length;
  return replacing({ ...at, end }, fresh.slice(0, count).join(""), words, label);
}

function fenceReport(line: Place): Diagnostic {
  const unfenced = (lines: string[]): string[] => lines.map((one) => (one.startsWith("```") ? "" : one));
  const file = { source: line.source, start: line.source.text.search(/^```/m), end: line.source.text.length };
  const hint = editingLines(file, unfenced, "Delete each ``` line.", "Delete the fences");
  return { code: "yaml-syntax", at: line, message: "this is a Markdown fence, not YAML", hint };
}

/**
 * Reports a tag that was meant as one: a tag of YAML's own that does not fit or is not supported, or `!add` before a
 * list.
 */
function tagReport(from: Place): Diagnostic | undefined {
  const { source, start } = from;
  const [all = "", tag, name, rest] =
    /^(!!?([\w/]+))(?:[ \t]+|(?=\n))(\[[^\]\n]*\]|\w[\w ]*(?<! )|\s*- )?/.exec(source.text.slice(start, start + 400)) ??
    [];
  if (!tag) return undefined;
  const at = { source, start, end: start + tag.length };
  const message = `Rulebook does not read the tag ${tag} here`;
  const change = changeMeant(name);
  const [, key] = /([^\s{,]+): +$/.exec(textAt({ ...lineAt(at), end: start })) ?? [];
  if (change && key && rest && !isFormulaOrText(key)) {
    const items = rest.startsWith("[") ? rest : /^\w/.test(rest) ? `[${rest}]` : undefined;
    const value = { ...at, end: start + all.length };
    return { code: "yaml-syntax", at, message, hint: changeAdvice(key, change, items, value) };
  }
  if (!/^!!(omap|pairs|set|int|float|bool|null|str|seq|map|binary|timestamp|python\/\w+)$/.test(tag)) return undefined;
  const hint = /omap|pairs/.test(tag)
    ? "Delete the tag, and the dashes under it: a map keeps its order."
    : replacing({ ...at, end: start + all.length - (rest ?? "").length }, "", "Delete the tag.");
  return { code: "yaml-syntax", at, message, hint };
}

/** Up to `count` lines that are neither blank nor comments, going up or down from a line. */
function neighbours(line: Place, step: -1 | 1, count: number): Place[] {
  const { source } = line;
  const found: Place[] = [];
  for (let at = line; found.length < count; ) {
    const start = step < 0 ? at.start - 1 : at.end + 1;
    if (start < 0 || start >= source.text.length) break;
    at = lineAt({ source, start, end: start });
    if (/^\s*[^\s#]/.test(textAt(at))) found.push(at);
  }
  return found;
}

function repairsAround(line: Place): Repair[] {
  const [above, below] = [neighbours(line, -1, 20), neighbours(line, 1, 1)];
  const near = [line, ...above.slice(0, 2), ...below].filter((one) => one.end - one.start < 1000);
  const unreadable = near.filter((one) => parseYaml(textAt(one).trim(), LIMITS.nesting).error);
  // A line that is too deep runs on from the value above it, and the parser stops there.
  const runsOn = below.filter((next) => /: +\S/.test(textAt(line)) && depthOf(next) > depthOf(line));
  const movable = [...runsOn, line, ...below, ...above.slice(0, 1)].filter((one) => textAt(one).trim() !== "");
  return [
    ...unreadable.flatMap(valueRepairs),
    ...near.flatMap((one) => stepRepairs(one, neighbours(one, 1, 1)[0])),
    ...near.flatMap(punctuationRepairs),
    ...movable.flatMap((one) => indentRepairs(one, [line, ...above, ...below])),
  ];
}

export function reportOf({ code, message, advice, label, at, text }: Repair): Diagnostic & { readonly hint: Hint } {
  if (code !== "yaml-indent") return { code, message, at, hint: offerLine(at, text, advice, label) };
  return { code, message, at: { ...at, start: at.end, end: lineAt(at).end }, hint: replacing(at, text, advice, label) };
}

/**
 * Gives one report for each mistake, for as long as a repair gets the parser past it. No repair adds or removes a line.
 */
function reportsInTurn(original: Source, first: YamlError, deepest: number): Diagnostic[] {
  const reports: Diagnostic[] = [];
  let budget = BUDGET;
  let source = original;
  let error: YamlError | undefined = first;
  while (error && reports.length < MOST_REPORTS) {
    const start = Math.min(error.offset, source.text.trimEnd().length);
    const at = { source, start, end: start + 1 };
    if (error.code === "TOO_DEEP") return [...reports, nestingReport(at)];
    if (error.code === "TOO_LONG") return [...reports, lengthReport("list", at)];
    const spaces = spaceReport(source, start);
    if (spaces) return [...reports, spaces];
    const line = lineAt(at);
    const tag = error.code === "TAG_RESOLVE_FAILED" && tagReport(at);
    if (tag) return [...reports, tag];
    if (textAt(line).startsWith("```")) return [...reports, fenceReport(line)];
    let best: { repair: Repair; source: Source; error?: YamlError; line: number } | undefined;
    for (const repair of error.code === "MULTIPLE_DOCS" ? [] : repairsAround(line)) {
      budget -= source.text.length;
      if (budget < 0 || best?.line === Infinity) break;
      const text = source.text.slice(0, repair.at.start) + repair.text + source.text.slice(repair.at.end);
      const mended = { file: source.file, text };
      const next = parseYaml(text, deepest).error;
      const reached = next ? lineAt({ source: mended, start: next.offset, end: next.offset }).number : Infinity;
      const needed = best?.line ?? Math.max(line.number, lineAt(repair.at).number);
      const parses = repair.code === "yaml-indent" || !next || parsesWith(repair.at, repair.text);
      if (reached > needed && parses) best = { repair, source: mended, error: next, line: reached };
    }
    if (!best) {
      const [message, hint] = FALLBACK_MESSAGES[error.code] ?? UNREADABLE;
      return [...reports, { code: "yaml-syntax", at, message, hint }];
    }
    reports.push(reportOf(best.repair));
    // After a wrong indent, the next error is most likely the same mistake.
    if (best.repair.code === "yaml-indent") break;
    ({ source, error } = best);
  }
  return reports;
}

/**
 * The reports for a file that does not parse. A second edit on one line is dropped, as the first would have moved its
 * place.
 */
export function syntaxReports(source: Source, first: YamlError, deepest: number): Diagnostic[] {
  const linesOf = ({ text }: Source, at: Place): string =>
    text
      .split("\n")
      .slice(lineAt(at).number - 1, lineAt({ ...at, start: at.end }).number)
      .join("\n");
  return reportsInTurn(source, first, deepest).map((report) => {
    const { hint } = report;
    if (typeof hint !== "object" || !hint.edit) return report;
    const { at } = hint.edit;
    return linesOf(source, at) === linesOf(at.source, at) ? report : { ...report, hint: hint.words };
  });
}

export function lengthReport(what: "list" | "text", at: Place): Diagnostic {
  return { code: "limit", at, message: `this ${what} is over the length limit of ${grouped(LIMITS.length)}` };
}

export function nestingReport(at: Place): Diagnostic {
  return { code: "limit", at, message: `this is nested past the limit of ${LIMITS.nesting} levels` };
}
