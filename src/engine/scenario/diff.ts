/** A unified diff of two transcripts, in which no difference is invisible. */
import { diffArrays, structuredPatch } from "diff";
import type { Palette } from "../problems/show.js";
import { counted, escapeCharacter, printable } from "../problems/words.js";

const CONTEXT = 3;
const MOST_LINES = 80;
export const MOST_EDITS = 2000;

/** Marks tabs, trailing spaces, and characters that look like a space or like nothing. */
export function visible(line: string): string {
  return printable(line)
    .replace(/[^\S \t]|[\u00ad\u200b-\u200f\u2060]/g, escapeCharacter)
    .replace(/(?<![ \t])[ \t]+$/, (spaces) => spaces.replaceAll(" ", "·"))
    .replaceAll("\t", "→");
}

export function firstDifference(a: readonly string[], b: readonly string[]): number | undefined {
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  return i === a.length && i === b.length ? undefined : i;
}

function hunksOf(expected: readonly string[], actual: readonly string[]): string[] {
  const [before, after] = [expected, actual].map((lines) => lines.map((line) => `${line}\n`).join(""));
  const patch = structuredPatch("", "", before, after, "", "", { context: CONTEXT, maxEditLength: MOST_EDITS });
  if (patch)
    return patch.hunks.flatMap((h) => [`@@ -${h.oldStart},${h.oldLines} +${h.newStart},${h.newLines} @@`, ...h.lines]);
  // The transcripts have little in common, so only the place where they first differ is worth showing.
  const from = firstDifference(expected, actual) ?? 0;
  const part = (sign: string, lines: readonly string[]): string[] =>
    lines.slice(from, from + 10).map((line) => sign + line);
  const shared = expected.slice(Math.max(0, from - CONTEXT), from).map((line) => ` ${line}`);
  return [
    `@@ from line ${from + 1} on, they have little in common @@`,
    ...shared,
    ...part("-", expected),
    ...part("+", actual),
  ];
}

/** How many lines were added, dropped or rewritten. */
export function changedLines(before: readonly string[], after: readonly string[]): number {
  const parts = diffArrays([...before], [...after], { maxEditLength: MOST_EDITS });
  if (!parts) return Math.max(before.length, after.length) - (firstDifference(before, after) ?? 0);
  // Lines that take the place of others are counted once.
  const replaced = (i: number): number => (parts[i].added && parts[i - 1]?.removed ? parts[i - 1].count : 0);
  return parts.reduce(
    (sum, part, i) => sum + (part.added || part.removed ? Math.max(0, part.count - replaced(i)) : 0),
    0,
  );
}

/** Only the line at which two transcripts part. */
export function showFirstChange(expected: readonly string[], actual: readonly string[], palette: Palette): string {
  const at = firstDifference(expected, actual) ?? 0;
  const side = (sign: string, lines: readonly string[]): string[] =>
    lines.slice(at, at + 1).map((line) => sign + (visible(line) || "¶"));
  return [...side("-", expected).map(palette.red), ...side("+", actual).map(palette.green)].join("\n");
}

export function showDiff(
  name: string,
  expected: readonly string[],
  actual: readonly string[],
  palette: Palette,
): string {
  const hunks = hunksOf(expected, actual);
  const lines = hunks.slice(0, MOST_LINES).map((line) => {
    if (line.startsWith("@")) return palette.cyan(line);
    if (line.startsWith(" ")) return palette.dim(printable(line));
    return (line.startsWith("-") ? palette.red : palette.green)(line[0] + (visible(line.slice(1)) || "¶"));
  });
  if (hunks.length > MOST_LINES) lines.push(`... and ${counted(hunks.length - MOST_LINES, "more line")}`);
  return [palette.red(`--- ${printable(name)} (expected)`), palette.green("+++ this run"), ...lines].join("\n");
}
