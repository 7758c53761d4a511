/** A *spot* is a place on the table: a card, a cell, a line of text, or a pile's count. The page and its worker name it alike. */
import type { Cell, Panel } from "../../../engine/play/table/table.js";

export function spotOf(panel: Panel, key: string | number): string {
  return `${panel.key}/${key}`;
}

export function spotOfCell(panel: Panel, { x, y }: Cell): string {
  return spotOf(panel, `${x},${y}`);
}

/** What each spot of a panel shows. A pile's count is at the panel's own key. */
function contentsOf(panel: Panel): Array<[spot: string, content: string]> {
  switch (panel.is) {
    case "text":
      return panel.text.split("\n").map((line, i) => [spotOf(panel, i), line]);
    case "grid":
      return panel.columns
        .flat()
        .map((cell) => [spotOfCell(panel, cell), `${cell.face.piece}${cell.face.icon}${cell.face.title}`]);
    case "cards":
      return [
        [panel.key, `${panel.title} ${panel.isPile && panel.count}`],
        ...panel.cards.map(({ key, face }): [string, string] => [spotOf(panel, key), JSON.stringify(face)]),
      ];
    case "fault":
      return [];
  }
}

/** The spots that show something else than they did. */
export function changedSpots(now: readonly Panel[], before: readonly Panel[]): string[] {
  const old = new Map(before.flatMap(contentsOf));
  return now.flatMap((panel) => {
    const earlier = before.find(({ key }) => key === panel.key);
    const [lines, oldLines] = [panel, earlier].map((one) => (one?.is === "text" ? one.text.split("\n") : []));
    // When a text gains or loses a line, the lines that only moved are not marked.
    const hasMoved = (line: string): boolean => lines.length !== oldLines.length && oldLines.includes(line);
    return contentsOf(panel).flatMap(([spot, content]) =>
      old.get(spot) === content || hasMoved(content) ? [] : [spot],
    );
  });
}
