/** A simulation's report as text for a terminal. */
import type { Palette } from "../../../engine/problems/show.js";
import { counted, printable } from "../../../engine/problems/words.js";
import { table } from "../../common/table.js";
import type { Reach } from "../sample.js";
import type { Simulation } from "../simulation.js";
import type { Measure, Report } from "../variant-report.js";
import { banCaption, banTable, gridCaption, standingsOf, standingsTable, sweepTable } from "./answers.js";
import { caveatsOf } from "./caveats.js";
import { fairnessTable } from "./fairness.js";
import { type SampleGame, samplesOf, summaryOf, titleOf } from "./headings.js";
import { sweepSeries } from "./sweep-series.js";
import {
  argumentGroups,
  argumentTable,
  changesAmong,
  differenceTable,
  type Estimate,
  measuresOf,
  measureTable,
  outcomeTable,
  shareTable,
  type TextTable,
  tracksOf,
  trackTable,
} from "./tables.js";

const BLOCKS = " ▁▂▃▄▅▆▇█";
const SPARK_WIDTH = 20;
const LINE_WIDTH = 24;
const MOST_SERIES = 4;
const MOST_VALUES = 12;
const MOST_ROWS = 30;

const FAULT_HEADINGS: Record<Reach, string> = {
  shows: "This scenario shows the fault",
  leads: "This scenario leads up to the fault, and stops just before it",
  starts: "This scenario is only the start of the game that faults",
};

/** Draws a histogram on one line, from the least value to the greatest. */
function sparkline({ histogram }: Measure): string {
  const step = Math.ceil(histogram.length / SPARK_WIDTH);
  const heights: number[] = [];
  histogram.forEach(({ games }, i) => {
    heights[Math.floor(i / step)] = (heights[Math.floor(i / step)] ?? 0) + games;
  });
  const highest = Math.max(...heights);
  return heights.map((games) => BLOCKS[Math.ceil((games / highest) * (BLOCKS.length - 1))]).join("");
}

/** Draws each point as a dot within its interval, all on one scale. */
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

interface BlockOptions {
  /** The columns of words, which line up on the left. */
  readonly left?: readonly number[];
  readonly mostRows?: number;
  /** How many rows have been left out already. */
  readonly omitted?: number;
}

/** Returns the table as one block of text, or no block if it has no rows. */
function block(colours: Palette, { head, rows }: TextTable, layout: BlockOptions = {}): string[] {
  const { left, mostRows = MOST_ROWS, omitted = 0 } = layout;
  const more = omitted + Math.max(0, rows.length - mostRows);
  const note = more > 0 ? `\n... and ${counted(more, "more row")}, which --json has` : "";
  return rows.length > 0 ? [table(colours, head, rows.slice(0, mostRows), left) + note] : [];
}

function details(colours: Palette, { base: { report }, asked }: Simulation): string[] {
  const measures = measuresOf(report, asked);
  const { head, rows } = measureTable(measures);
  const withSparks = { head: [...head, "histogram"], rows: rows.map((row, i) => [...row, sparkline(measures[i][1])]) };
  return [
    ...block(colours, shareTable(report, "endings")),
    ...block(colours, shareTable(report, "winners"), { mostRows: MOST_VALUES }),
    ...block(colours, withSparks, { left: [0, head.length] }),
    ...block(colours, outcomeTable(report)),
    ...argumentGroups(report, MOST_VALUES).flatMap(({ title, values, left }) =>
      block(colours, argumentTable(report, title, values), { omitted: left }),
    ),
  ];
}

function modBlocks(colours: Palette, { mods, asked }: Simulation): string[] {
  return mods.map(({ name, differences }) => {
    const { changes, note } = changesAmong(differences, asked);
    const heading = mods.length > 1 ? [colours.bold(printable(`With ${name}`))] : [];
    const rows = block(colours, differenceTable(changes), { left: [0, 5], mostRows: 2 * MOST_ROWS });
    return [...heading, ...rows, ...note].join("\n");
  });
}

function sweepBlocks(colours: Palette, simulation: Simulation): string[] {
  if (simulation.sweep.length === 0) return [];
  const { series, note } = sweepSeries(simulation, MOST_SERIES);
  const { head, rows } = sweepTable(simulation, series);
  const drawn = whiskers(series[0].points);
  // The line is drawn after the first series' interval.
  const at = head.length - series.length + 1;
  const withLine = { head: head.toSpliced(at, 0, ""), rows: rows.map((row, i) => row.toSpliced(at, 0, drawn[i])) };
  const caption = gridCaption(simulation).map(printable);
  const left = [...simulation.sweep[0].settings.keys(), at];
  const mostRows = caption.length > 0 ? MOST_ROWS : Infinity;
  return [[...caption, ...block(colours, withLine, { left, mostRows }), ...note].join("\n")];
}

function banBlocks(colours: Palette, simulation: Simulation): string[] {
  const blocks = block(colours, banTable(simulation), { left: [0, 3], mostRows: Infinity });
  return blocks.map((rows) => `${printable(banCaption(simulation))}\n${rows}`);
}

/** The game as it is and with each mod of `--vs`, each with the words that tell it from the others in a heading. */
function labelled({ base, mods, sweep }: Simulation): Array<{ report: Report; where: string }> {
  const asItIs = { ...base, where: mods.length + sweep.length > 0 ? ", in the game as it is" : "" };
  return [asItIs, ...mods.map((mod) => ({ ...mod, where: `, with ${mod.name}` }))];
}

function fairnessBlocks(colours: Palette, simulation: Simulation): string[] {
  return labelled(simulation).flatMap(({ report, where }) => {
    const { head, rows } = fairnessTable(report);
    return block(colours, { head: head.with(0, head[0] + where), rows });
  });
}

function trackBlocks(colours: Palette, simulation: Simulation): string[] {
  return labelled(simulation).flatMap(({ report, where }) =>
    tracksOf(report).map(({ name, few }) => {
      const { head, rows } = trackTable(few);
      const drawn = whiskers(few.map(({ mean, interval }) => ({ value: mean, interval })));
      const withLine = { head: [...head, ""], rows: rows.map((row, i) => [...row, drawn[i]]) };
      return [colours.bold(printable(name + where)), ...block(colours, withLine, { left: [head.length] })].join("\n");
    }),
  );
}

/** The answers to `--vs`, `--sweep` and `--ban` are shown in place of the details of the game as it is. */
export function terminalReport(
  colours: Palette,
  simulation: Simulation,
  commandFor: (sample: SampleGame) => string,
): string {
  const { base, plan, mods, sweep, faultScenarios } = simulation;
  const head = [
    colours.bold(printable(titleOf(simulation))),
    printable(summaryOf(simulation)),
    ...caveatsOf(simulation).map((caveat) => colours.yellow(printable(caveat))),
  ];
  const standings = mods.length + sweep.length > 0 ? [] : standingsOf(base, plan);
  const answers = [modBlocks, sweepBlocks, banBlocks].flatMap((blocks) => blocks(colours, simulation));
  const commands = samplesOf(simulation).map((sample) => `  ${printable(sample.label)}:\n    ${commandFor(sample)}`);
  return [
    head.join("\n"),
    ...standings.flatMap(([title, players]) => block(colours, standingsTable(title, players, base.report))),
    ...fairnessBlocks(colours, simulation),
    ...(answers.length > 0 ? answers : details(colours, simulation)),
    ...trackBlocks(colours, simulation),
    ...(commands.length > 0 ? [[colours.bold("Sample games, as scenarios"), ...commands].join("\n")] : []),
    ...faultScenarios.map(({ scenario, reach }) => `${colours.bold(FAULT_HEADINGS[reach])}\n${scenario}`),
  ].join("\n\n");
}
