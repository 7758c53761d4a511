/** Saves of format 1. The game in such a save plays as it did when it was written, as its owner cannot edit it. */
import { type List, list, type Scalar, scalar } from "../content/nodes.js";
import type { Edition } from "../model/edition.js";
import type { MatchRunner } from "../play/match-runner.js";
import type { PlayedCommand } from "../play/played-command.js";
import type { SourceText } from "../problems/source-text.js";

/** The binary value is rounded, so 1.005 shows as 1.00, and an exact half goes to the even digit. */
function withDecimals(value: number, decimals: number): string {
  if (Math.abs(value) >= 1e21) return BigInt(value) + (0).toFixed(decimals).slice(1);
  const exact = value.toFixed(100);
  const cut = exact.length - 100 + decimals;
  const down = exact.slice(0, cut).replace(/\.$/, "");
  return /^50*$/.test(exact.slice(cut)) && /[02468]$/.test(down) ? down : value.toFixed(decimals);
}

/** Every comma and semicolon splits a list, and nothing else does. */
function splitList(written: Scalar): List {
  const parts = written.text.replace(/^\[(.*)\]$/s, "$1").split(/[,;]/);
  const items = parts.flatMap((part) => (part.trim() === "" ? [] : [scalar(written, part.trim())]));
  return list(written, items);
}

export const FORMAT_1: Edition = {
  format: 1,
  waived: new Set(["chance-range", "bad-guess", "unguessed", "public-secret", "misspelt-seat", "ambiguous-value"]),
  guardsMoves: false,
  correctsDecimals: false,
  limitsNames: false,
  withDecimals,
  splitList,
};

/**
 * More spellings of a name are understood today, such as ' for ’. So a step that was not understood is not read again:
 * it gets the reply that the save's transcript holds. It takes a step and the one after it, and gives nothing for any
 * other step, or any other game.
 */
export function replayMisread(
  match: MatchRunner,
  [step, next]: ReadonlyArray<{ readonly command?: SourceText; readonly outcome?: SourceText } | undefined>,
  saved: readonly string[],
): PlayedCommand | undefined {
  const [command, outcome] = [step?.command?.text, step?.outcome?.text];
  const start = match.transcript.length + 1;
  if (match.game.model.edition !== FORMAT_1 || command === undefined || start >= saved.length) return undefined;
  if (outcome !== "unknown_command" && outcome !== "bad_argument") return undefined;
  const end = next?.command ? saved.indexOf(`> ${next.command.text}`.trimEnd(), start + 1) : saved.length;
  return end < 0 ? undefined : match.addMisread(command, outcome, saved.slice(start, end));
}

/** A save's transcript, without the indentation that format 1 put after U+2028 and U+2029 as if they ended a line. */
export function asWritten(saved: readonly string[], match: MatchRunner | undefined): readonly string[] {
  if (match?.game.model.edition !== FORMAT_1) return saved;
  return saved.map((line, i) => (line === match.transcript[i] ? line : line.replace(/(?<=[\u2028\u2029]) {2}/g, "")));
}
