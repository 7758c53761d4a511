/** The elements that a report's page is made of. They are built through the DOM, so a name from a game stays text. */
import { printable, shorten } from "../../../engine/problems/words.js";
import type { Estimate, TextTable } from "./tables.js";

/** This names only the functions that we draw with, so that the workbench bundles no more of the library than that. */
type Plot = Pick<
  typeof import("@observablehq/plot"),
  "plot" | "areaY" | "barX" | "dot" | "lineY" | "rectY" | "ruleX" | "ruleY"
>;
type ChartOptions = Parameters<Plot["plot"]>[0];

export const BLUE = "#3b6fd4";
export const ORANGE = "#e08a1e";
const GREY = "#98a1ad";
export const MOST_BARS = 40;

/** Makes a point of a chart. If the estimate has no interval, both ends are put at its value. */
export function pointOf({ value, interval }: Estimate, y: number): Record<"x" | "low" | "high" | "y", number | null> {
  return { x: value, low: interval[0] ?? value, high: interval[1] ?? value, y };
}

export const WHISKERS = { x1: "low", x2: "high", y: "y", strokeWidth: 2 };

interface DotChart {
  /** The axis, as Plot takes it. */
  readonly x: object;
  readonly isWide?: boolean;
  /** Where a line marks no advantage. */
  readonly even?: number;
  /** Which dots are grey, because they may be noise. */
  readonly isGrey?: (estimate: Estimate) => boolean;
}

export class Page {
  constructor(
    readonly plot: Plot,
    readonly document: Document,
    /** The widths of a chart in half a row, and in a whole row. */
    readonly widths = { usual: 480, wide: 960 },
  ) {}

  element(tag: string, ...children: Array<Node | string>): HTMLElement {
    const element = this.document.createElement(tag);
    element.append(...children.map((child) => (typeof child === "string" ? printable(child) : child)));
    return element;
  }

  caution(text: string): HTMLElement {
    return Object.assign(this.element("p", text), { className: "caution" });
  }

  cards(...sections: HTMLElement[]): HTMLElement {
    return Object.assign(this.element("div", ...sections), { className: "cards" });
  }

  card(title: string, ...content: Node[]): HTMLElement {
    const card = this.element("section", this.element("h3", title), ...content);
    // A broad table scrolls, which the keyboard must be able to do too.
    if (card.querySelector("table")) card.setAttribute("tabindex", "0");
    return card;
  }

  wideCard(title: string, ...content: Node[]): HTMLElement {
    return Object.assign(this.card(title, ...content), { className: "wide" });
  }

  table({ head, rows }: TextTable): HTMLElement {
    const row = (tag: string, cells: readonly string[]): HTMLElement =>
      this.element("tr", ...cells.map((cell) => this.element(cell === "" ? "td" : tag, cell)));
    return this.element("table", row("th", head), ...rows.map((cells) => row("td", cells)));
  }

  /** A screen reader takes a chart as one picture, because its card's heading and table say what it shows. */
  chart(options: ChartOptions): Node {
    const { document, widths } = this;
    const chart = this.plot.plot({ document, width: widths.usual, style: { fontSize: "12px" }, ...options });
    for (const part of chart.querySelectorAll("[aria-label]")) {
      part.setAttribute("data-mark", part.getAttribute("aria-label") ?? "");
      part.removeAttribute("aria-label");
    }
    chart.setAttribute("role", "img");
    chart.setAttribute("aria-label", "Chart");
    return chart;
  }

  /**
   * Makes a chart with a named row for each item. Rows are told apart by index, because shortened names may be alike.
   */
  rows(names: readonly string[], options: ChartOptions): Node {
    const labels = names.map((name) => shorten(printable(name), 26));
    return this.chart({
      height: 44 + 22 * names.length,
      marginTop: 6,
      marginBottom: 38,
      marginLeft: 16 + 7 * Math.max(...labels.map((label) => label.length)),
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

  /** Makes a chart with a row for each estimate, which is drawn as a dot within its interval. */
  dots(names: readonly string[], estimates: readonly Estimate[], { x, isWide, even, isGrey }: DotChart): Node {
    const { dot, ruleX, ruleY } = this.plot;
    const points = estimates.map((one, i) => ({ ...pointOf(one, i), colour: isGrey?.(one) ? GREY : BLUE }));
    return this.rows(names, {
      width: isWide ? this.widths.wide : this.widths.usual,
      x: { grid: true, ticks: 5, inset: 16, ...x },
      color: { type: "identity" },
      marks: [
        ruleX(even === undefined ? [] : [even], { strokeDasharray: "4 3" }),
        ruleY(points, { ...WHISKERS, stroke: "colour" }),
        dot(points, { x: "x", y: "y", fill: "colour", r: 4 }),
      ],
    });
  }
}
