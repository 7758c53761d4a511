/**
 * One trial's figures for an action's rows. A row's *worth* is what its ban costs for each time that it is chosen. That
 * misses a row which the bot wrongly passes over, so another trial measures the gain when it is forced to choose it once.
 */
import { FEWEST, type Measured, measured, SLIGHT } from "../evidence.js";
import type { Chart } from "../report.js";
import type { Trial } from "../trials.js";

/** A row stands out if it is worth this many times as much as the next. */
export const WELL_AHEAD = 1.25;
/**
 * A dear row that can seldom be had is meant to be worth more each time. So it must be this far ahead of a row whose ban
 * costs more over a whole game.
 */
const FAR_AHEAD = 2.5;
/** A row is often chosen if it has this part of an even share of the action's choices. */
const OFTEN = 0.2;
/** This many choices can show that a rare row is worth having. */
const A_FEW = 5;

export interface Worth extends Measured {
  readonly name: string;
  readonly chosen: number;
}

export class Weighing {
  /** Whether the trial forced each row. Otherwise it banned each. */
  readonly isForced: boolean;
  readonly all: readonly Worth[];
  /** The rows that were chosen enough to be tested. */
  readonly weighed: readonly Worth[];
  /** The rows that one must be ahead of to stand out: those often chosen, and any other that is surely worth having. */
  readonly rivals: readonly Worth[];
  /** A lead of less than this does not matter. */
  readonly slight: number;

  /** A trial that forces rows comes with the weighing of their `bans`, whose usual rows are rivals here too. */
  constructor(
    readonly bot: string,
    readonly trial: Trial,
    readonly bans?: Weighing,
  ) {
    this.isForced = bans !== undefined;
    this.all = trial.simulation.bans.map(({ row, chosen, perChoice }) => {
      const { value, error } = measured({ value: perChoice.difference, interval: perChoice.interval });
      return { name: String(row), chosen, value: this.isForced ? value : -value, error };
    });
    const total = this.all.reduce((sum, { chosen }) => sum + chosen, 0);
    // The choices of one game go together, so many choices are not enough without many games.
    this.weighed = this.all.filter(({ chosen, error }) => Math.min(chosen, trial.games) >= FEWEST && error < Infinity);
    const isOften = (row: Worth): boolean =>
      this.weighed.includes(row) && row.chosen >= (OFTEN * total) / this.all.length;
    const isGood = ({ chosen, value, error }: Worth): boolean => chosen >= A_FEW && value > 2 * error;
    this.rivals = bans ? [...bans.rivals, ...this.weighed] : this.all.filter((row) => isOften(row) || isGood(row));
    this.slight = SLIGHT * (trial.report.bots[bot].score.sd ?? 0);
  }

  /** The least by which a row is well ahead of the others, if each figure is off by so many standard errors. */
  lead(row: Worth, errors: number): number {
    const over = (other: Worth): number => {
      const mattersLess = !this.isForced && other.value * other.chosen > Math.max(0, row.value * row.chosen);
      const times = mattersLess ? FAR_AHEAD : WELL_AHEAD;
      return row.value - times * other.value - errors * Math.hypot(row.error, times * other.error);
    };
    const leads = this.rivals.filter(({ name }) => name !== row.name).map(over);
    return Math.min(row.value - errors * row.error, ...leads);
  }

  /** The rows that were chosen at all. */
  get seen(): Worth[] {
    return this.all.filter(({ chosen }) => chosen > 0);
  }

  /** The row that is most surely ahead. */
  get suspect(): Worth | undefined {
    return this.weighed.toSorted((a, b) => this.lead(b, 1) - this.lead(a, 1))[0];
  }

  get chart(): Chart {
    const points = this.weighed
      .toSorted((a, b) => b.value - a.value)
      .map(({ name, value, error }) => ({ name, value, interval: [value - 2 * error, value + 2 * error] as const }));
    return {
      label: `worth of each ${this.isForced ? "forced " : ""}choice to ${this.bot}`,
      isShare: false,
      even: 0,
      points,
    };
  }
}
