/** What a simulation needs of a platform that has threads. */
import type { Plan } from "../plan.js";
import type { Tallies } from "../statistics/tally.js";

/** The games from `first` up to, but not including, `end`. */
export type BatchRange = readonly [first: number, end: number];

/** Workers that each hold all of a plan's games, so that any of them can play any batch. */
export interface WorkerPool {
  play(range: BatchRange): Promise<Tallies>;
  /** Asks each batch, begun or not, to end with the games that it has. */
  stop(): void;
  /** Ends the workers, whatever they are doing. */
  close(): Promise<void>;
}

export interface Threads {
  cores(): number;
  start(plan: Plan, count: number): Promise<WorkerPool>;
}
