import type { Measure, Report } from "../../analysis/simulate/report.js";
import type { Findings } from "../../library/findings.js";
import { counted, printable } from "../../problems/words.js";
import { colours } from "../output.js";
import { table } from "../table.js";
import {
  argumentGroups,
  argumentTable,
  differenceTable,
  measuresOf,
  measureTable,
  outcomeTable,
  sharesOf,
  shareTable,
  type TextTable,
} from "./tables.js";

const BLOCKS = " ▁▂▃▄▅▆▇█";
const SPARK_WIDTH = 20;
const MOST_VALUES = 12;
const MOST_ROWS = 30;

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

function shown({ head, rows }: TextTable, left: readonly number[] = [0], hidden = 0, most = MOST_ROWS): string[] {
  const more = hidden + Math.max(0, rows.length - most);
  const note = more > 0 ? `\n... and ${counted(more, "more row")}, which --json has` : "";
  return rows.length > 0 ? [table(head, rows.slice(0, most), left) + note] : [];
}

function sections(report: Report): string[] {
  const { head, rows } = measureTable(report);
  const sparks = measuresOf(report).map(([, measure]) => spark(measure));
  return [
    ...shown(shareTable("Ending", sharesOf(report, "endings"))),
    ...shown(shareTable("Winner", sharesOf(report, "winners")), [0], 0, MOST_VALUES),
    ...shown({ head: [...head, "histogram"], rows: rows.map((row, i) => [...row, sparks[i]]) }, [0, head.length]),
    ...shown(outcomeTable(report)),
    ...argumentGroups(report, MOST_VALUES).flatMap(({ title, values, left }) =>
      shown(argumentTable(report, title, values), [0], left),
    ),
  ];
}

/** With `--vs`, the differences stand in for the two full reports. */
export function terminalReport({ title, summary, sides, differences, samples }: Findings): string {
  const body = differences ? shown(differenceTable(differences), [0, 5], 0, 2 * MOST_ROWS) : sections(sides[0].report);
  const commands = samples.map(({ label, command }) => `  ${printable(label)}:\n    ${command}`);
  const head = `${colours.bold(printable(title))}\n${printable(summary)}`;
  const games = commands.length > 0 ? [[colours.bold("Sample games, as scenarios"), ...commands].join("\n")] : [];
  const faults = sides.flatMap(({ shrunk }) =>
    shrunk ? [`${colours.bold("This scenario shows the fault")}\n${shrunk.scenario}`] : [],
  );
  return [head, ...body, ...games, ...faults].join("\n\n");
}
