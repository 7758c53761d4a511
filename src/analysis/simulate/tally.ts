/** What a run of games adds up to. Tallies are merged in the order of their games, so workers change no figure. */
import { distinct, type Problem } from "../../problems/problem.js";
import { mergeSummaries, type Summary } from "./summary.js";

/** How many games, and the number of the first. */
export type Count = readonly [games: number, first: number];

export interface Tally {
  /** Games that faulted are counted here and in `faults`, and nowhere else. */
  readonly games: number;
  readonly faults: number;
  /** The faulting game with the fewest commands. */
  readonly fault?: { readonly game: number; readonly commands: number };
  /** What looked wrong in play: for each place, the first time. */
  readonly warnings: readonly Problem[];
  /** By ending, and last the unfinished. */
  readonly endings: readonly Count[];
  readonly winners: ReadonlyMap<string, number>;
  /** By outcome id. */
  readonly outcomes: Float64Array;
  /** The number of moves, then each metric. */
  readonly series: readonly Summary[];
  /** For each choice, how its moves turned out: see `Choice.firstCount`. */
  readonly choiceOutcomes: Float64Array;
  /** For each choice, the games in which it was made: by ending, then the unfinished, then the sum of their moves. */
  readonly choiceGames: Float64Array;
}

/** Over the games that faulted on neither side: the sums without the mod, with it, and of the squared differences. */
export type Paired = readonly [without: number, withMod: number, squares: number];

export interface Tallies {
  /** One for each of the plan's games. */
  readonly sides: readonly Tally[];
  readonly pairs: number;
  /** By "ending NAME", "winner NAME", "outcome NAME", "metric NAME" and "length moves". */
  readonly paired: ReadonlyMap<string, Paired>;
}

function added(a: Float64Array, b: Float64Array): Float64Array {
  return a.map((count, i) => count + b[i]);
}

function joined<T>(a: ReadonlyMap<string, T>, b: ReadonlyMap<string, T>, add: (x: T, y: T) => T): Map<string, T> {
  const all = new Map(a);
  for (const [key, value] of b) all.set(key, all.has(key) ? add(all.get(key) as T, value) : value);
  return all;
}

function mergeTally(a: Tally, b: Tally): Tally {
  return {
    games: a.games + b.games,
    faults: a.faults + b.faults,
    fault: b.fault && b.fault.commands < (a.fault?.commands ?? Infinity) ? b.fault : a.fault,
    warnings: distinct([...a.warnings, ...b.warnings]),
    endings: a.endings.map(([games, first], i) => [games + b.endings[i][0], first || b.endings[i][1]]),
    winners: joined(a.winners, b.winners, (x, y) => x + y),
    outcomes: added(a.outcomes, b.outcomes),
    series: a.series.map((summary, i) => mergeSummaries(summary, b.series[i])),
    choiceOutcomes: added(a.choiceOutcomes, b.choiceOutcomes),
    choiceGames: added(a.choiceGames, b.choiceGames),
  };
}

export function mergeTallies(a: Tallies, b: Tallies): Tallies {
  return {
    sides: a.sides.map((side, i) => mergeTally(side, b.sides[i])),
    pairs: a.pairs + b.pairs,
    paired: joined(a.paired, b.paired, (x, y): Paired => [x[0] + y[0], x[1] + y[1], x[2] + y[2]]),
  };
}
