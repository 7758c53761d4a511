/** Draws a distribution for the terminal. */
import type { Palette } from "../../engine/problems/show.js";
import { table } from "../common/table.js";
import type { Distribution } from "../exact/mean.js";

/** With more values than this, each tail shares a row, and if that is not enough, so do neighbours. */
const MOST_ROWS = 32;
const TAIL = 0.002;
const LONGEST_BAR = 30;

function chanceOf(pairs: Distribution): number {
  return pairs.reduce((sum, [, chance]) => sum + chance, 0);
}

/** Counts the values at the start that together are too unlikely to need a row each. */
function tailLength(pairs: Distribution): number {
  let sum = 0;
  return pairs.findIndex(([, chance]) => {
    sum += chance;
    return sum > TAIL;
  });
}

function rowsOf(pairs: Distribution): Distribution[] {
  if (pairs.length <= MOST_ROWS) return pairs.map((pair) => [pair]);
  const [start, end] = [tailLength(pairs), pairs.length - tailLength(pairs.toReversed())];
  const middle = pairs.slice(start, end);
  const [low, high] = [pairs[start][0], pairs[end - 1][0]];
  const share = (high - low) / MOST_ROWS;
  const width = middle.every(([value]) => Number.isInteger(value)) ? Math.ceil(share) : share;
  const rows: Array<Array<Distribution[number]>> = [];
  for (const [i, pair] of middle.entries()) {
    const row = middle.length <= MOST_ROWS ? i : Math.floor((pair[0] - low) / width);
    rows[row] ??= [];
    rows[row].push(pair);
  }
  return [pairs.slice(0, start), ...rows, pairs.slice(end)].filter((row) => row?.length > 0);
}

export function histogram(
  colours: Palette,
  name: string,
  pairs: Distribution,
  show: (chance: number) => string,
): string {
  const rows = rowsOf(pairs);
  const chances = rows.map(chanceOf);
  const body = rows.map((row, i) => {
    const ends = [row[0], row[row.length - 1]].map(([value]) =>
      Number.isInteger(value) ? value : Number(value.toPrecision(8)),
    );
    const atLeast = chances.slice(i).reduce((sum, chance) => sum + chance);
    const bar = "█".repeat(Math.round((LONGEST_BAR * chances[i]) / Math.max(...chances)));
    return [[...new Set(ends)].join(" to "), show(chances[i]), show(atLeast), bar];
  });
  return table(colours, [name, "Chance", "At least", ""], body, [0, 3]);
}
