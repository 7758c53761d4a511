/** Prints a problem as compilers do, with its line and a caret under the place. */
import { eastAsianWidth } from "get-east-asian-width";
import { showPosition } from "./place.js";
import type { Excerpt, Problem } from "./problem.js";
import { printable } from "./words.js";

type Colour = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";

/** The colours that output may use. picocolors is one such palette. */
export type Palette = Readonly<Record<Colour, (text: string) => string>>;

export const NO_COLOURS: Palette = {
  bold: String,
  dim: String,
  red: String,
  green: String,
  yellow: String,
  cyan: String,
};

/** How many columns of a terminal a text takes. */
export function widthOf(text: string): number {
  let width = 0;
  for (const character of text) {
    const point = character.codePointAt(0) ?? 0;
    if (point < 0x300) width += 1;
    else if (!/[\p{Mn}\p{Cf}]/u.test(character)) width += eastAsianWidth(point);
  }
  return width;
}

export function indent(text: string, by: string): string {
  // The `m` flag would also start a line after U+2028, which is no line break in a file.
  return text.replace(/(?<=^|\n)(?=[^\n])/g, by);
}

/** Gives `FILE:LINE:COLUMN: LABEL: MESSAGE`, then the line with a caret, and then any advice. */
export function showLocated(
  at: Excerpt,
  label: "error" | "warning" | "note" | "fault",
  message: string,
  advice: string | undefined,
  palette: Palette,
): string {
  const paint = { error: palette.red, fault: palette.red, warning: palette.yellow, note: palette.cyan }[label];
  const [before, marked, after] = at.excerpt.map((part) =>
    printable(part).replaceAll("\t", "    ").replaceAll("\n", " "),
  );
  const gutter = String(at.line).padStart(5);
  const where = palette.bold(`${printable(showPosition(at))}:`);
  const lines = [`${where} ${paint(`${label}:`)} ${printable(message).replaceAll("\n", "\\n")}`];
  if (before || marked || after) {
    const caret = " ".repeat(widthOf(before)) + paint("^".repeat(Math.max(1, widthOf(marked))));
    lines.push(`${gutter} | ${before}${marked}${after}`, `${" ".repeat(gutter.length)} | ${caret}`);
  }
  if (advice) lines.push(indent(printable(advice), "      "));
  return lines.join("\n");
}

export function showProblem(problem: Problem, palette: Palette = NO_COLOURS): string {
  const notes = (problem.related ?? []).map((other) => showLocated(other, "note", other.message, undefined, palette));
  const first = showLocated(problem, problem.severity, problem.message, problem.hint, palette);
  return [first, ...notes.map((note) => indent(note, "  "))].join("\n");
}
