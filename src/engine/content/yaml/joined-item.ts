/**
 * A list item that is indented too far is valid YAML: it continues the value above it, dash and all. A wrapped line may
 * also start with a minus or a dash on purpose, so only a line that reads as an item of its list is reported.
 */
import { followedBy, type Hint, replacing } from "../../problems/advice.js";
import { lineAt, textAt } from "../../problems/place.js";
import { type Diagnostic, quietly } from "../../problems/problems.js";
import { labelledText } from "../../problems/source-text.js";
import { parseStatement } from "../../syntax/parse.js";
import type { Path, Scalar } from "../nodes.js";

const PLACE = String.raw`[\p{L}_][\p{L}\p{N}_.]*(\[.*\][\p{L}\p{N}_.]*)?`;
const ASSIGNMENT = new RegExp(`^${PLACE} *([-+*]|//?)?=(?!=)`, "u");
const LIST_EDIT = new RegExp(String.raw`^${PLACE}\.(append|remove|insert|extend|clear|pop)\(.*\)$`, "u");
const CALL = /^[\p{L}_][\p{L}\p{N}_]*\(.*\)$/u;

/** Whether a formula compares something, outside its brackets and texts. */
function compares(formula: string): boolean {
  return /[<>]|[=!]=|\b(in|is|not)\b/.test(formula.replace(/\(.*\)|'[^']*'|"[^"]*"/g, ""));
}

/**
 * Whether a continuation line looks like an item of its own. `line` is what follows its dash, and `before` is the value
 * up to there.
 */
function readsAsItem(line: string, before: string, value: Scalar, path: Path, isItem: boolean): boolean {
  const key = path.at(isItem ? -2 : -1) ?? "";
  const isEffect = ASSIGNMENT.test(line) || LIST_EDIT.test(line);
  // The lines of a | block are often bullet points, such as `- sword = 5 gold`, which is no effect.
  if (value.style === "block") {
    const isInEffects = /^(do|else|empty)$/.test(path.at(-3) ?? "");
    return (
      key === "say" && isInEffects && isEffect && quietly(() => parseStatement(labelledText("", line))) !== undefined
    );
  }
  if (key === "say") return isEffect || CALL.test(line);
  if (key === "expect") {
    const mayBeCommand = !isItem && /^[\p{L}\p{N}_' ]+$/u.test(line);
    return compares(before) && (compares(line) || mayBeCommand);
  }
  if (path.some((step) => /^(do|else|empty)$/.test(step)) && !path.includes("data")) return isEffect;
  return isItem || path[0] === "steps";
}

/** Reports a list item that YAML has joined to `value`. `isItem` says whether the value is itself an item of a list. */
export function joinedItem(value: Scalar, path: Path, isItem: boolean): Diagnostic | undefined {
  if (value.isInFlow || (value.style !== "plain" && value.style !== "block")) return undefined;
  const raw = textAt(value);
  for (const { 1: indent, 2: line, index } of raw.matchAll(/\n( +)- +(.*)/g)) {
    if (!readsAsItem(line.trim(), raw.slice(0, index), value, path, isItem)) continue;
    const start = value.start + index + 1;
    const words = "Line its dash up with those of the other items.";
    const [listIndent] = /^ *(?=- )/.exec(textAt(lineAt(value))) ?? [];
    const spaces = { source: value.source, start, end: start + indent.length };
    const hint: Hint = listIndent === undefined ? words : replacing(spaces, listIndent, words, "Line it up");
    return {
      code: "yaml-indent",
      at: { ...spaces, start: spaces.end, end: lineAt(spaces).end },
      message: "this item is indented too far, so YAML joins it to the line above",
      hint: followedBy(hint, "\nIf it does continue that line, put the whole value in quotes."),
    };
  }
  return undefined;
}
