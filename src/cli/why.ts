/** Lays out the explanation of a move for a terminal, as `run --why` and `:why` show it. */

import { reasonLines } from "../engine/play/explain/reason-lines.js";
import type { Reason } from "../engine/play/explain/tracer.js";
import type { Palette } from "../engine/problems/show.js";
import { fileName, printable } from "../engine/problems/words.js";

const SCREEN = 40;

/** Each line starts with where its rule is written. Folders are left out unless two files need them. */
export function showReasons(reasons: readonly Reason[], palette: Palette, width = Infinity): string[] {
  const { lines, isShortened } = reasonLines(reasons, SCREEN);
  if (isShortened) lines.push({ level: 0, text: "(shortened; run --why --json has it all)" });
  const files = new Set(lines.flatMap(({ reason }) => reason?.file ?? []));
  const short = new Set([...files].map(fileName)).size === files.size ? fileName : String;
  const places = lines.map(({ reason }) => (reason ? printable(`${short(reason.file)}:${reason.line}`) : ""));
  const margin = Math.max(0, ...places.map((place) => place.length));
  return lines.flatMap(({ reason, level, text }, i) => {
    const paint = reason?.type === "change" ? palette.yellow : reason?.type === "draw" ? palette.cyan : String;
    return wrapped(printable(text).replaceAll("\n", "\\n"), Math.max(30, width - margin - 2 * level - 9)).map(
      (part, n) => {
        const gutter = palette.dim(`  ${(n === 0 ? places[i] : "").padEnd(margin)} |`);
        return `${gutter} ${"  ".repeat(n === 0 ? level : level + 2)}${paint(part)}`;
      },
    );
  });
}

/** Breaks a text at spaces, and before its values if it must break at all. */
function wrapped(text: string, width: number): string[] {
  if (text.length <= width) return [text];
  const values = text.indexOf(", where ");
  const at = values > 0 && values < width ? values + 1 : text.lastIndexOf(" ", width);
  return at > 0 ? [text.slice(0, at), ...wrapped(text.slice(at + 1), width)] : [text];
}
