/**
 * Test-case reduction in the manner of delta debugging: leave out ever shorter runs of a game's steps, and keep each cut
 * after which the game still shows what it should. `simulate` shrinks a game that faults, and `mutate` one that exposes
 * a mutant. Their budgets count work and not time, so that every machine arrives at the same scenario.
 */
import type { Work } from "../common/work.js";

/** The shortest game so far. */
export interface Shrinkable {
  /** The number of its steps that may be left out. */
  readonly length: number;
  readonly isOutOfBudget: boolean;
  /** Plays it without some steps. If that still shows what it should, this keeps the cut and returns true. */
  tryWithout(from: number, count: number): Work<boolean>;
}

/**
 * Makes one pass for each length of run. One cut can make another possible, so callers repeat it while it gains.
 *
 * Runs up to `shortRun` long are tried at every offset, and longer ones only end to end. In a game of two seats, for
 * example, one move cannot be left out alone, but a pair can.
 */
export function* dropSteps(game: Shrinkable, shortRun: number): Work {
  for (let count = game.length; count > 0; count = count > shortRun ? Math.max(2, count >> 1) : count - 1) {
    for (let from = 0; from < game.length && !game.isOutOfBudget; ) {
      // A cut brings new steps to the same offset.
      if (!(yield* game.tryWithout(from, count))) from += count > shortRun ? count : 1;
    }
  }
}
