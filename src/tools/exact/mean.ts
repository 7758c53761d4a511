/**
 * A weighted mean over the states in which games stop. It also judges whether the unexplored games could still move it.
 * They are unlikely, but may be worth a great deal: think of a pot that doubles with each coin that comes up heads.
 */

/** Odds are called exact only when a smaller share of the games than this is unresolved. */
export const TOLERANCE = 1e-9;
/** A figure is settled when it is unlikely to be off by more than this. */
const PRECISION = 1e-6;
/** The unexplored games are taken to be worth up to this many times what they seem to be worth. */
const MARGIN = 100;

/** `uncertainty` is what the unexplored games seem to add to a figure. */
export function isSettled(uncertainty: number): boolean {
  return MARGIN * uncertainty <= PRECISION;
}

/** Each value that a figure can have, from the lowest, with its chance. */
export type Distribution = ReadonlyArray<readonly [value: number, chance: number]>;

export class Mean {
  private readonly weights = new Map<number, number>();
  private sum = 0;
  private weight = 0;
  private largest = 0;
  /** What the states that were found last add to the mean, without their signs. */
  private latest = 0;

  get value(): number | null {
    return this.weight > 0 ? this.sum / this.weight : null;
  }

  get distribution(): Distribution {
    const pairs = [...this.weights].map(([value, weight]) => [value, weight / this.weight] as const);
    return pairs.sort(([a], [b]) => a - b);
  }

  add(value: number, weight: number, isLatest: boolean): void {
    this.weights.set(value, (this.weights.get(value) ?? 0) + weight);
    this.sum += value * weight;
    this.weight += weight;
    this.largest = Math.max(this.largest, Math.abs(value));
    if (isLatest) this.latest += Math.abs(value) * weight;
  }

  /** It is settled if even the largest value so far would hardly move it, or if the states found last hardly did. */
  isSettled(unresolved: number): boolean {
    return isSettled(unresolved) && (isSettled(unresolved * this.largest) || isSettled(this.latest));
  }
}
