import { colours } from "../../../cli/output.js";
import { counted, printable } from "../../../engine/problems/words.js";
import { table } from "../../common/table.js";
import type { Measure } from "../report.js";
import type { Reach } from "../sample.js";
import type { ShrunkFault } from "../simulation.js";
import { banCaption, banTable, standingsOf, sweepLines, sweepTable } from "./answers.js";
import type { Estimate } from "./estimates.js";
import type { SampleGame, SimulationView } from "./simulation-view.js";
import {
  argumentGroups,
  argumentTable,
  changesAmong,
  differenceTable,
  measuresOf,
  measureTable,
  outcomeTable,
  shareTable,
  type TextTable,
} from "./tables.js";

const BLOCKS = " ▁▂▃▄▅▆▇█";
const SPARK_WIDTH = 20;
const LINE_WIDTH = 24;
const MOST_LINES = 4;
const MOST_VALUES = 12;
const MOST_ROWS = 30;

const FAULT_HEADINGS: Record<Reach, string> = {
  shows: "This scenario shows the fault",
  leads: "This scenario leads up to the fault, and stops just before it",
  starts: "This scenario is only the start of the game that faults",
};

/** A histogram on one line, from the least value to the greatest. */
function spark({ histogram }: Measure): string {
  const step = Math.ceil(histogram.length / SPARK_WIDTH);
  const heights: number[] = [];
  histogram.forEach(({ games }, i) => {
    heights[Math.floor(i / step)] = (heights[Math.floor(i / step)] ?? 0) + games;
  });
  const highest = Math.max(...heights);
  return heights.map((games) => BLOCKS[Math.ceil((games / highest) * (BLOCKS.length - 1))]).join("");
}

/** Each as a dot within its interval, all on one scale. */
function whiskers(points: readonly Estimate[]): string[] {
  const all = points.flatMap(({ value, interval }) => [value, ...interval]).filter((one) => one !== null);
  const [least, most] = [Math.min(...all), Math.max(...all)];
  const column = (value: number): number => Math.round(((value - least) / (most - least || 1)) * (LINE_WIDTH - 1));
  return points.map(({ value, interval }) => {
    if (value === null) return "";
    const [low, dot, high] = [interval[0] ?? value, value, interval[1] ?? value].map(column);
    return `${" ".repeat(low)}${"─".repeat(Math.max(0, dot - low))}●${"─".repeat(Math.max(0, high - dot))}`;
  });
}

function shown({ head, rows }: TextTable, left: readonly number[] = [0], hidden = 0, most = MOST_ROWS): string[] {
  const more = hidden + Math.max(0, rows.length - most);
  const note = more > 0 ? `\n... and ${counted(more, "more row")}, which --json has` : "";
  return rows.length > 0 ? [table(head, rows.slice(0, most), left) + note] : [];
}

function details({ base: { report }, plan }: SimulationView): string[] {
  const measures = measuresOf(report, plan.metrics);
  const { head, rows } = measureTable(measures);
  const sparks = measures.map(([, measure]) => spark(measure));
  return [
    ...shown(shareTable(report, "endings")),
    ...shown(shareTable(report, "winners"), [0], 0, MOST_VALUES),
    ...shown({ head: [...head, "histogram"], rows: rows.map((row, i) => [...row, sparks[i]]) }, [0, head.length]),
    ...shown(outcomeTable(report)),
    ...argumentGroups(report, MOST_VALUES).flatMap(({ title, values, left }) =>
      shown(argumentTable(report, title, values), [0], left),
    ),
  ];
}

function comparisons({ mods, plan }: SimulationView): string[] {
  return mods.map(({ name, differences }) => {
    const { changes, note } = changesAmong(differences, plan.metrics);
    const heading = mods.length > 1 ? [colours.bold(printable(`With ${name}`))] : [];
    return [...heading, ...shown(differenceTable(changes), [0, 5], 0, 2 * MOST_ROWS), ...note].join("\n");
  });
}

function swept(findings: SimulationView): string[] {
  if (findings.sweep.length === 0) return [];
  const { lines, note } = sweepLines(findings, MOST_LINES);
  const { head, rows } = sweepTable(findings, lines);
  const drawn = whiskers(lines[0].points);
  const withLine = { head: head.toSpliced(3, 0, ""), rows: rows.map((row, i) => row.toSpliced(3, 0, drawn[i])) };
  return [[...shown(withLine, [0, 3], 0, Infinity), ...note].join("\n")];
}

function banned(findings: SimulationView): string[] {
  return shown(banTable(findings), [0, 3], 0, Infinity).map((rows) => `${printable(banCaption(findings))}\n${rows}`);
}

/** What `--vs`, `--sweep` and `--ban` ask stands in for the details. */
export function terminalReport(
  findings: SimulationView,
  shrunk: readonly ShrunkFault[],
  commandFor: (sample: SampleGame) => string,
): string {
  const { title, summary, cautions, samples, base, plan, mods, sweep } = findings;
  const standings = mods.length + sweep.length > 0 ? [] : standingsOf(base, plan).flatMap(({ table }) => shown(table));
  const answers = [...comparisons(findings), ...swept(findings), ...banned(findings)];
  const commands = samples.map((sample) => `  ${printable(sample.label)}:\n    ${commandFor(sample)}`);
  const head = [
    colours.bold(printable(title)),
    printable(summary),
    ...cautions.map((one) => colours.yellow(printable(one))),
  ];
  const games = commands.length > 0 ? [[colours.bold("Sample games, as scenarios"), ...commands].join("\n")] : [];
  const faults = shrunk.map(({ scenario, reach }) => `${colours.bold(FAULT_HEADINGS[reach])}\n${scenario}`);
  const body = answers.length > 0 ? answers : details(findings);
  return [head.join("\n"), ...standings, ...body, ...games, ...faults].join("\n\n");
}
