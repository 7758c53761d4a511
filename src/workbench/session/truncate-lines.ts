import { counted, shorten } from "../../engine/problems/words.js";

const MOST_LINES = 100;
const MOST_CHARACTERS = 10_000;

/** A command may say 16 MB, and a page that laid all that out would freeze. */
export function truncateLines(lines: readonly string[]): string[] {
  const kept: string[] = [];
  let room = MOST_CHARACTERS;
  for (const line of lines) {
    if (kept.length === MOST_LINES || room <= 0) break;
    kept.push(shorten(line, MOST_CHARACTERS));
    room -= line.length;
  }
  const left = lines.length - kept.length;
  return left > 0 ? [...kept, `... and ${counted(left, "more line")}`] : kept;
}
