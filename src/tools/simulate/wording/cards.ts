/** A simulation's report as cards with charts, for `--html` and the workbench. */

import { printable } from "../../../engine/problems/words.js";
import type { Simulation, Variant } from "../simulation.js";
import type { Measure, Report } from "../variant-report.js";
import { banCard, differenceCard, shareChart, standingCards, sweepCards } from "./answer-charts.js";
import { caveatsOf } from "./caveats.js";
import { fairnessTable } from "./fairness.js";
import { modNamesOf, summaryOf } from "./headings.js";
import { BLUE, MOST_BARS, ORANGE, type Page } from "./page-parts.js";
import {
  argumentGroups,
  argumentTable,
  figure,
  measuresOf,
  measureTable,
  outcomeTable,
  sharesOf,
  shareTable,
  tracksOf,
  trackTable,
} from "./tables.js";

/** This styles what is inside an element of the class `report`. The page around it must define the colour variables. */
export const REPORT_STYLE = `
.report h2 { margin: 24px 0 10px } .report h3 { margin: 0 0 6px; font-size: 15px; overflow-wrap: anywhere }
.report p { margin: 4px 0 12px; color: var(--muted) }
.report p.caution { margin: 0; padding: 5px 12px; color: var(--warning); background: var(--warning-soft); border-left: 3px solid ${ORANGE} }
.report { container-type: inline-size }
.report .cards { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 14px; margin-top: 14px }
@container (max-width: 759px) { .report .cards { grid-template-columns: minmax(0, 1fr) } }
.report section { background: var(--surface); border: 1px solid var(--line); border-radius: 8px; padding: 14px; overflow-x: auto }
.report section.wide { grid-column: 1 / -1 } .report figure { margin: 0 }
.report section > svg, .report figure > svg { width: 100% }
.report table { border-collapse: collapse; width: 100%; font-size: 13px; font-variant-numeric: tabular-nums; margin-top: 6px }
.report :is(th, td) { text-align: right; padding: 3px 6px; border-bottom: 1px solid var(--line) }
.report :is(th, td):first-child { text-align: left }`;

function shareCards(page: Page, report: Report, of: "endings" | "winners"): HTMLElement[] {
  const shares = sharesOf(report, of).slice(0, MOST_BARS);
  if (shares.every(({ games, value }) => games === 0 || value === 1)) return [];
  const names = shares.map(({ name }) => name);
  const chart = shareChart(page, names, shares, "share of games, with its 95% interval");
  const { head, rows } = shareTable(report, of);
  return [page.card(`${head[0]}s`, chart, page.table({ head, rows: rows.slice(0, MOST_BARS) }))];
}

function histogramCard(page: Page, name: string, { histogram, mean, sd }: Measure): HTMLElement {
  const { rectY, ruleX, ruleY } = page.plot;
  const marks = [
    rectY(histogram, { x1: "from", x2: "to", y: "games", fill: BLUE, insetLeft: 0.5 }),
    ruleY([0]),
    ruleX([mean], { stroke: ORANGE, strokeWidth: 2 }),
  ];
  const y = { grid: true, tickFormat: "~s", label: "games" };
  const chart = page.chart({ height: 190, marginLeft: 48, x: { label: null }, y, marks });
  return page.card(`${name}: mean ${figure(mean)}, sd ${figure(sd)}`, chart);
}

function trackCards(page: Page, report: Report): HTMLElement[] {
  const { areaY, lineY } = page.plot;
  return tracksOf(report).map(({ name, line, few }) => {
    const data = line.map(({ move, mean, interval: [low, high] }) => ({ move, mean, low, high }));
    const marks = [
      areaY(data, { x: "move", y1: "low", y2: "high", fill: BLUE, fillOpacity: 0.18 }),
      lineY(data, { x: "move", y: "mean", stroke: BLUE }),
    ];
    const y = { label: null, grid: true, nice: true, ticks: 5 };
    const chart = page.chart({ height: 200, marginLeft: 52, marginBottom: 38, x: { label: "move" }, y, marks });
    return page.card(`${name}, move by move`, chart, page.table(trackTable(few)));
  });
}

function choiceCards(page: Page, report: Report): HTMLElement[] {
  return argumentGroups(report, MOST_BARS).map(({ title, values, left }) => {
    const parts = values.flatMap(({ outcomes }, y) =>
      Object.entries(outcomes).map(([outcome, times]) => ({ y, outcome: printable(outcome), times })),
    );
    const several = parts.length > values.length;
    const names = values.map(({ value }) => value);
    const chart = page.rows(names, {
      x: { label: "times chosen", tickFormat: "~s", grid: true },
      color: { type: "categorical", legend: several },
      marks: [page.plot.barX(parts, { x: "times", y: "y", fill: several ? "outcome" : BLUE })],
    });
    const heading = left > 0 ? `${title}: the ${values.length} chosen most` : title;
    return page.card(heading, chart, page.table(argumentTable(report, title, values)));
  });
}

function variantCards(page: Page, variant: Variant, simulation: Simulation): HTMLElement {
  const { report } = variant;
  const measures = measuresOf(report, simulation.asked).filter(([, { mean }]) => mean !== null);
  const tables = [fairnessTable(report), measureTable(measures), outcomeTable(report)].filter(
    ({ rows }) => rows.length > 0,
  );
  return page.cards(
    ...trackCards(page, report),
    ...standingCards(page, variant, simulation),
    ...shareCards(page, report, "endings"),
    ...shareCards(page, report, "winners"),
    ...measures.map(([name, measure]) => histogramCard(page, name, measure)),
    ...(tables.length > 0 ? [page.card("Figures", ...tables.map((table) => page.table(table)))] : []),
    ...choiceCards(page, report),
  );
}

/** Makes everything that comes between the report's title and its sample games. */
export function reportParts(page: Page, simulation: Simulation): HTMLElement[] {
  const { base, mods, sweep, bans } = simulation;
  const answers = [
    ...mods.map((mod) => differenceCard(page, mod, simulation)),
    ...(sweep.length > 0 ? sweepCards(page, simulation) : []),
    ...(bans.length > 0 ? [banCard(page, simulation)] : []),
  ];
  const asItIs = variantCards(page, base, simulation);
  const heading = mods.length > 0 ? `Without ${modNamesOf(simulation)}` : "The game as it is";
  return [
    page.element("p", summaryOf(simulation)),
    ...caveatsOf(simulation).map((text) => page.caution(text)),
    ...(answers.length > 0 ? [page.cards(...answers)] : []),
    ...(answers.length > 0 && asItIs.childElementCount > 0 ? [page.element("h2", heading)] : []),
    asItIs,
    ...mods.flatMap((variant) => [page.element("h2", `With ${variant.name}`), variantCards(page, variant, simulation)]),
  ];
}
