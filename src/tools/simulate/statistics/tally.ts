/**
 * The counts that a run of games adds up to. Batches are merged in the order of their games, so the number of workers
 * changes no figure.
 */
import { distinct, type Problem } from "../../../engine/problems/problem.js";
import { byChoiceKey, type ChoiceTally, MOST_VALUES } from "../play/choices.js";
import type { TrackTally } from "../play/tracks.js";
import type { ClusterTally } from "./clusters.js";
import type { FairnessTally } from "./fairness.js";
import { mergeSummaries, type Summary } from "./summary.js";

/** A game that faulted, after how many commands, and with which row banned. */
export interface Faulted {
  readonly game: number;
  readonly commands: number;
  readonly banned?: number;
}

/** What is counted as each game ends. */
export interface Counts {
  /** Games that faulted are counted here and in `faults`, and nowhere else. */
  games: number;
  faults: number;
  /** The faulting game with the fewest commands. */
  fault: Faulted | undefined;
  /** There is a count for each ending, and last one for the unfinished games. */
  readonly endings: number[];
  /** The number of the first game with each ending, or 0. */
  readonly samples: number[];
  readonly winners: Map<string, number>;
  /** Games that ended with no winner. */
  draws: number;
  /** The wins of each player, in the order of `Standings`. */
  readonly wins: number[];
  /** For each bot, the games that stopped because it had no move. */
  readonly stalls: number[];
  /** How often each outcome came up, by its id. */
  readonly outcomes: number[];
}

export interface Tally extends Counts {
  /** How many moves each bot made. Unlike the other counts, this includes the games that faulted. */
  readonly botMoves: readonly number[];
  /** The first warning from play at each place in the rules. */
  readonly warnings: readonly Problem[];
  /** The first is for the number of moves. Each player's score comes next, and then each metric. */
  readonly series: readonly Summary[];
  /** There is one for each argument of each action. */
  readonly choices: readonly ChoiceTally[];
  /** These are for the same arguments. Each value has only two counts: how often it was offered, and then taken. */
  readonly offers: readonly ChoiceTally[];
  readonly tracks: readonly TrackTally[];
  readonly fairness?: FairnessTally;
  /** Only games that share seeds have this. Its figures have the keys of `ComparisonTally.paired`. */
  readonly clusters?: ClusterTally;
}

/**
 * The sums of a figure without the mod and with it, and of its squared differences. A game that faulted in either
 * variant is left out.
 */
export type Paired = readonly [without: number, withMod: number, squares: number];

export interface ComparisonTally {
  readonly pairs: number;
  /** A key is the kind and the name of a `Difference`, such as "ending won" or "length moves". */
  readonly paired: ReadonlyMap<string, Paired>;
  /** Its figures are the differences. */
  readonly clusters?: ClusterTally;
}

/** What one row's ban did to the score, over the seeds that faulted neither with it nor without. */
export interface BanTally {
  pairs: number;
  sum: number;
  squares: number;
  /** The sums of how often the row was chosen without the ban, of that squared, and of that times the difference. */
  chosen: number;
  chosenSquares: number;
  products: number;
  /** How many of the games with the ban did not end. */
  unfinished: number;
  faults: number;
  fault: Faulted | undefined;
  /** Its one figure is the difference, named "score". */
  readonly clusters?: ClusterTally;
}

export interface Tallies {
  /** There is one for each variant. */
  readonly variants: readonly Tally[];
  readonly comparisons: readonly ComparisonTally[];
  /** There is one for each banned row. */
  readonly bans: readonly BanTally[];
  /** The lines of `--csv` for these games. */
  readonly rows: string;
  /** The warnings from the games with a ban. */
  readonly warnings: readonly Problem[];
}

/** Returns the game with fewer commands, or `a` if they have the same number. */
export function shorter(a: Faulted | undefined, b: Faulted | undefined): Faulted | undefined {
  return b && b.commands < (a?.commands ?? Infinity) ? b : a;
}

/** A value that is dropped can never again be among the lowest, so the counts of those that are kept are exact. */
function mergeChoices(a: ChoiceTally, b: ChoiceTally): ChoiceTally {
  const values = merge(a.values, b.values);
  if (!a.isOpenEnded || values.size <= MOST_VALUES) return { ...a, values };
  return { ...a, values: new Map([...values].sort(([x], [y]) => byChoiceKey(x, y)).slice(0, MOST_VALUES)) };
}

const mergeArguments = (a: ChoiceTally[], b: ChoiceTally[]): ChoiceTally[] =>
  a.map((one, i) => mergeChoices(one, b[i]));

/** How to merge each field that is not a count, by its name. */
const NOT_COUNTS: Record<string, (a: never, b: never) => unknown> = {
  fault: shorter,
  rows: (a: string, b: string) => a + b,
  gamesPerSeed: (a: number) => a,
  warnings: (a: Problem[], b: Problem[]) => distinct([...a, ...b]),
  samples: (a: number[], b: number[]) => a.map((first, i) => first || b[i]),
  series: (a: Summary[], b: Summary[]) => a.map((one, i) => mergeSummaries(one, b[i])),
  choices: mergeArguments,
  offers: mergeArguments,
};

/**
 * Merges two tallies of the same shape, by adding each number of `b` to the one at the same place in `a`. The games of
 * `b` must come after those of `a`, and no seed may have games in both.
 */
export function merge<T>(a: T, b: T): T {
  if (a === undefined) return b;
  if (typeof a === "number") return (a + (b as number)) as T;
  if (Array.isArray(a)) return a.map((item, i) => merge(item, (b as unknown[])[i])) as T;
  if (a instanceof Map) {
    const all = new Map(a);
    for (const [key, item] of b as typeof all) all.set(key, merge(a.get(key), item));
    return all as T;
  }
  const all: Record<string, unknown> = {};
  for (const field in a) all[field] = (NOT_COUNTS[field] ?? merge)(a[field] as never, b[field as keyof T] as never);
  return all as T;
}
