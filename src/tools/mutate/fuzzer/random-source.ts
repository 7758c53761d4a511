import { Random } from "../../../engine/runtime/random.js";

/** A search's own random choices, which follow from its seed alone. */
export class RandomSource extends Random {
  hits(probability: number): boolean {
    return this.next() < probability;
  }

  /** From an empty list it gives undefined, which its type does not say. */
  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  between(low: number, high: number): number {
    return low + this.below(high - low + 1);
  }

  /** An index, or -1 if no weight is above 0. */
  weighted(weights: readonly number[]): number {
    let left = this.next() * weights.reduce((sum, weight) => sum + weight, 0);
    return weights.findIndex((weight) => {
      left -= weight;
      return left < 0;
    });
  }
}
