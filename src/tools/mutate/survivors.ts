/** Tries each mutant against the scenarios that reach it, until one notices. */
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { Pacer } from "../common/pacer.js";
import { finish } from "../common/work.js";
import { type Mutant, mutatedGame } from "./mutant.js";
import type { Trial } from "./trial.js";

export interface Tried {
  readonly caught: number;
  readonly survivors: readonly Mutant[];
}

/** `mutants` has each with a game that it is of. Those that were not tried to the end are in neither count. */
export async function findSurvivors(
  mutants: ReadonlyMap<Mutant, CompiledGame>,
  trials: readonly Trial[],
  { signal, onProgress }: { signal?: AbortSignal; onProgress?: (done: number, total: number) => void },
): Promise<Tried> {
  const pacer = new Pacer(signal);
  const survivors: Mutant[] = [];
  let caught = 0;
  // Neighbours are mostly caught by the same scenario, so the last to catch one goes first.
  // Those with bots are the slowest, and stay last.
  const order = trials.toSorted((a, b) => Math.sign(a.bots.length) - Math.sign(b.bots.length));
  for (const [mutant, home] of mutants) {
    const changedGames = new Map<CompiledGame, CompiledGame | undefined>();
    const changed = (game: CompiledGame): CompiledGame | undefined => {
      if (!changedGames.has(game)) changedGames.set(game, mutatedGame(game, mutant));
      return changedGames.get(game);
    };
    let isCaught = false;
    for (let i = 0; i <= order.length && !isCaught; i++) {
      if (pacer.isDue) await pacer.pause();
      if (pacer.mustStop) return { caught, survivors };
      const trial = order.at(i);
      if (!trial) isCaught = !changed(home);
      else if (trial.reaches(mutant)) {
        const game = changed(trial.game);
        const fails = !game || (await finish(trial.failsOn(game), pacer));
        if (fails === undefined) return { caught, survivors };
        isCaught = fails;
        if (isCaught && trial.bots.length === 0) order.unshift(...order.splice(i, 1));
      }
    }
    if (isCaught) caught++;
    else survivors.push(mutant);
    onProgress?.(caught + survivors.length, mutants.size);
  }
  return { caught, survivors };
}
