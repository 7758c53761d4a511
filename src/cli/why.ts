/** Lays out the explanation of a move for a terminal, as `run --why` and `:why` show it. */

import { reasonLines } from "../engine/play/explain/reason-lines.js";
import type { Reason } from "../engine/play/explain/tracer.js";
import type { Palette } from "../engine/problems/show.js";
import { fileName, printable } from "../engine/problems/words.js";
import { wrapped } from "../tools/common/wrap.js";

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
    const parts = partsOf(printable(text).replaceAll("\n", "\\n"), Math.max(30, width - margin - 2 * level - 9));
    return parts.map((part, n) => {
      const gutter = palette.dim(`  ${(n === 0 ? places[i] : "").padEnd(margin)} |`);
      return `${gutter} ${"  ".repeat(n === 0 ? level : level + 2)}${paint(part)}`;
    });
  });
}

/** If a reason does not fit on one line, its values start a new one. */
function partsOf(text: string, width: number): string[] {
  return text.length <= width ? [text] : text.split(/(?<=,) (?=where )/).flatMap((part) => wrapped(part, width));
}
