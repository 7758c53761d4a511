/**
 * A game's `layout`, checked. Play never reads it, so `allNodes` leaves it out, and no tool or optimisation depends on it.
 */
import type { SourceText } from "../problems/source-text.js";
import type { Expression, Local } from "./expression.js";

export const FACE_MESSAGES = ["title", "corner", "text", "icon", "colour", "piece"] as const;

export const SHAPES = ["square", "hex"] as const;

export type FaceModel = Readonly<Partial<Record<(typeof FACE_MESSAGES)[number] | "marked", Expression>>>;

export interface PanelModel {
  readonly key: SourceText;
  readonly is: "text" | "cards" | "grid";
  /** The message, the list or the list of lists. */
  readonly content: Expression;
  /** The length of `cards`, which a seat may know of a secret list. */
  readonly count?: Expression;
  /** For each name that `for` gives, the list of the values that it takes. */
  readonly loops: readonly Expression[];
  /** The names that `for` gives, and then `card`, or `x`, `y` and `cell`. */
  readonly locals: readonly Local[];
  readonly test?: Expression;
  readonly title?: Expression;
  readonly face?: FaceModel;
  readonly click?: Expression;
  readonly shape: (typeof SHAPES)[number];
  readonly isPile: boolean;
  readonly isFolded: boolean;
}

export function formulasOfPanel({ loops, test, title, content, count, face = {}, click }: PanelModel): Expression[] {
  return [...loops, test, title, content, count, ...Object.values(face), click].filter((one) => one !== undefined);
}
