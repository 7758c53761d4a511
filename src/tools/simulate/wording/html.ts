/** The report for `--html`: one page with no script and nothing to fetch. */

import type { Simulation } from "../simulation.js";
import { REPORT_STYLE, reportParts } from "./cards.js";
import { type SampleGame, samplesOf, titleOf } from "./headings.js";
import { Page } from "./page-parts.js";

const STYLE = `
:root { --muted: #525c6e; --surface: white; --line: #dfe3ea; --warning: #5c4308; --warning-soft: #fdf3d9 }
body { font: 15px/1.45 system-ui, sans-serif; color: #1d2330; background: #f4f5f8; max-width: 1100px; margin: 0 auto; padding: 20px }
h1 { margin: 0; overflow-wrap: anywhere } code { font-size: 13px }${REPORT_STYLE}`;

export async function htmlPage(title: string, partsOf: (page: Page) => HTMLElement[]): Promise<string> {
  const [plot, { parseHTML }] = await Promise.all([import("@observablehq/plot"), import("linkedom")]);
  const { document } = parseHTML("<!doctype html><html><head></head><body></body></html>");
  const page = new Page(plot, document);
  const parts = [page.element("h1", title), ...partsOf(page)];
  // linkedom does not escape the text of a <title>, so the heading's escaped HTML is used for it.
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>${parts[0].innerHTML}</title><style>${STYLE}</style></head>
<body class="report">${parts.map((part) => part.outerHTML).join("\n")}</body></html>
`;
}

export function htmlReport(simulation: Simulation, commandFor: (sample: SampleGame) => string): Promise<string> {
  return htmlPage(titleOf(simulation), (page) => [
    ...reportParts(page, simulation),
    page.element("h2", "Sample games, as scenarios"),
    ...samplesOf(simulation).map((one) => page.element("p", `${one.label}: `, page.element("code", commandFor(one)))),
  ]);
}
