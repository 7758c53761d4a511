/**
 * Test-case reduction in the manner of delta debugging: leave out ever shorter runs of a game's steps, and keep each cut
 * after which the game still shows what it should. `simulate` shrinks a game that faults, and `mutate` one that exposes
 * a mutant. Their budgets count work and not time, so that every machine arrives at the same scenario.
 */
import type { Work } from "../common/work.js";

/** The shortest game so far. */
export interface Shrinkable {
  /** Its number of steps. */
  readonly length: number;
  readonly isOutOfBudget: boolean;
  /** Plays it without some steps. If that still shows what it should, this keeps the cut and returns true. */
  tryWithout(from: number, count: number): Work<boolean>;
}

export interface ShrinkOptions {
  /**
   * Runs up to this long are tried at every offset, and longer ones only end to end. In a game of two seats, for
   * example, one move cannot be left out alone, but a pair can.
   */
  readonly shortRun: number;
  /** Keeps the last step, and works backward from it. */
  readonly keepsLast?: boolean;
}

/** Makes one pass for each length of run. One cut can make another possible, so callers repeat it while it gains. */
export function* dropSteps(game: Shrinkable, { shortRun, keepsLast }: ShrinkOptions): Work {
  const halved = (count: number): number => Math.max(2, count >> 1);
  const longest = keepsLast ? halved(game.length) : game.length;
  for (let count = longest; count > 0; count = count > shortRun ? halved(count) : count - 1) {
    const stride = count > shortRun ? count : 1;
    let from = keepsLast ? game.length - 1 - count : 0;
    while (from >= 0 && (keepsLast || from < game.length)) {
      if (game.isOutOfBudget) return;
      const fits = !keepsLast || from + count < game.length;
      const isCut = fits && (yield* game.tryWithout(from, count));
      // Going forward, a cut brings new steps to the same offset.
      if (keepsLast) from -= stride;
      else if (!isCut) from += stride;
    }
  }
}
