/**
 * The page's cards for the questions that were asked: how seats and bots do, and what a mod, a sweep or a ban changes.
 */

import { printable, shorten } from "../../../engine/problems/words.js";
import { scopeName } from "../bans.js";
import type { ModVariant, Simulation, Variant } from "../simulation.js";
import { isWithinNoise } from "../statistics/intervals.js";
import { banCaption, banTable, gridCaption, standingsOf, standingsTable, sweepTable } from "./answers.js";
import { BLUE, MOST_BARS, type Page, pointOf, WHISKERS } from "./page-parts.js";
import { type Series, sweepSeries } from "./sweep-series.js";
import { changesAmong, differenceTable, type Estimate, figure, meanOf, winsOf } from "./tables.js";

const MOST_SERIES = 8;
const MOST_TICKS = 8;

export function shareChart(page: Page, names: readonly string[], shares: readonly Estimate[], label: string): Node {
  const points = shares.map(pointOf);
  return page.rows(names, {
    x: { domain: [0, 1], tickFormat: "%", label, grid: true },
    marks: [page.plot.barX(points, { x: "x", y: "y", fill: BLUE }), page.plot.ruleY(points, WHISKERS)],
  });
}

/** Makes a card for the seats and one for the bots. If the game has its own `score`, each has a chart of that too. */
export function standingCards(page: Page, variant: Variant, { plan }: Simulation): HTMLElement[] {
  return standingsOf(variant, plan).map(([title, players]) => {
    const names = players.map(([name]) => name);
    const wins = players.map(([, standing]) => winsOf(standing));
    const charts: Node[] = [];
    if (wins.some(({ value }) => value)) charts.push(shareChart(page, names, wins, "games won, with the 95% interval"));
    if (variant.hasScore && players.length > 1) {
      const scores = players.map(([, { score }]) => meanOf(score));
      charts.push(page.dots(names, scores, { x: { label: "score, with its 95% interval" } }));
    }
    return page.card(`${title}s`, ...charts, page.table(standingsTable(title, players, variant.report)));
  });
}

/** Draws changes to the left and right of 0. Those that are within noise are grey. */
function changeChart(page: Page, names: readonly string[], changes: readonly Estimate[], x: object): Node[] {
  const isGrey = ({ interval }: Estimate): boolean => isWithinNoise(interval);
  const chart = page.dots(names, changes, { x, isWide: true, even: 0, isGrey });
  return changes.some(isGrey) ? [chart, page.element("p", "Grey is within noise.")] : [chart];
}

export function differenceCard(page: Page, { name, differences }: ModVariant, { asked }: Simulation): HTMLElement {
  const { changes, note } = changesAmong(differences, asked);
  const table = differenceTable(changes);
  const scaled = changes.slice(0, MOST_BARS).map(({ without, with: withMod, difference, interval }): Estimate => {
    const scale = Math.max(Math.abs(without), Math.abs(withMod)) || 1;
    const [low, high] = interval;
    return { value: difference / scale, interval: low === null ? interval : [low / scale, high / scale] };
  });
  const names = scaled.map((_, i) => table.rows[i][0]);
  const x = { tickFormat: "+%", label: "difference, as a share of the larger side" };
  const shown = changes.length > 0 ? [...changeChart(page, names, scaled, x), page.table(table)] : [];
  return page.wideCard(`What changes with ${name}`, ...shown, ...note.map((text) => page.element("p", text)));
}

export function banCard(page: Page, simulation: Simulation): HTMLElement {
  const { bans, plan } = simulation;
  const names = bans.map(({ row }) => String(row));
  const changes = bans.map(({ score }) => ({ value: score.difference, interval: score.interval }));
  const x = { label: "change in score, with its 95% interval" };
  return page.wideCard(
    `What each row of ${plan.ban && scopeName(plan.ban)} is worth`,
    page.element("p", banCaption(simulation)),
    ...changeChart(page, names, changes, x),
    page.table(banTable(simulation)),
  );
}

/**
 * Swept numbers lie on a scale, and are joined by a line with a band for its interval. Other values have no order, so
 * each stands alone.
 */
function lineCard(page: Page, { sweep }: Simulation, { name, isShare, points }: Series, isWide: boolean): HTMLElement {
  const { areaY, lineY, dot, ruleX } = page.plot;
  const values = sweep.map(({ settings }) => settings[0]);
  const isScale = values.every(({ value }) => typeof value === "number");
  const data = points
    .map((point, i) => ({ ...pointOf(point, i), at: isScale ? Number(values[i].value) : i }))
    .sort((a, b) => a.at - b.at);
  const band = { x: "at", y1: "low", y2: "high" };
  const marks = isScale
    ? [areaY(data, { ...band, fill: BLUE, fillOpacity: 0.18 }), lineY(data, { x: "at", y: "x", stroke: BLUE })]
    : [ruleX(data, { ...band, stroke: BLUE, strokeWidth: 2 })];
  const ticks = data.length <= MOST_TICKS ? data.map(({ at }) => at) : undefined;
  const words = { type: "point", tickFormat: (i: number) => shorten(printable(values[i].text), 14) } as const;
  const chart = page.chart({
    width: isWide ? page.widths.wide : page.widths.usual,
    height: 200,
    marginLeft: 52,
    marginBottom: 38,
    x: { label: printable(values[0].path), ...(isScale ? { ticks, tickFormat: figure } : words) },
    y: { label: null, grid: true, nice: true, ticks: 5, percent: isShare },
    marks: [...marks, dot(data, { x: "at", y: "x", fill: BLUE, r: 2.5 })],
  });
  return page[isWide ? "wideCard" : "card"](isShare ? `${name}, in % of games` : name, chart);
}

/** A grid has no one scale, so its first series is drawn with a row for each point. */
function gridChart(page: Page, simulation: Simulation, { name, isShare, points }: Series): Node {
  const shown = simulation.sweep.slice(0, MOST_BARS);
  const names = shown.map(({ settings }) => settings.map(({ text }) => text).join(", "));
  const x = { label: printable(`${name}, with its 95% interval`), ...(isShare && { tickFormat: "%" }) };
  return page.dots(names, points.slice(0, MOST_BARS), { x, isWide: true });
}

/** The charts go in pairs. An odd one out has the table beside it, or has a row to itself if the table is too wide. */
export function sweepCards(page: Page, simulation: Simulation): HTMLElement[] {
  const { series, note } = sweepSeries(simulation, MOST_SERIES);
  const isOdd = series.length % 2 === 1;
  const isBeside = isOdd && series.length <= 3;
  const figures = [page.table(sweepTable(simulation, series)), ...note.map((text) => page.element("p", text))];
  if (simulation.sweep[0].settings.length > 1) {
    const caption = gridCaption(simulation).map((text) => page.element("p", text));
    return [page.wideCard("At each combination", ...caption, gridChart(page, simulation, series[0]), ...figures)];
  }
  return [
    ...series.map((line, i) => lineCard(page, simulation, line, isOdd && !isBeside && i === series.length - 1)),
    page[isBeside ? "card" : "wideCard"]("At each value", ...figures),
  ];
}
