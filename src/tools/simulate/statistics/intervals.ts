/**
 * 95% confidence intervals. Those of a few games are wide, so that a short run claims no more than it shows. An
 * `effect` is a `designEffect`: that many games count as one.
 */
import { deviation, type Summary } from "./summary.js";

export type Interval = readonly [low: number, high: number];

/** A mean has no bounds when there are too few games to tell how much it varies. */
export type MeanInterval = Interval | readonly [low: null, high: null];

export const Z95 = 1.959964;

/** Fewer values than this are too easily all alike by chance to show that they never vary. */
const FEWEST_ALIKE = 10;

/** These are the values of Student's t for the first few degrees of freedom, where the series below is not close. */
const FIRST_T95 = [12.7062, 4.3027, 3.1824, 2.7764];

/** Returns the 97.5% point of Student's t, by Fisher's series in 1 / freedom. */
function t95(freedom: number): number {
  if (freedom <= FIRST_T95.length) return FIRST_T95[freedom - 1];
  const z = Z95;
  const terms = [
    z,
    (z ** 3 + z) / 4,
    (5 * z ** 5 + 16 * z ** 3 + 3 * z) / 96,
    (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / 384,
    (79 * z ** 9 + 776 * z ** 7 + 1482 * z ** 5 - 1920 * z ** 3 - 945 * z) / 92160,
  ];
  return terms.reduce((sum, term, power) => sum + term / freedom ** power, 0);
}

export function meanInterval(summary: Pick<Summary, "count" | "mean" | "spread">, effect = 1): MeanInterval {
  const { count, mean, spread } = summary;
  // Rounding leaves a trace of spread in fractions that are all alike.
  const isAlike = spread <= count * mean * mean * 1e-12;
  const separate = count / effect;
  if (separate < 2 || (isAlike && separate < FEWEST_ALIKE)) return [null, null];
  const margin = (t95(Math.floor(separate) - 1) * deviation(summary)) / Math.sqrt(separate);
  return [mean - margin, mean + margin];
}

/** Whether a change with this interval may be none at all. */
export function isWithinNoise([low, high]: MeanInterval): boolean {
  return low === null || (low <= 0 && high >= 0);
}

/**
 * Returns the interval for the change in a share over `count` pairs of games. For an ending, `gained` pairs had it only
 * with the mod, and `lost` only without. This is Bonett and Price's interval, widened by one game each way, which it
 * needs for a handful of games.
 */
export function shareChangeInterval(gained: number, lost: number, count: number): Interval {
  const [up, down] = [(gained + 1) / (count + 2), (lost + 1) / (count + 2)];
  const centre = up - down;
  const margin = Z95 * Math.sqrt((up + down - centre ** 2) / (count + 2)) + 1 / count;
  return [Math.max(-1, centre - margin), Math.min(1, centre + margin)];
}

/** Returns Wilson's interval for a share, which is still accurate near 0 and 1. */
export function shareInterval(hits: number, count: number): Interval {
  if (count === 0) return [0, 1];
  const centre = hits + Z95 ** 2 / 2;
  const margin = Z95 * Math.sqrt((hits * (count - hits)) / count + Z95 ** 2 / 4);
  const whole = count + Z95 ** 2;
  return [hits === 0 ? 0 : (centre - margin) / whole, hits === count ? 1 : (centre + margin) / whole];
}
