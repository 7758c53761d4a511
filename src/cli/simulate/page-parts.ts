/** The parts that the page is made of. It is built as a document, so names stay text. */
import { printable, shorten } from "../../problems/words.js";
import type { TextTable } from "./tables.js";

type Plot = typeof import("@observablehq/plot");

export const BLUE = "#3b6fd4";
export const ORANGE = "#e08a1e";
export const GREY = "#98a1ad";
export const WIDTH = 480;
export const MOST_BARS = 40;

export class Page {
  constructor(
    readonly plot: Plot,
    readonly document: Document,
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

  wideCard(title: string, ...content: Node[]): HTMLElement {
    return Object.assign(this.card(title, ...content), { className: "wide" });
  }

  table({ head, rows }: TextTable): HTMLElement {
    const row = (tag: string, cells: readonly string[]): HTMLElement =>
      this.element("tr", ...cells.map((cell) => this.element(tag, cell)));
    return this.element("table", row("th", head), ...rows.map((cells) => row("td", cells)));
  }

  /** A chart with a named row for each item. Rows are told apart by index, as shortened names may be alike. */
  rows(names: readonly string[], options: Parameters<Plot["plot"]>[0]): Node {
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
}
