/** `--html`: one page with no script and nothing to fetch. */
import type { Measure, Report } from "../../analysis/simulate/report.js";
import type { Findings } from "../../library/findings.js";
import type { Side } from "../../library/simulation.js";
import { printable } from "../../problems/words.js";
import { banCard, differenceCard, standingCards, sweepCards } from "./answer-charts.js";
import { BLUE, MOST_BARS, ORANGE, Page, WIDTH } from "./page-parts.js";
import {
  argumentGroups,
  argumentTable,
  figure,
  measuresOf,
  measureTable,
  outcomeTable,
  type Share,
  sharesOf,
  shareTable,
} from "./tables.js";

const STYLE = `
body { font: 15px/1.45 system-ui, sans-serif; color: #1d2330; background: #f4f5f8; max-width: 1100px; margin: 0 auto; padding: 20px }
h1 { margin: 0; overflow-wrap: anywhere } h2 { margin: 24px 0 10px } h3 { margin: 0 0 6px; font-size: 15px; overflow-wrap: anywhere }
p { margin: 4px 0 12px; color: #525c6e }
p.caution { margin: 0; padding: 5px 12px; color: #5c4308; background: #fdf3d9; border-left: 3px solid ${ORANGE} }
.cards { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 14px; margin-top: 14px }
@media (max-width: 799px) { .cards { grid-template-columns: minmax(0, 1fr) } }
section { background: white; border: 1px solid #dfe3ea; border-radius: 8px; padding: 14px; overflow-x: auto }
section.wide { grid-column: 1 / -1 } figure { margin: 0 }
section > svg, figure > svg { width: 100% }
table { border-collapse: collapse; width: 100%; font-size: 13px; font-variant-numeric: tabular-nums; margin-top: 6px }
th, td { text-align: right; padding: 3px 6px; border-bottom: 1px solid #edf0f4 }
th:first-child, td:first-child { text-align: left } code { font-size: 13px }`;

function shareCards(page: Page, title: string, all: readonly Share[]): HTMLElement[] {
  const { barX, ruleY } = page.plot;
  const shares = all.slice(0, MOST_BARS);
  if (shares.every(({ games, share }) => games === 0 || share === 1)) return [];
  const y = shares.map((_, i) => i);
  const marks = [
    barX(shares, { x: "share", y, fill: BLUE }),
    ruleY(shares, { x1: (one: Share) => one.interval[0], x2: (one: Share) => one.interval[1], y, strokeWidth: 2 }),
  ];
  const x = { domain: [0, 1], tickFormat: "%", label: "share of games, with its 95% interval", grid: true };
  return [
    page.card(
      `${title}s`,
      page.rows(
        shares.map(({ name }) => name),
        { x, marks },
      ),
      page.table(shareTable(title, shares)),
    ),
  ];
}

function histogramCard(page: Page, name: string, { histogram, mean, sd }: Measure): HTMLElement {
  const { plot, rectY, ruleX, ruleY } = page.plot;
  const marks = [
    rectY(histogram, { x1: "from", x2: "to", y: "games", fill: BLUE, insetLeft: 0.5 }),
    ruleY([0]),
    ruleX([mean], { stroke: ORANGE, strokeWidth: 2 }),
  ];
  const y = { grid: true, tickFormat: "~s", label: "games" };
  const chart = plot({
    document: page.document,
    width: WIDTH,
    height: 190,
    marginLeft: 48,
    style: { fontSize: "12px" },
    x: { label: null },
    y,
    marks,
  });
  return page.card(`${name}: mean ${figure(mean)}, sd ${figure(sd)}`, chart);
}

function choiceCards(page: Page, report: Report): HTMLElement[] {
  return argumentGroups(report, MOST_BARS).map(({ title, values, left }) => {
    const parts = values.flatMap(({ outcomes }, y) =>
      Object.entries(outcomes).map(([outcome, times]) => ({ y, outcome: printable(outcome), times })),
    );
    const several = parts.length > values.length;
    const chart = page.rows(
      values.map(({ value }) => value),
      {
        x: { label: "times chosen", tickFormat: "~s", grid: true },
        color: { type: "categorical", legend: several },
        marks: [page.plot.barX(parts, { x: "times", y: "y", fill: several ? "outcome" : BLUE })],
      },
    );
    return page.card(
      left > 0 ? `${title}: the ${values.length} chosen most` : title,
      chart,
      page.table(argumentTable(report, title, values)),
    );
  });
}

function sideCards(page: Page, side: Side, findings: Findings): HTMLElement {
  const { report } = side;
  const measures = measuresOf(report, findings.plan.metrics).filter(([, { mean }]) => mean !== null);
  const tables = [measureTable(measures), outcomeTable(report)].filter(({ rows }) => rows.length > 0);
  const standings = standingCards(page, side, findings);
  const details = [
    ...shareCards(page, "Ending", sharesOf(report, "endings")),
    ...shareCards(page, "Winner", sharesOf(report, "winners")),
    ...measures.map(([name, measure]) => histogramCard(page, name, measure)),
    ...(tables.length > 0 ? [page.card("Figures", ...tables.map((table) => page.table(table)))] : []),
    ...choiceCards(page, report),
  ];
  return page.cards(...standings, ...details);
}

export async function htmlReport(findings: Findings): Promise<string> {
  const { title, summary, cautions, base, mods, modNames, sweep, bans, samples } = findings;
  const [plot, { parseHTML }] = await Promise.all([import("@observablehq/plot"), import("linkedom")]);
  const { document } = parseHTML("<!doctype html><html><head></head><body></body></html>");
  const page = new Page(plot, document);
  const answers = [
    ...mods.map(({ differences }, i) => differenceCard(page, modNames[i], differences, findings)),
    ...(sweep.length > 0 ? sweepCards(page, findings) : []),
    ...(bans.length > 0 ? [banCard(page, findings)] : []),
  ];
  const asItIs = sideCards(page, base, findings);
  const parts = [
    page.element("h1", title),
    page.element("p", summary),
    ...cautions.map((text) => Object.assign(page.element("p", text), { className: "caution" })),
    ...(answers.length > 0 ? [page.cards(...answers)] : []),
    ...(answers.length > 0 && asItIs.childElementCount > 0 ? [page.element("h2", "The game as it is")] : []),
    asItIs,
    ...mods.flatMap((side, i) => [page.element("h2", `With ${modNames[i]}`), sideCards(page, side, findings)]),
    page.element("h2", "Sample games, as scenarios"),
    ...samples.map(({ label, command }) => page.element("p", `${label}: `, page.element("code", command))),
  ];
  // The library writes a <title>'s text unescaped, so it is borrowed from the heading.
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>${parts[0].innerHTML}</title><style>${STYLE}</style></head>
<body>${parts.map((part) => part.outerHTML).join("\n")}</body></html>
`;
}
