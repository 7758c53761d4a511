/** The seeded generator. It is seedrandom's `tychei`, which seeds quickly and gives neighbouring seeds unrelated draws. */
import tychei, { type RandomState } from "seedrandom/lib/tychei.js";

export type { RandomState };

const KEEPS_STATE = { state: true } as const;
const UNSEEDED = tychei("", KEEPS_STATE).state();

export class Random {
  /**
   * The generator's two functions, which are quicker to call from here. After a state is set, a generator is made only
   * at the first draw, as a search restores many states and draws from few.
   */
  private draw: (() => number) | undefined;
  private readState: (() => RandomState) | undefined;
  private waiting = UNSEEDED;

  get state(): RandomState {
    return this.readState?.() ?? this.waiting;
  }

  set state(state: RandomState) {
    this.waiting = state;
    this.draw = this.readState = undefined;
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

  private use({ int32, state }: ReturnType<typeof tychei>): () => number {
    this.draw = int32;
    this.readState = state;
    return int32;
  }
}
