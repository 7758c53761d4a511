/** Tries each mutant against the scenarios that reach it, until one notices. */
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import type { Work } from "../common/work.js";
import { type Mutant, mutatedGame } from "./mutant.js";
import type { Trial } from "./trial.js";

/** Tells whether a scenario fails on the mutant. A mutant that does not load in `home` needs no scenario. */
export function* isCaught(mutant: Mutant, trials: Trial[], home?: CompiledGame): Work<boolean> {
  const mutatedGames = new Map<CompiledGame, CompiledGame | undefined>();
  const mutated = (game: CompiledGame): CompiledGame | undefined => {
    if (!mutatedGames.has(game)) mutatedGames.set(game, mutatedGame(game, mutant));
    return mutatedGames.get(game);
  };
  for (const [i, trial] of trials.entries()) {
    yield;
    if (!trial.reaches(mutant)) continue;
    const game = mutated(trial.game);
    if (game && !(yield* trial.failsOn(game))) continue;
    // Neighbouring mutants are mostly caught by the same scenario, so this one moves to the front.
    if (trial.bots.length === 0) trials.unshift(...trials.splice(i, 1));
    return true;
  }
  yield;
  return home !== undefined && !mutated(home);
}

/** `mutants` maps each to the game that it must load in, if any. `onVerdict` is called as soon as one is decided. */
export function* tryMutants(
  mutants: ReadonlyMap<Mutant, CompiledGame | undefined>,
  trials: readonly Trial[],
  onVerdict: (mutant: Mutant, isCaught: boolean) => void,
): Work {
  // Scenarios with bots are the slowest, so they come last.
  const order = trials.toSorted((a, b) => Math.sign(a.bots.length) - Math.sign(b.bots.length));
  for (const [mutant, home] of mutants) onVerdict(mutant, yield* isCaught(mutant, order, home));
}
