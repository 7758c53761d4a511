/**
 * Mutation testing: a mutant is the game with one small mistake in it, such as `<` for `<=`. A scenario that fails on a
 * mutant catches it. A mutant that no scenario catches is a survivor, and points to a rule that is not tested.
 */

import type { Expression, ExpressionOf } from "../../engine/model/expression.js";
import { readValue, showValue } from "../../engine/model/values.js";
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { memoize } from "../../engine/problems/memoize.js";
import { unlessInvalid } from "../../engine/problems/problems.js";
import { byCodePoint } from "../../engine/problems/words.js";
import type { Change } from "./mutators/change.js";
import { changesIn } from "./mutators/parts.js";
import { editedGame } from "./rewrite.js";

/**
 * A change to one place in the source. An inherited rule or a trigger has several nodes for one place, so there may be
 * several `edits`.
 */
export interface Mutant extends Change {
  /** It is the same in every game that has this place, whatever its mods and its `given`. */
  readonly id: string;
  /** The part of the game that holds it, such as "action hire" or "rule Mage.fee". */
  readonly part: string;
  /**
   * The mutated code runs only after a probe has entered a site whose `expression` or `at` is one of these. So a
   * scenario that enters none need not be run on the mutant. If this is undefined, any scenario may reach it.
   */
  readonly gates?: readonly object[];
  /** It is set if only bots run the mutated code, and lists those bots. */
  readonly bots?: readonly string[];
}

/** Returns a key that all the mutants of one place share. */
export function placeKey({ at, was }: Pick<Change, "at" | "was">): string {
  return `${at.source.file}:${at.start}:${was}\n`;
}

/** Gates and bots each limit where a mutant runs. If any node of its place has no such limit, the mutant has none. */
function widened<Limit>(limits: readonly Limit[] | undefined, limit: Limit | undefined): Limit[] | undefined {
  return limits && limit !== undefined ? [...limits, limit] : undefined;
}

const mutantsById = memoize((game: CompiledGame): ReadonlyMap<string, Mutant> => {
  const mutants = new Map<string, Mutant>();
  changesIn(game, ({ at, was, now, edits }, { part, gate, bot }) => {
    if (was === now) return;
    const id = placeKey({ at, was }) + now;
    const twin = mutants.get(id);
    mutants.set(id, {
      id,
      at,
      was,
      now,
      part: twin?.part ?? part,
      gates: widened(twin ? twin.gates : [], gate),
      bots: widened(twin ? twin.bots : [], bot),
      edits: [...(twin?.edits ?? []), ...edits],
    });
  });
  return mutants;
}, new WeakMap());

export function byPlace({ at: a }: Change, { at: b }: Change): number {
  return byCodePoint(a.source.file, b.source.file) || a.start - b.start;
}

/** Lists a game's mutants in the order of their places. Only the bots that are named are mutated. */
export function mutantsOf(game: CompiledGame, bots: ReadonlySet<string> = new Set()): Mutant[] {
  const mutants = [...mutantsById(game).values()];
  return mutants
    .map((mutant) => (mutant.bots ? { ...mutant, bots: mutant.bots.filter((bot) => bots.has(bot)) } : mutant))
    .filter((mutant) => mutant.bots?.length !== 0)
    .sort(byPlace);
}

function literalOf({ edits: [[, replacement]] }: Mutant): ExpressionOf<"literal"> | undefined {
  const node = replacement as Expression;
  return node.is === "literal" ? node : undefined;
}

/** The constants that are tried come from a game's data, so a game with other data may not list this mutant. */
function withSameConstant(mutants: ReadonlyMap<string, Mutant>, mutant: Mutant): Mutant | undefined {
  const wanted = literalOf(mutant);
  if (!wanted) return undefined;
  const place = placeKey(mutant);
  for (const other of mutants.values()) {
    const node = other.id.startsWith(place) ? literalOf(other) : undefined;
    const value = node && readValue(showValue(wanted.value, wanted.type), node.type);
    if (value === undefined) continue;
    return { ...other, id: mutant.id, now: mutant.now, edits: other.edits.map(([old]) => [old, { ...node, value }]) };
  }
  return undefined;
}

/** Finds the same mutant in another variant of the game. There is none if a mod or a `given` has replaced its place. */
export function mutantIn(game: CompiledGame, mutant: Mutant): Mutant | undefined {
  const mutants = mutantsById(game);
  return mutants.get(mutant.id) ?? withSameConstant(mutants, mutant);
}

/**
 * Applies a mutant to a game. The mutant may come from the same game with other mods or settings. The result has the
 * same state layout, so a snapshot of one can be restored in the other. Calling `with` on it loses the mutation.
 *
 * The result is undefined if the game lacks the place, or if the mutation makes `sets` fail.
 */
export function mutatedGame(game: CompiledGame, mutant: Mutant): CompiledGame | undefined {
  const own = mutantIn(game, mutant);
  return own && unlessInvalid(() => editedGame(game, own.edits));
}
