/** A transcript as text: in a golden file, and inside a scenario. */
import { indent } from "../problems/show.js";

/** Splits a transcript into lines. A missing last newline makes no difference. */
export function linesOf(text: string): string[] {
  return text === "" ? [] : text.replace(/\n$/, "").split("\n");
}

export function textOf(lines: readonly string[]): string {
  return lines.length === 0 ? "" : `${lines.join("\n")}\n`;
}

/** A transcript as the YAML value of a key that is not indented. */
export function transcriptBlock(lines: readonly string[]): string {
  const first = lines.find((line) => line !== "");
  if (first === undefined) return '""\n';
  return `|${first.startsWith(" ") ? "2" : ""}\n${indent(textOf(lines), "  ")}`;
}
