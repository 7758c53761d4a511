/** One small wrong change, and what is known of the place where it is made. */
import type { Expression, Local } from "../../../engine/model/expression.js";
import type { CompiledGame } from "../../../engine/play/compiled-game.js";
import type { Place } from "../../../engine/problems/place.js";
import type { Edit } from "../rewrite.js";

export interface Change {
  readonly at: Place;
  readonly was: string;
  /** It is empty if `was` is left out. */
  readonly now: string;
  readonly edits: readonly Edit[];
}

/** What stands around a formula or an effect. */
export interface Surroundings {
  readonly game: CompiledGame;
  /** "action NAME" */
  readonly part: string;
  /** The innermost come first. */
  readonly locals: readonly Local[];
  /** The whole formula of the rule that holds it, which it must not come to call. */
  readonly holder?: Expression;
  /** In `sets`, there is no state to read. */
  readonly isStateless?: boolean;
  /** See `Mutant.gates`. */
  readonly gate?: object;
  /** The one bot that runs it, if the rules themselves do not. */
  readonly bot?: string;
  found(change: Change, where: Surroundings): void;
}

/** A formula that could be written in another's place, and its text. */
export type Alternative = readonly [text: string, node: Expression];

/** Of words, names or values that could be mixed up, only so many are tried at each place. */
export const MOST_ALTERNATIVES = 5;

export function offerSwap(where: Surroundings, at: Place, a: string, b: string, edits: readonly Edit[]): void {
  where.found({ at, was: `${a}, then ${b}`, now: `${b}, then ${a}`, edits }, where);
}

export function without<Item>(items: readonly Item[], index: number): Item[] {
  return items.toSpliced(index, 1);
}

export function swapped<Item>(items: readonly Item[], i: number, j: number): Item[] {
  return items.with(i, items[j]).with(j, items[i]);
}

/** The pairs of indexes to swap: all in a short list, and neighbours in a long one. */
export function pairsIn({ length }: readonly unknown[]): Array<[number, number]> {
  const pairs: Array<[number, number]> = [];
  const reach = length > MOST_ALTERNATIVES ? 1 : length;
  for (let i = 0; i < length; i++) for (let j = i + 1; j < length && j <= i + reach; j++) pairs.push([i, j]);
  return pairs;
}
