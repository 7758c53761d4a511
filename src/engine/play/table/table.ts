/**
 * What lies on the table for one seat, as a game's `layout` gives it. It is plain data, so a worker can send it to the
 * page. It holds nothing that the seat cannot see. No text in it has a copy's number, though a key or a value may.
 */
import type { Plain } from "../../model/values.js";
import type { Position } from "../../problems/place.js";
import type { PlainMove } from "../moves.js";

/** What a card or a cell shows. A part that is empty is left out. */
export interface Face {
  readonly title?: string;
  readonly corner?: string;
  /** This may have several lines. */
  readonly text?: string;
  readonly icon?: string;
  /** The colour of the card or the cell: a CSS name or `#rrggbb`, in lower case. */
  readonly colour?: string;
  /** The colour of a disc that lies on it, in the same form. */
  readonly piece?: string;
  readonly isMarked?: boolean;
}

export interface Card {
  /** It is unique in its panel. A card keeps it from move to move, and from panel to panel. A back's is its position. */
  readonly key: string;
  /** A back has an empty face, and stands for nothing. */
  readonly isBack: boolean;
  readonly face: Face;
  /** The value as a `PlainMove` has it, such as `Pedlar#5`, and the `cardType` of its type. */
  readonly standsFor?: { readonly value: Plain; readonly type: string };
}

export interface Cell {
  /** These count from 0, and y = 0 is at the bottom. */
  readonly x: number;
  readonly y: number;
  readonly face: Face;
  /** The move that `click` reads as, if it reads as one. The move may not be legal. */
  readonly click?: PlainMove;
}

export type PanelContent =
  | { readonly is: "text"; readonly text: string }
  /** Of a pile, `cards` has only the top card, which is the list's last. `count` is the length of the whole list. */
  | { readonly is: "cards"; readonly cards: readonly Card[]; readonly count: number; readonly isPile: boolean }
  /** The cells are `columns[x][y]`. Columns may differ in length. */
  | { readonly is: "grid"; readonly columns: ReadonlyArray<readonly Cell[]>; readonly shape: "square" | "hex" }
  /** A formula of this panel failed. */
  | { readonly is: "fault"; readonly message: string; readonly at?: Position };

export type Panel = PanelContent & {
  /** It is unique on the table, and stays the same from move to move. */
  readonly key: string;
  /** The panel's name in `layout`, which all the panels of one `for` share. */
  readonly name: string;
  readonly title?: string;
  /** Whether it starts closed. */
  readonly isFolded: boolean;
};
