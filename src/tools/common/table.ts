import { type Palette, widthOf } from "../../engine/problems/show.js";
import { printable, shorten } from "../../engine/problems/words.js";

/** Lays out rows under a bold head. The columns in `left` hold words. The others hold figures, and line up on the right. */
export function table(
  colours: Palette,
  head: readonly string[],
  body: ReadonlyArray<readonly string[]>,
  left: readonly number[] = [0],
): string {
  const rows = [head, ...body].map((row) => row.map((cell) => printable(shorten(cell)).replace(/\s/g, " ")));
  const widths = head.map((_, i) => Math.max(...rows.map((row) => widthOf(row[i] ?? ""))));
  const [top, ...lines] = rows.map((row) => {
    const cells = row.map((cell, i) => {
      const padding = " ".repeat(widths[i] - widthOf(cell));
      return left.includes(i) ? cell + padding : padding + cell;
    });
    return cells.join("  ").trimEnd();
  });
  return [colours.bold(top), ...lines].join("\n");
}
