/** The seeded generator. It is seedrandom's `tychei`, which seeds quickly and gives neighbouring seeds unrelated draws. */
import tychei, { type RandomState } from "seedrandom/lib/tychei.js";

export type { RandomState };

const KEEPS_STATE = { state: true } as const;
const UNSEEDED = tychei("", KEEPS_STATE).state();

export class Random {
  /** This is made only at the first draw after a state is set, as a search restores many states and draws from few. */
  private generator: ReturnType<typeof tychei> | undefined;
  private waiting = UNSEEDED;

  get state(): RandomState {
    return this.generator?.state() ?? this.waiting;
  }

  set state(state: RandomState) {
    this.waiting = state;
    this.generator = undefined;
  }

  seed(seed: string | number): this {
    this.generator = tychei(seed, KEEPS_STATE);
    return this;
  }

  /** Draws a number from 0 up to, but not including, 1. */
  next(): number {
    this.generator ??= tychei(0, { state: this.waiting });
    // This is what calling the generator gives, with one call fewer.
    return (this.generator.int32() >>> 0) / 2 ** 32;
  }

  /** Draws a whole number from 0 up to, but not including, `count`. */
  below(count: number): number {
    return Math.floor(this.next() * count);
  }
}
