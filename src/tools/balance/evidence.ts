/** The statistics that all the questions share. */
import { grouped } from "../../engine/problems/words.js";
import type { Distribution } from "../exact/mean.js";
import { Z95 } from "../simulate/statistics/intervals.js";
import { type Estimate, percent } from "../simulate/wording/tables.js";
import type { BalanceRequest } from "./options.js";

/** Shares of the wins within this of even count as even. */
export const TWO_POINTS = 0.02;
/** The same for scores, in standard deviations. A win or a loss has a deviation of a half. */
export const SLIGHT = 2 * TWO_POINTS;
/** The seats, and all the rows together, may each raise a false alarm this often. With both, that is under 5%. */
const FALSE_ALARMS = 0.015;
/** With fewer games or choices than this, an estimate is too far from normal to be tested. */
export const FEWEST = 30;

export const NO_GOAL = "The game has no 'score', and no ending whose 'winner' is a player";

/** An estimate with its standard error, which is infinite if nothing is known. */
export interface Measured {
  readonly value: number;
  readonly error: number;
}

export function measured({ value, interval }: Estimate): Measured {
  if (value === null || interval[0] === null) return { value: value ?? 0, error: Infinity };
  return { value, error: (interval[1] - interval[0]) / 2 / Z95 };
}

/** The standard deviation of a figure whose whole distribution is known. */
export function deviationOf(pairs: Distribution): number {
  const mean = pairs.reduce((sum, [value, chance]) => sum + chance * value, 0);
  return Math.sqrt(pairs.reduce((sum, [value, chance]) => sum + chance * (value - mean) ** 2, 0));
}

/** How many standard errors a `yes` needs among so many comparisons, by Bonferroni's rule. */
export function errorsNeeded(comparisons: number): number {
  // This is the normal quantile, by formula 26.2.22 of Abramowitz and Stegun.
  const t = Math.sqrt(-2 * Math.log(FALSE_ALARMS / comparisons));
  return t - (2.30753 + 0.27061 * t) / (1 + 0.99229 * t + 0.04481 * t * t);
}

/** Says how long a run would take to bring `margin` down to `wanted`. A margin falls with the root of the time. */
export function howMuchLonger({ seconds, signal }: BalanceRequest, margin = Infinity, wanted = 1): string {
  if (signal?.aborted) return "The run was stopped too soon to tell.";
  const ratio = (margin / wanted) ** 2;
  const times = Math.max(2, Math.ceil(Number.isFinite(ratio) ? ratio : 10));
  if (times * seconds > 86_400) return "It would take more than a day to tell.";
  if (!Number.isFinite(ratio))
    return `It would take at least ${times} times as long to tell: try --seconds ${times * seconds}.`;
  return `It would take about ${times === 2 ? "twice" : `${grouped(times)} times`} as long to tell: try --seconds ${times * seconds}.`;
}

/** Shows a share, but never rounds one to none or all. */
export function share(value: number, decimals = 0): string {
  const text = percent(value, decimals);
  if (value > 0 && Number.parseFloat(text) === 0) return `under ${percent(0.01 / 10 ** decimals, decimals)}`;
  if (value < 1 && Number.parseFloat(text) === 100) return `over ${percent(1 - 0.01 / 10 ** decimals, decimals)}`;
  return text.replace(/\.0%/, "%");
}

/** Shows a score to three significant digits. */
export function amount(value: number): string {
  return Math.abs(value) >= 100 ? grouped(Math.round(value)) : String(Number(value.toPrecision(3)));
}
