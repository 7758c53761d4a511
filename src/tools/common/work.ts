/**
 * All long work is written in one way: as a generator that yields every few milliseconds. It knows nothing of clocks or
 * signals. Whoever starts it hands it to a `Pacer`, which decides at each yield whether to go on, pause or stop.
 *
 * A hot loop cannot afford to yield at every turn, so it counts its steps and yields when they reach
 * `STEPS_BETWEEN_YIELDS`. Loops that play a game read the count from `engine.effort`, and others keep it in a `Meter`.
 */

/** Work that is stopped returns nothing, so it keeps any partial result where its caller can read it. */
export type Work<Result = void> = Generator<void, Result, void>;

/** This many steps are about a hundredth of a second of play. */
export const STEPS_BETWEEN_YIELDS = 200_000;

export class Meter {
  /** All the steps that have been counted. */
  total = 0;
  private sinceYield = 0;

  /** Counts some steps, and tells whether it is time to yield. */
  isDue(steps: number): boolean {
    this.total += steps;
    this.sinceYield += steps;
    if (this.sinceYield < STEPS_BETWEEN_YIELDS) return false;
    this.sinceYield = 0;
    return true;
  }
}
