/**
 * A board of squares or hexagons. It is one stop for Tab, and the arrow keys move within it. Hexagons make a rhombus, in
 * which each row lies half a cell to the right of the row below.
 */
import type { VNode } from "preact";
import { useContext, useRef, useState } from "preact/hooks";
import type { Cell, Panel } from "../../engine/play/table/table.js";
import { printable } from "../../engine/problems/words.js";
import { spotOfCell } from "../session/table/spots.js";
import { Piece, spotProps, TableSpots } from "./face.js";
import { paint } from "./paint.js";

const STEPS: Record<string, readonly [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

export function Grid({ panel }: { panel: Panel & { is: "grid" } }): VNode {
  const spots = useContext(TableSpots);
  const [focused, setFocused] = useState<Cell>();
  const { columns, shape } = panel;
  const [width, height] = [columns.length, Math.max(0, ...columns.map(({ length }) => length))];
  const cells = columns.flat().sort((a, b) => b.y - a.y || a.x - b.x);
  const open = cells.filter((cell) => spots.open.has(spotOfCell(panel, cell)));
  const tabStop = (focused && columns[focused.x]?.[focused.y]) ?? open[0] ?? cells[0];
  // Where nearly every free cell can be chosen, a dot on each would tell nothing.
  const showsOpen = open.length < cells.filter(({ face }) => !face.piece && !face.icon).length * 0.7;
  // Where all the cells of a column are one move, pieces are dropped in, so the cells are drawn as holes in a frame.
  const hasHoles = useRef(false);
  const isOneMove = (column: readonly Cell[]): boolean =>
    new Set(column.map(({ click }) => JSON.stringify(click))).size === 1;
  if (cells.some(({ click }) => click))
    hasHoles.current =
      shape === "square" &&
      height > 1 &&
      columns.every(isOneMove) &&
      new Set(cells.map(({ face }) => face.colour)).size === 1 &&
      cells.every(({ face }) => !face.title);
  // A hexagon spans 2 columns and 4 rows of the CSS grid, and shares its last row with the hexagons below it.
  const [across, down] = shape === "hex" ? [2 * width + height - 1, 3 * height + 1] : [width, height];
  const [cellsWide, cellsHigh] = shape === "hex" ? [across / 2, down / Math.sqrt(12)] : [width, height];
  const areaOf = ({ x, y }: Cell): string =>
    shape === "hex" ? `${3 * (height - 1 - y) + 1} / ${2 * x + y + 1} / span 4 / span 2` : `${height - y} / ${x + 1}`;
  const moveFocus = (event: KeyboardEvent, { x, y }: Cell): void => {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const next = (event.target as HTMLElement).parentElement?.children[
      cells.indexOf(columns[x + step[0]]?.[y + step[1]])
    ];
    if (next instanceof HTMLElement) next.focus();
  };
  const sizes = { "--across": across, "--down": down, "--wide": cellsWide, "--high": cellsHigh };
  return (
    <div
      class={["grid", shape, showsOpen && "shows-open", hasHoles.current && "holes"].filter(Boolean).join(" ")}
      style={{ ...sizes, ...(hasHoles.current && paint(cells[0]?.face.colour)) }}
    >
      {cells.map((cell) => {
        const { x, y, face } = cell;
        const props = spotProps(spots, spotOfCell(panel, cell), face.title ?? `${x + 1}, ${y + 1}`, face);
        return (
          <button
            key={`${x} ${y}`}
            type="button"
            class="cell"
            tabIndex={cell === tabStop ? 0 : -1}
            {...props}
            style={{ ...(props.style as object), gridArea: areaOf(cell) }}
            onFocus={() => setFocused(cell)}
            onKeyDown={(event) => moveFocus(event, cell)}
          >
            {face.piece && <Piece colour={face.piece} />}
            {face.icon ? (
              <span class="cell-icon">{printable(face.icon)}</span>
            ) : (
              !face.piece && face.title && <span class="cell-title">{printable(face.title)}</span>
            )}
            {face.corner && <small class="cell-corner"> {printable(face.corner)}</small>}
            {face.text && <small> {printable(face.text)}</small>}
          </button>
        );
      })}
    </div>
  );
}
