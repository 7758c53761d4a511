/** Keeps the differences between a game and one with a mod, seed by seed. */

import type { Plan } from "../plan.js";
import { ClusterCounter } from "../statistics/clusters.js";
import type { ComparisonTally, Paired } from "../statistics/tally.js";
import type { GameCounter } from "./counter.js";

/** An ending that one variant lacks never happens there, but a figure that it lacks is not 0. */
const NEEDS_BOTH = /^(metric|score) /;

export class Comparison {
  private pairs = 0;
  private paired = new Map<string, Paired>();
  private readonly clusters: ClusterCounter | undefined;

  constructor(
    private readonly without: GameCounter,
    private readonly withMod: GameCounter,
    plan: Plan,
  ) {
    this.clusters = ClusterCounter.for(plan);
  }

  /** Counts the game of this number. Both variants must have just played it. */
  count(number: number): void {
    if (this.without.hasFaulted || this.withMod.hasFaulted) return;
    const [without, withMod] = [this.without.figures(), this.withMod.figures()];
    this.pairs++;
    for (const [name, a] of without) {
      const b = withMod.get(name);
      if (b !== undefined || !NEEDS_BOTH.test(name)) this.add(name, a, b ?? 0);
    }
    for (const [name, b] of withMod) if (!without.has(name) && !NEEDS_BOTH.test(name)) this.add(name, 0, b);
    const names = this.paired.keys();
    this.clusters?.count(
      number,
      Array.from(names, (name) => [name, (withMod.get(name) ?? 0) - (without.get(name) ?? 0)]),
    );
  }

  take(): ComparisonTally {
    const { pairs, paired } = this;
    this.pairs = 0;
    this.paired = new Map();
    return { pairs, paired, clusters: this.clusters?.take() };
  }

  private add(name: string, a: number, b: number): void {
    const [sumA, sumB, squares] = this.paired.get(name) ?? [0, 0, 0];
    this.paired.set(name, [sumA + a, sumB + b, squares + (b - a) ** 2]);
  }
}
