import tychei from "seedrandom/lib/tychei.js";
import type { Place } from "../problems/place.js";

/** A forced result of a random call, as a scenario wrote it. */
export type Roll = Place & ({ readonly text: string } | { readonly items: readonly Roll[] });

/** The generator's four words. */
export type DiceState = Readonly<Record<"a" | "b" | "c" | "d", number>>;

export interface Generator {
  (): number;
  state(): DiceState;
}

/** A seeded generator, and the forced results that come before it. */
export class Dice {
  /** The next is the last. */
  rolls: Roll[] = [];
  private generator: Generator | undefined;

  constructor(private seed: string) {}

  /** Seeding takes longer than a move, so it waits for the first draw. */
  reseed(seed: string): void {
    this.seed = seed;
    this.generator = undefined;
  }

  seeded(): Generator {
    this.generator ??= tychei(this.seed, { state: true });
    return this.generator;
  }

  /** From 0 up to, but not including, 1. */
  next(): number {
    return this.seeded()();
  }

  /** From 0 up to, but not including, `count`. */
  below(count: number): number {
    return Math.floor(this.next() * count);
  }

  /** Nothing, until the first draw. */
  save(): DiceState | undefined {
    return this.generator?.state();
  }

  restore(state: DiceState | undefined): void {
    this.generator = state && tychei("", { state });
  }
}
