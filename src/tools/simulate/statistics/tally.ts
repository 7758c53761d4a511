/**
 * The counts that a run of games adds up to. Batches are merged in the order of their games, so the number of workers
 * changes no figure.
 */
import { distinct, type Problem } from "../../../engine/problems/problem.js";
import { byChoiceKey, type ChoiceTally, MOST_VALUES } from "../play/choices.js";
import { type ClusterTally, mergeClusters } from "./clusters.js";
import { mergeSummaries, type Summary } from "./summary.js";

/** How many games had an ending, and the number of the first that did. */
export type Count = readonly [games: number, first: number];

/** A game that faulted, after how many commands, and with which row banned. */
export interface Faulted {
  readonly game: number;
  readonly commands: number;
  readonly banned?: number;
}

export interface SeatTally {
  readonly wins: number;
  readonly score: Summary;
}

export interface BotTally extends SeatTally {
  /** Unlike the other counts, this includes the games that faulted. */
  readonly moves: number;
  /** The games that stopped because it had no move. */
  readonly stalls: number;
}

export interface Tally {
  /** Games that faulted are counted here and in `faults`, and nowhere else. */
  readonly games: number;
  readonly faults: number;
  /** The faulting game with the fewest commands. */
  readonly fault?: Faulted;
  /** The first warning from play at each place in the rules. */
  readonly warnings: readonly Problem[];
  /** There is a count for each ending, and last one for the unfinished games. */
  readonly endings: readonly Count[];
  readonly winners: ReadonlyMap<string, number>;
  /** Games that ended with no winner. */
  readonly draws: number;
  /** A game with no `turn` has one seat. */
  readonly seats: readonly SeatTally[];
  /** These are in the order of `botNamesOf`. */
  readonly bots: readonly BotTally[];
  /** How often each outcome came up, by its id. */
  readonly outcomes: Float64Array;
  /** The first is for the number of moves, and the others are for the metrics. */
  readonly series: readonly Summary[];
  /** There is one for each argument of each action. */
  readonly choices: readonly ChoiceTally[];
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
  /** There is one for each row of the banned table. */
  readonly bans: readonly BanTally[];
  readonly banWarnings: readonly Problem[];
}

/** Returns the game with fewer commands, or `a` if they have the same number. */
export function shorter(a: Faulted | undefined, b: Faulted | undefined): Faulted | undefined {
  return b && b.commands < (a?.commands ?? Infinity) ? b : a;
}

function joined<Key, T>(a: ReadonlyMap<Key, T>, b: ReadonlyMap<Key, T>, add: (x: T, y: T) => T): Map<Key, T> {
  const all = new Map(a);
  for (const [key, value] of b) all.set(key, all.has(key) ? add(all.get(key) as T, value) : value);
  return all;
}

/** A value that is dropped can never again be among the lowest, so the counts of those that are kept are exact. */
function mergeChoices(a: ChoiceTally, b: ChoiceTally): ChoiceTally {
  const values = joined(a.values, b.values, (x, y) => x.map((count, i) => count + y[i]));
  if (!a.isOpenEnded || values.size <= MOST_VALUES) return { ...a, values };
  return { ...a, values: new Map([...values].sort(([x], [y]) => byChoiceKey(x, y)).slice(0, MOST_VALUES)) };
}

function mergeSeats(a: SeatTally, b: SeatTally): SeatTally {
  return { wins: a.wins + b.wins, score: mergeSummaries(a.score, b.score) };
}

function mergeTally(a: Tally, b: Tally): Tally {
  return {
    games: a.games + b.games,
    faults: a.faults + b.faults,
    fault: shorter(a.fault, b.fault),
    warnings: distinct([...a.warnings, ...b.warnings]),
    endings: a.endings.map(([games, first], i) => [games + b.endings[i][0], first || b.endings[i][1]]),
    winners: joined(a.winners, b.winners, (x, y) => x + y),
    outcomes: a.outcomes.map((count, i) => count + b.outcomes[i]),
    series: a.series.map((summary, i) => mergeSummaries(summary, b.series[i])),
    choices: a.choices.map((one, i) => mergeChoices(one, b.choices[i])),
    clusters: mergeClusters(a.clusters, b.clusters),
    draws: a.draws + b.draws,
    seats: a.seats.map((one, i) => mergeSeats(one, b.seats[i])),
    bots: a.bots.map((one, i) => ({
      ...mergeSeats(one, b.bots[i]),
      moves: one.moves + b.bots[i].moves,
      stalls: one.stalls + b.bots[i].stalls,
    })),
  };
}

function mergeComparisons(a: ComparisonTally, b: ComparisonTally): ComparisonTally {
  return {
    pairs: a.pairs + b.pairs,
    clusters: mergeClusters(a.clusters, b.clusters),
    paired: joined(a.paired, b.paired, (x, y): Paired => [x[0] + y[0], x[1] + y[1], x[2] + y[2]]),
  };
}

function mergeBans(a: BanTally, b: BanTally): BanTally {
  return {
    pairs: a.pairs + b.pairs,
    clusters: mergeClusters(a.clusters, b.clusters),
    sum: a.sum + b.sum,
    squares: a.squares + b.squares,
    unfinished: a.unfinished + b.unfinished,
    faults: a.faults + b.faults,
    fault: shorter(a.fault, b.fault),
  };
}

export function mergeTallies(a: Tallies, b: Tallies): Tallies {
  return {
    variants: a.variants.map((variant, i) => mergeTally(variant, b.variants[i])),
    comparisons: a.comparisons.map((one, i) => mergeComparisons(one, b.comparisons[i])),
    bans: a.bans.map((one, i) => mergeBans(one, b.bans[i])),
    banWarnings: distinct([...a.banWarnings, ...b.banWarnings]),
  };
}
