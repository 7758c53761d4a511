/** What a game says, as the lines of a transcript. */
import { printable } from "../problems/words.js";
import type { Said } from "../runtime/machine.js";
import type { CompiledGame } from "./compiled-game.js";

/** Most lines are already as they should be. */
const PLAIN_LINE = /^[ -~]*[!-~]$/;

/**
 * Splits a message into a transcript's lines. Those have control characters spelled out, no trailing space, and accents
 * composed (NFC).
 */
export function toLines(text: string, mark = ""): string[] {
  if (mark === "" && PLAIN_LINE.test(text)) return [text];
  const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
  return lines.map((line) => printable((mark + line).trimEnd()).normalize("NFC"));
}

/** Every seat's lines, with a mark such as `[to Ann]` on those that are not for everyone. */
export function transcriptLines({ seatNames }: CompiledGame, said: readonly Said[]): string[] {
  return said.flatMap(({ text, to }) =>
    toLines(text, to && `[to ${to.map((seat) => seatNames[seat]).join(", ") || "none"}] `),
  );
}

/** The lines that a seat hears of some messages. With no seat, that is all of them. */
export function linesHeard(said: readonly Said[], seat: number | undefined): string[] {
  return said.flatMap(({ text, to }) => (to && seat !== undefined && !to.includes(seat) ? [] : toLines(text)));
}
