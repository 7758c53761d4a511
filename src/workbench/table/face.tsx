/** What cards and cells have in common: a piece, a spoken name, and the state of their spot. */
import { type ButtonHTMLAttributes, createContext, type VNode } from "preact";
import { useContext } from "preact/hooks";
import type { Face } from "../../engine/play/table/table.js";
import { printable } from "../../engine/problems/words.js";
import type { Tap } from "../session/table/chooser.js";
import { paint } from "./paint.js";

export interface Spots {
  readonly open: ReadonlyMap<string, string>;
  readonly chosen: ReadonlySet<string>;
  readonly changed: ReadonlySet<string>;
  /** The colours of the pieces, in the order in which the viewer first saw them. `Piece` adds each new one. */
  readonly pieces: string[];
  readonly onTap: (tap: Tap) => void;
}

export const TableSpots = createContext<Spots>({
  open: new Map(),
  chosen: new Set(),
  changed: new Set(),
  pieces: [],
  onTap() {},
});

/** Each colour of piece has one of these signs on it, for those who cannot tell the colours apart. */
const SIGNS = [
  "M12 7a5 5 0 1 0 0 10a5 5 0 1 0 0-10",
  "M12 6l6 6-6 6-6-6z",
  "M12 6l6 10H6z",
  "M7 7l10 10M17 7L7 17",
  "M7.5 7.5h9v9h-9z",
  "M6 12h12",
  "M12 6v12M6 12h12",
  "M6 9h12M6 15h12",
];

export function Piece({ colour }: { colour: string }): VNode {
  const { pieces } = useContext(TableSpots);
  if (!pieces.includes(colour)) pieces.push(colour);
  return (
    <svg key={colour} class="piece" style={paint(colour)} viewBox="0 0 24 24" aria-hidden="true">
      <circle cx="12" cy="12" r="11.5" />
      <path d={SIGNS[pieces.indexOf(colour) % SIGNS.length]} />
    </svg>
  );
}

/** The attributes of a card's or a cell's button. `name` starts its accessible name. */
export function spotProps(
  spots: Spots,
  spot: string,
  name: string,
  face: Face,
): ButtonHTMLAttributes & Record<`data-${string}`, unknown> {
  const [actions, isChosen, isChanged] = [spots.open.get(spot), spots.chosen.has(spot), spots.changed.has(spot)];
  const { corner, text, icon, piece, colour, isMarked } = face;
  const colourName = !colour?.startsWith("#") && colour;
  // What is written on it comes first, and in the same order, so that speech input can name it.
  const written = [name, icon !== name && icon, corner, text];
  const words = [
    ...written,
    piece && `${piece} piece`,
    colourName,
    isMarked && "marked",
    isChanged && "changed",
    actions,
  ];
  return {
    "aria-label": printable(words.filter(Boolean).join(", ")),
    "aria-disabled": actions === undefined && !isChosen,
    "aria-pressed": isChosen || undefined,
    "data-changed": isChanged || undefined,
    "data-marked": isMarked || undefined,
    "data-painted": colour !== undefined || undefined,
    style: paint(colour),
    onClick: () => spots.onTap({ id: spot }),
  };
}
