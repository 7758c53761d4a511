/** The small wrong changes that can be made to a game, and the game that each one gives. */

import type { Expression, ExpressionOf } from "../../engine/model/expression.js";
import { readValue, showValue } from "../../engine/model/values.js";
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { unlessInvalid } from "../../engine/problems/problems.js";
import { byCodePoint } from "../../engine/problems/words.js";
import type { Change } from "./mutators/change.js";
import { changesIn } from "./mutators/parts.js";
import { Rewriter } from "./rewrite.js";

/** A change to one place. Heirs and triggers have several nodes for a place, so it may have several `edits`. */
export interface Mutant extends Change {
  /** The same in every game that has this place as it is, whatever its mods and its `given`. */
  readonly id: string;
  /** What holds it: "action NAME", "rule KIND.NAME". */
  readonly part: string;
  /**
   * It can make a difference only once a probe has entered a site whose `expression` or `at` is one of these.
   * With none, it always can.
   */
  readonly gates?: readonly object[];
  /** Set if the rules themselves never run it: the bots that do. */
  readonly bots?: readonly string[];
}

/** The same for all changes to one thing. */
export function placeKey({ at, was }: Pick<Change, "at" | "was">): string {
  return `${at.source.file}:${at.start}:${was}\n`;
}

/** Gates and bots each limit where a change shows. If any node of its place has no such limit, the change has none. */
function widened<Limit>(limits: readonly Limit[] | undefined, limit: Limit | undefined): Limit[] | undefined {
  return limits && limit !== undefined ? [...limits, limit] : undefined;
}

const mutantsByGame = new WeakMap<CompiledGame, ReadonlyMap<string, Mutant>>();

function mutantsById(game: CompiledGame): ReadonlyMap<string, Mutant> {
  const known = mutantsByGame.get(game);
  if (known) return known;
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
  mutantsByGame.set(game, mutants);
  return mutants;
}

export function byPlace({ at: a }: Change, { at: b }: Change): number {
  return byCodePoint(a.source.file, b.source.file) || a.start - b.start;
}

/** In the order of their places. Of the game's bots, only those that are named are changed. */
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

/** The constants that are tried follow from a game's data, so a game with other data may lack this one. */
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

/** The same change as another game has it. There is none if a mod or a `given` has replaced its place. */
export function mutantIn(game: CompiledGame, mutant: Mutant): Mutant | undefined {
  const mutants = mutantsById(game);
  return mutants.get(mutant.id) ?? withSameConstant(mutants, mutant);
}

/**
 * A game with a change made, which may have come from that game with other mods or settings. Its state is laid out as
 * the game's is, so a snapshot of one can be restored in the other. `with` on the result loses the change.
 * There is none if the game lacks the place, or if the change makes `sets` fail, which any scenario would notice.
 */
export function mutatedGame(game: CompiledGame, mutant: Mutant): CompiledGame | undefined {
  const own = mutantIn(game, mutant);
  if (!own) return undefined;
  const rewriter = new Rewriter(game.model, own.edits);
  return unlessInvalid(() => game.rewritten((part) => rewriter.rewrite(part)));
}
