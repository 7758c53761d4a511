/** The figures of the option `fairness`. */
import { type Interval, Z95 } from "./intervals.js";

/** Each array has an item for each seat. */
export interface FairnessTally {
  /** The games that have a result, and those of them that no seat won. */
  games: number;
  draws: number;
  /** A win that k seats share adds 1/k to `wins`, and its square to `squares`. */
  readonly wins: number[];
  readonly squares: number[];
  readonly moves: number[];
  /** The games in which a seat made the first move, and did so alone. */
  readonly starts: number[];
  /** The games whose one winner tied for the top score, and those in which it was the first or last of the tied seats. */
  ties: number;
  tiesToFirst: number;
  tiesToLast: number;
  /** The games with one leader at half time, and those that the leader won. */
  leads: number;
  leadsKept: number;
}

export interface SeatShare {
  readonly seat: string;
  readonly share: number;
  readonly interval: Interval;
  readonly starts: number;
}

export interface Fairness extends Omit<FairnessTally, "wins" | "squares" | "moves" | "starts"> {
  /** Draws and shared wins are split, so the shares add up to 1. A seat that never moved or won is left out. */
  readonly shares: readonly SeatShare[];
}

export function noFairness(seats: number): FairnessTally {
  const [wins, squares, moves, starts] = [0, 1, 2, 3].map(() => new Array<number>(seats).fill(0));
  return {
    games: 0,
    draws: 0,
    wins,
    squares,
    moves,
    starts,
    ties: 0,
    tiesToFirst: 0,
    tiesToLast: 0,
    leads: 0,
    leadsKept: 0,
  };
}

export function fairnessOf(tally: FairnessTally, seatNames: readonly string[]): Fairness {
  const { wins, squares, moves, starts, ...counts } = tally;
  const { games, draws } = counts;
  const playing = games > 0 ? [...seatNames.keys()].filter((i) => moves[i] + wins[i] > 0) : [];
  const shares = playing.map((i): SeatShare => {
    const share = (wins[i] + draws / playing.length) / games;
    const variance = (squares[i] + draws / playing.length ** 2) / games - share ** 2;
    // The added term keeps the interval wide when a few games all went the same way.
    const margin = Z95 * Math.sqrt((Math.max(0, variance) + 2 / games) / games);
    return {
      seat: seatNames[i],
      share,
      interval: [Math.max(0, share - margin), Math.min(1, share + margin)],
      starts: starts[i],
    };
  });
  return { ...counts, shares };
}
