/** One small wrong change, and how it is put in the author's words. */
import type { Place } from "../../problems/place.js";
import type { Edit } from "./rewrite.js";

export interface Change {
  readonly at: Place;
  readonly was: string;
  /** It is empty if `was` is left out. */
  readonly now: string;
  readonly edits: readonly Edit[];
}
