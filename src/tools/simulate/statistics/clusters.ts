/**
 * With `--rotate`, the games of one seed share their luck, so they tell less than as many separate games would.
 * This measures by how much, figure by figure: the design effect of a cluster sample.
 */
import { gamesPerSeed, type Plan } from "../plan.js";

/**
 * For one figure, these are the sums of its values, of their squares, of the square of each seed's total, and of each
 * seed's total times its number of games.
 */
type Sums = [sum: number, squares: number, totalSquares: number, weighted: number];

export interface ClusterTally {
  readonly gamesPerSeed: number;
  games: number;
  seeds: number;
  /** The sum of the squares of the number of games in each seed. A fault or a stop may leave a seed short of games. */
  sizeSquares: number;
  readonly figures: Map<string, Sums>;
}

function noSeeds(gamesPerSeed: number): ClusterTally {
  return { gamesPerSeed, games: 0, seeds: 0, sizeSquares: 0, figures: new Map() };
}

export class ClusterCounter {
  /** The seed that is being counted, how many games it has had, and each figure's total over those games. */
  private seed = 0;
  private size = 0;
  private readonly totals = new Map<Sums, number>();

  private constructor(private tally: ClusterTally) {}

  /** Returns no counter if each game has a seed of its own. */
  static for(plan: Plan): ClusterCounter | undefined {
    const size = gamesPerSeed(plan);
    return size > 1 ? new ClusterCounter(noSeeds(size)) : undefined;
  }

  /** Counts the game of this number. A figure that is absent is 0. */
  count(number: number, values: Iterable<readonly [name: string, value: number]>): void {
    const { figures, gamesPerSeed } = this.tally;
    const seed = Math.ceil(number / gamesPerSeed);
    if (seed !== this.seed) this.closeSeed();
    this.seed = seed;
    this.size++;
    for (const [name, value] of values) {
      let sums = figures.get(name);
      if (!sums) {
        sums = [0, 0, 0, 0];
        figures.set(name, sums);
      }
      sums[0] += value;
      sums[1] += value ** 2;
      this.totals.set(sums, (this.totals.get(sums) ?? 0) + value);
    }
  }

  take(): ClusterTally {
    this.closeSeed();
    const { tally } = this;
    this.tally = noSeeds(tally.gamesPerSeed);
    return tally;
  }

  private closeSeed(): void {
    const { size, totals, tally } = this;
    if (size === 0) return;
    tally.games += size;
    tally.seeds++;
    tally.sizeSquares += size ** 2;
    for (const [sums, total] of totals) {
      sums[2] += total ** 2;
      sums[3] += total * size;
    }
    totals.clear();
    this.size = 0;
  }
}

/** Fewer seeds than this say too little of how alike their games are. */
const FEWEST_SEEDS = 10;

/**
 * Returns how many of these games tell as much about a figure as one independent game would. That is 1 if the games of
 * a seed are unrelated, and `gamesPerSeed` if they all come out alike.
 */
export function designEffect(tally: ClusterTally | undefined, name: string): number {
  if (!tally) return 1;
  const { gamesPerSeed, games, seeds, sizeSquares, figures } = tally;
  const [sum, squares, totalSquares, weighted] = figures.get(name) ?? [0, 0, 0, 0];
  const mean = sum / games;
  const byGame = squares - sum * mean;
  if (seeds < FEWEST_SEEDS || byGame <= squares * 1e-12) return gamesPerSeed;
  const bySeed = totalSquares - 2 * mean * weighted + mean ** 2 * sizeSquares;
  const effect = bySeed / (1 - 1 / seeds) / (byGame / (1 - 1 / games));
  return Math.min(gamesPerSeed, Math.max(1, effect));
}
