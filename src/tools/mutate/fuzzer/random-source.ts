import { Random } from "../../../engine/runtime/random.js";

/** The fuzzer's own random choices, which are separate from the game's draws. */
export class RandomSource extends Random {
  hits(probability: number): boolean {
    return this.next() < probability;
  }

  /** From an empty list it returns undefined, although its type does not say so. */
  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  between(low: number, high: number): number {
    return low + this.below(high - low + 1);
  }

  /** Picks an index in proportion to its weight. It returns -1 if no weight is above 0. */
  weighted(weights: readonly number[]): number {
    let left = this.next() * weights.reduce((sum, weight) => sum + weight, 0);
    return weights.findIndex((weight) => {
      left -= weight;
      return left < 0;
    });
  }
}
