/**
 * Ranks the points of a grid by how even they are. The best of many owes some of its place to luck, so the best few are
 * played again on seeds that had no part in choosing them.
 */
import { sum } from "../common/sum.js";
import { botNamesOf, type Plan } from "./plan.js";
import type { SweepVariant } from "./simulation.js";
import type { Report } from "./variant-report.js";

export const REPLAYED = 3;

/**
 * Returns the greatest share of all wins less the least, among the seats, or among the bots if they differ. A bot's wins
 * are divided by its number of seats. Without a win there is no gap, so that a game that is always drawn is not the best.
 */
export function gapOf({ seats = {}, bots }: Report, plan: Plan): number | null {
  const names = botNamesOf(plan);
  const wins =
    names.length > 1
      ? names.map((name) => bots[name].wins / plan.bots.filter((bot) => bot === name).length)
      : Object.values(seats).map((seat) => seat.wins);
  const all = sum(wins);
  return wins.length > 1 && all > 0 ? (Math.max(...wins) - Math.min(...wins)) / all : null;
}

/** Puts the most even first. A single sweep keeps its order, and so does a grid in which no seat wins. */
export function ranked<Point extends SweepVariant>(sweep: readonly Point[], plan: Plan): readonly Point[] {
  const points = sweep.map((point) => ({ ...point, gap: gapOf(point.report, plan) }));
  if (points.every(({ settings, gap }) => settings.length < 2 || gap === null)) return sweep;
  return points.sort((a, b) => (a.gap ?? 2) - (b.gap ?? 2));
}

/** Returns the plan that plays only the variants of these numbers, on other seeds. */
export function freshPlan(plan: Plan, variants: readonly number[]): Plan {
  const endless = variants.flatMap((variant, i) => (plan.endless.includes(variant) ? [i] : []));
  return { ...plan, seed: `${plan.seed}-fresh`, compared: 0, ban: undefined, csv: undefined, endless };
}
