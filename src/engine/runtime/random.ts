/** The seeded generator. It is seedrandom's `tychei`, which seeds quickly and gives neighbouring seeds unrelated draws. */
import tychei, { type RandomState } from "seedrandom/lib/tychei.js";

export type { RandomState };

const KEEPS_STATE = { state: true } as const;
const UNSEEDED = tychei("", KEEPS_STATE).state();

export class Random {
  /** This is made only at the first draw after a state is set, as a search restores many states and draws from few. */
  private generator: ReturnType<typeof tychei> | undefined;
  /** The generator's `int32`, which is quicker to call from here. */
  private draw: (() => number) | undefined;
  private waiting = UNSEEDED;

  get state(): RandomState {
    return this.generator?.state() ?? this.waiting;
  }

  set state(state: RandomState) {
    this.waiting = state;
    this.generator = this.draw = undefined;
  }

  seed(seed: string | number): this {
    this.use(tychei(seed, KEEPS_STATE));
    return this;
  }

  /** Draws a number from 0 up to, but not including, 1. */
  next(): number {
    const draw = this.draw ?? this.use(tychei(0, { state: this.waiting }));
    return (draw() >>> 0) / 2 ** 32;
  }

  /** Draws a whole number from 0 up to, but not including, `count`. */
  below(count: number): number {
    return Math.floor(this.next() * count);
  }

  private use(generator: ReturnType<typeof tychei>): () => number {
    this.generator = generator;
    this.draw = generator.int32;
    return this.draw;
  }
}
