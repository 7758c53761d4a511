/** What a game says, as the lines of a transcript. */
import { printable } from "../problems/words.js";
import type { Said } from "../runtime/machine.js";
import type { CompiledGame } from "./compiled-game.js";

/** Most lines are already as they should be. */
const PLAIN_LINE = /^[ -~]*[!-~]$/;

/** A transcript's lines have no control characters or trailing space, and one spelling of each accent. */
export function toLines(text: string, mark = ""): string[] {
  if (mark === "" && PLAIN_LINE.test(text)) return [text];
  const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
  return lines.map((line) => printable((mark + line).trimEnd()).normalize("NFC"));
}

/** Every line, with a mark on those that are not for everyone. */
export function transcriptLines({ seatNames }: CompiledGame, said: readonly Said[]): string[] {
  return said.flatMap(({ text, to }) =>
    toLines(text, to && `[to ${to.map((seat) => seatNames[seat]).join(", ") || "none"}] `),
  );
}
