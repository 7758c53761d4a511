/** `--html`: one page with no script and nothing to fetch. It is built as a document, so names stay text. */
import type { Difference, Measure, Report } from "../../analysis/simulate/report.js";
import type { Findings } from "../../library/findings.js";
import { printable, shorten } from "../../problems/words.js";
import {
  argumentGroups,
  argumentTable,
  differenceTable,
  figure,
  measuresOf,
  measureTable,
  outcomeTable,
  type Share,
  sharesOf,
  shareTable,
  type TextTable,
} from "./tables.js";

type Plot = typeof import("@observablehq/plot");

const BLUE = "#3b6fd4";
const ORANGE = "#e08a1e";
const GREY = "#98a1ad";
const WIDTH = 480;
const MOST_BARS = 40;

const STYLE = `
body { font: 15px/1.45 system-ui, sans-serif; color: #1d2330; background: #f4f5f8; max-width: 1100px; margin: 0 auto; padding: 20px }
h1 { margin: 0; overflow-wrap: anywhere } h2 { margin: 24px 0 10px } h3 { margin: 0 0 6px; font-size: 15px; overflow-wrap: anywhere }
p { margin: 4px 0 12px; color: #525c6e }
.cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 480px), 1fr)); gap: 14px }
section { background: white; border: 1px solid #dfe3ea; border-radius: 8px; padding: 14px; overflow-x: auto }
section.wide { grid-column: 1 / -1 } figure { margin: 0 }
table { border-collapse: collapse; width: 100%; font-size: 13px; font-variant-numeric: tabular-nums; margin-top: 6px }
th, td { text-align: right; padding: 3px 6px; border-bottom: 1px solid #edf0f4 }
th:first-child, td:first-child { text-align: left } code { font-size: 13px }`;

class Page {
  constructor(
    private readonly plot: Plot,
    private readonly document: Document,
  ) {}

  element(tag: string, ...children: Array<Node | string>): HTMLElement {
    const element = this.document.createElement(tag);
    element.append(...children.map((child) => (typeof child === "string" ? printable(child) : child)));
    return element;
  }

  cards(...sections: HTMLElement[]): HTMLElement {
    return Object.assign(this.element("div", ...sections), { className: "cards" });
  }

  card(title: string, ...content: Node[]): HTMLElement {
    return this.element("section", this.element("h3", title), ...content);
  }

  table({ head, rows }: TextTable): HTMLElement {
    const row = (tag: string, cells: readonly string[]): HTMLElement =>
      this.element("tr", ...cells.map((cell) => this.element(tag, cell)));
    return this.element("table", row("th", head), ...rows.map((cells) => row("td", cells)));
  }

  /** A chart with a named row for each item. Rows are told apart by index, as shortened names may be alike. */
  private rows(names: readonly string[], options: Parameters<Plot["plot"]>[0]): Node {
    const labels = names.map((name) => shorten(printable(name), 26));
    return this.plot.plot({
      document: this.document,
      width: WIDTH,
      height: 44 + 22 * names.length,
      marginTop: 6,
      marginBottom: 38,
      marginLeft: 16 + 7 * Math.max(...labels.map((label) => label.length)),
      style: { fontSize: "12px" },
      y: {
        type: "band",
        domain: names.map((_, i) => i),
        tickFormat: (i: number) => labels[i],
        tickSize: 0,
        label: null,
      },
      ...options,
    });
  }

  private shares(title: string, all: readonly Share[]): HTMLElement[] {
    const { barX, ruleY } = this.plot;
    const shares = all.slice(0, MOST_BARS);
    if (!shares.some(({ games }) => games > 0)) return [];
    const y = shares.map((_, i) => i);
    const marks = [
      barX(shares, { x: "share", y, fill: BLUE }),
      ruleY(shares, { x1: (one: Share) => one.interval[0], x2: (one: Share) => one.interval[1], y, strokeWidth: 2 }),
    ];
    const x = { domain: [0, 1], tickFormat: "%", label: "share of games, with its 95% interval", grid: true };
    return [
      this.card(
        `${title}s`,
        this.rows(
          shares.map(({ name }) => name),
          { x, marks },
        ),
        this.table(shareTable(title, shares)),
      ),
    ];
  }

  private histogram(name: string, { histogram, mean, sd }: Measure): HTMLElement {
    const { plot, rectY, ruleX, ruleY } = this.plot;
    const marks = [
      rectY(histogram, { x1: "from", x2: "to", y: "games", fill: BLUE, insetLeft: 0.5 }),
      ruleY([0]),
      ruleX([mean], { stroke: ORANGE, strokeWidth: 2 }),
    ];
    const y = { grid: true, tickFormat: "~s", label: "games" };
    const chart = plot({
      document: this.document,
      width: WIDTH,
      height: 190,
      marginLeft: 48,
      style: { fontSize: "12px" },
      x: { label: null },
      y,
      marks,
    });
    return this.card(`${name}: mean ${figure(mean)}, sd ${figure(sd)}`, chart);
  }

  private choices(report: Report): HTMLElement[] {
    return argumentGroups(report, MOST_BARS).map(({ title, values, left }) => {
      const parts = values.flatMap(({ outcomes }, y) =>
        Object.entries(outcomes).map(([outcome, times]) => ({ y, outcome: printable(outcome), times })),
      );
      const several = parts.length > values.length;
      const chart = this.rows(
        values.map(({ value }) => value),
        {
          x: { label: "times chosen", tickFormat: "~s", grid: true },
          color: { type: "categorical", legend: several },
          marks: [this.plot.barX(parts, { x: "times", y: "y", fill: several ? "outcome" : BLUE })],
        },
      );
      return this.card(
        left > 0 ? `${title}: the ${values.length} chosen most` : title,
        chart,
        this.table(argumentTable(report, title, values)),
      );
    });
  }

  report(report: Report): HTMLElement {
    const measured = measuresOf(report).filter(([, { mean }]) => mean !== null);
    return this.cards(
      ...this.shares("Ending", sharesOf(report, "endings")),
      ...this.shares("Winner", sharesOf(report, "winners")),
      ...measured.map(([name, measure]) => this.histogram(name, measure)),
      this.card("Figures", this.table(measureTable(report)), this.table(outcomeTable(report))),
      ...this.choices(report),
    );
  }

  differences(all: readonly Difference[]): HTMLElement {
    const { dot, ruleX, ruleY } = this.plot;
    const table = differenceTable(all);
    const points = all
      .map(({ without, with: withMod, difference, interval, withinNoise }, i) => {
        const scale = Math.max(Math.abs(without), Math.abs(withMod)) || 1;
        const [x, low, high] = [difference, ...interval].map((value) => (value ?? difference) / scale);
        return { x, low, high, name: table.rows[i][0], colour: withinNoise ? GREY : ORANGE };
      })
      .slice(0, MOST_BARS);
    const y = points.map((_, i) => i);
    const chart = this.rows(
      points.map(({ name }) => name),
      {
        width: 2 * WIDTH,
        x: { tickFormat: "+%", label: "difference, as a share of the larger side; grey is within noise", grid: true },
        color: { type: "identity" },
        marks: [
          ruleX([0]),
          ruleY(points, { x1: "low", x2: "high", y, stroke: "colour", strokeWidth: 2 }),
          dot(points, { x: "x", y, fill: "colour", r: 4 }),
        ],
      },
    );
    return this.cards(
      Object.assign(this.card("What the mod changes", chart, this.table(table)), { className: "wide" }),
    );
  }
}

export async function htmlReport({ title, summary, sides, differences, samples }: Findings): Promise<string> {
  const [plot, { parseHTML }] = await Promise.all([import("@observablehq/plot"), import("linkedom")]);
  const { document } = parseHTML("<!doctype html><html><head></head><body></body></html>");
  const page = new Page(plot, document);
  const parts = [
    page.element("h1", title),
    page.element("p", summary),
    ...(differences?.length ? [page.differences(differences)] : []),
    ...sides.flatMap(({ label, report }) => [...(differences ? [page.element("h2", label)] : []), page.report(report)]),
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
