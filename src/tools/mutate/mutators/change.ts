/**
 * What all the mutators share. Each file in this folder makes the changes for one part of the language, and `parts.ts`
 * walks a game's model and calls them.
 */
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

/** What is known about the place of a formula or an effect. */
export interface MutationContext {
  readonly game: CompiledGame;
  /** The part of the game that holds it, such as "action hire". */
  readonly part: string;
  /** The local names in scope, with the innermost first. */
  readonly locals: readonly Local[];
  /** The body of the rule that holds it. A mutant must not call that rule, since it would recurse. */
  readonly ruleBody?: Expression;
  /** In `sets`, there is no state to read. */
  readonly isStateless?: boolean;
  /** The nearest place around it that reports to a probe. See `Mutant.gates`. */
  readonly gate?: object;
  /** The one bot that runs it, if the rules themselves do not. */
  readonly bot?: string;
  /** Is called with each change that a mutator makes. */
  emit(change: Change, context: MutationContext): void;
}

/** A formula that could be written in another's place, and its text. */
export type Alternative = readonly [text: string, node: Expression];

/** At most this many other words, names or values are tried at each place. */
export const MOST_ALTERNATIVES = 5;

export function offerEdit(context: MutationContext, at: Place, was: string, now: string, ...edits: Edit[]): void {
  context.emit({ at, was, now, edits }, context);
}

export function offerSwap(context: MutationContext, at: Place, a: string, b: string, ...edits: Edit[]): void {
  offerEdit(context, at, `${a}, then ${b}`, `${b}, then ${a}`, ...edits);
}

export function without<Item>(items: readonly Item[], index: number): Item[] {
  return items.toSpliced(index, 1);
}

export function swapped<Item>(items: readonly Item[], i: number, j: number): Item[] {
  return items.with(i, items[j]).with(j, items[i]);
}

/** Lists the pairs of indexes to swap: all of them in a short list, and only neighbours in a long one. */
export function pairsIn({ length }: readonly unknown[]): Array<[number, number]> {
  const pairs: Array<[number, number]> = [];
  const reach = length > MOST_ALTERNATIVES ? 1 : length;
  for (let i = 0; i < length; i++) for (let j = i + 1; j < length && j <= i + reach; j++) pairs.push([i, j]);
  return pairs;
}
