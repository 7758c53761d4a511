import type { Pacer } from "./pacer.js";

/** A long calculation, which yields now and then so that it can be stopped. */
export type Work<Result = void> = Generator<void, Result, void>;

/** A few milliseconds of arithmetic. */
const STEPS_BETWEEN_YIELDS = 100_000;

export class Meter {
  /** All the steps that have been counted. */
  total = 0;
  private steps = 0;

  /** Counts some steps, and tells whether it is time to yield. */
  isDue(steps: number): boolean {
    this.total += steps;
    this.steps += steps;
    if (this.steps < STEPS_BETWEEN_YIELDS) return false;
    this.steps = 0;
    return true;
  }
}

/** Gives nothing if it is stopped first. */
export async function finish<Result>(
  work: Work<Result>,
  pacer: Pacer,
  onPause?: () => void,
): Promise<Result | undefined> {
  while (!pacer.mustStop) {
    const step = work.next();
    if (step.done) return step.value;
    if (!pacer.isDue) continue;
    onPause?.();
    await pacer.pause();
  }
  return undefined;
}
