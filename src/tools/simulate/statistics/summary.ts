/** Statistics of a series of numbers, in a fixed amount of memory. Two summaries merge into that of both series. */

export interface Summary {
  readonly count: number;
  readonly mean: number;
  /** The sum of squared distances from the mean. */
  readonly spread: number;
  readonly min: number;
  readonly max: number;
  /** The histogram's bins are `widthAt(scale)` wide, and the first holds `min`. */
  readonly scale: number;
  readonly bins: readonly number[];
}

const NO_VALUES: Summary = { count: 0, mean: 0, spread: 0, min: Infinity, max: -Infinity, scale: 0, bins: [] };

const MOST_BINS = 500;
const FINEST_SCALE = -18;

/** The widths run 1, 5, 10, 50 and so on. Each is a multiple of those before it, so that bins can be joined exactly. */
function widthAt(scale: number): number {
  return Number(`${scale % 2 === 0 ? 1 : 5}e${Math.floor(scale / 2)}`);
}

function scaleFor(min: number, max: number, finest: number): number {
  let scale = finest;
  const narrowest = Math.max(max / MOST_BINS - min / MOST_BINS, Math.abs(max) / 1e12);
  while (widthAt(scale) < narrowest) scale++;
  return scale;
}

function binsFor(min: number, max: number, width: number): number[] {
  return new Array(Math.floor(max / width) - Math.floor(min / width) + 1).fill(0);
}

export function summarise(values: Float64Array, isWhole: boolean): Summary {
  const count = values.length;
  if (count === 0) return NO_VALUES;
  let [sum, min, max] = [0, Infinity, -Infinity];
  for (let i = 0; i < count; i++) {
    sum += values[i];
    if (values[i] < min) min = values[i];
    if (values[i] > max) max = values[i];
  }
  const scale = scaleFor(min, max, isWhole ? 0 : FINEST_SCALE);
  if (min === max) return { count, mean: min, spread: 0, min, max, scale, bins: [count] };
  const mean = sum / count;
  const width = widthAt(scale);
  const bins = binsFor(min, max, width);
  const first = Math.floor(min / width);
  let spread = 0;
  for (let i = 0; i < count; i++) {
    spread += (values[i] - mean) * (values[i] - mean);
    bins[Math.floor(values[i] / width) - first]++;
  }
  return { count, mean, spread, min, max, scale, bins };
}

export function mergeSummaries(a: Summary, b: Summary): Summary {
  if (a.count === 0 || b.count === 0) return a.count === 0 ? b : a;
  const count = a.count + b.count;
  const gap = b.mean - a.mean;
  const [min, max] = [Math.min(a.min, b.min), Math.max(a.max, b.max)];
  const scale = scaleFor(min, max, Math.max(a.scale, b.scale));
  const width = widthAt(scale);
  const bins = binsFor(min, max, width);
  for (const part of [a, b]) {
    const factor = Math.round(width / widthAt(part.scale));
    const first = Math.floor(part.min / widthAt(part.scale));
    part.bins.forEach((games, i) => {
      const bin = Math.floor((first + i) / factor) - Math.floor(min / width);
      bins[Math.max(0, Math.min(bins.length - 1, bin))] += games;
    });
  }
  const spread = a.spread + b.spread + (gap * gap * a.count * b.count) / count;
  return { count, mean: a.mean + (gap * b.count) / count, spread, min, max, scale, bins };
}

/** A bin counts the games with a value from `from` up to, but not including, `to`. */
export interface Bin {
  readonly from: number;
  readonly to: number;
  readonly games: number;
}

export function histogram({ min, scale, bins }: Summary, most: number): Bin[] {
  const factor = [1, 2, 4, 10, 20, 40].find((each) => bins.length / each < most) ?? 100;
  const width = widthAt(scale) * factor;
  const first = Math.floor(min / widthAt(scale));
  const edge = (bin: number): number => Number((bin * width).toPrecision(14));
  const joined = new Map<number, number>();
  bins.forEach((games, i) => {
    const bin = Math.floor((first + i) / factor);
    joined.set(bin, (joined.get(bin) ?? 0) + games);
  });
  return [...joined].map(([bin, games]) => ({ from: edge(bin), to: edge(bin + 1), games }));
}

export function deviation({ count, spread }: Pick<Summary, "count" | "spread">): number {
  return count > 1 ? Math.sqrt(spread / (count - 1)) : 0;
}
