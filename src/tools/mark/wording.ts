/** Marks for the terminal and for a spreadsheet. All that comes from a program or its folder's name stays text. */

import { addTo } from "../../engine/problems/groups.js";
import type { Palette } from "../../engine/problems/show.js";
import { counted, oneLine, printable } from "../../engine/problems/words.js";
import { csvCell, csvRow, markFor } from "../common/csv.js";
import type { Exam, Unmarkable } from "./exam.js";
import type { ScenarioMark } from "./judge.js";
import type { ProgramMark } from "./mark.js";

const LEFT_OUT: Readonly<Record<Unmarkable, string>> = {
  given: "a program cannot be told of 'given'",
  draws: "RULEBOOK_ROLLS cannot hold so many draws",
  mods: "other scenarios are played without their mods",
  faults: "a rule of the game faults",
  uncompared: "--match and --ignore leave nothing to compare",
};

const REASONS: Readonly<Record<NonNullable<ScenarioMark["reason"]>, string>> = {
  "wrong-output": "wrong output",
  "not-built": "could not be built",
  "not-started": "could not start",
  crashed: "crashed",
  "timed-out": "ran out of time",
  flooded: "printed too much",
  "left-processes": "left processes running",
};

export function showLeftOut({ leftOut }: Exam): string[] {
  const files = new Map<Unmarkable, string[]>();
  for (const { file, reason } of leftOut) addTo(files, reason, `  ${oneLine(file)}`);
  return [...files].flatMap(([reason, names]) => [`Left out, as ${LEFT_OUT[reason]}:`, ...names]);
}

export function showMismatched({ mismatched }: Exam): string[] {
  return mismatched.map(({ file, message }) => printable(`warning: ${file} may have lost its point: ${message}`));
}

export function showStopped(marked: number, all: number, unwritten: readonly string[]): string {
  const so = unwritten.length > 0 ? `, so nothing was written to ${unwritten.join(" or ")}` : "";
  return `Stopped with ${marked} of ${all} marked${so}.`;
}

function whyOf({ reason, exit }: ScenarioMark): string {
  const how = exit === undefined ? "" : ` (${typeof exit === "number" ? `status ${exit}` : exit})`;
  return reason ? REASONS[reason] + how : "";
}

function whereOf({ step, command, endOfInput }: ScenarioMark): string | undefined {
  if (endOfInput) return "at the end of input";
  if (step === null) return undefined;
  return command === undefined ? "in the opening" : `step ${step} (${command})`;
}

function detailsOf({ reason, expected, actual, errors, exception }: ScenarioMark): string[] {
  const errorLines = errors ? errors.replaceAll("\t", " ").split(/\r?\n/) : [];
  if (reason === "not-built") return errorLines;
  return [
    ...(expected === undefined ? [] : [`expected: ${expected ?? "(no more)"}`, `printed:  ${actual ?? "(no more)"}`]),
    ...(exception ? [exception] : errorLines.slice(-3)).map((line) => `stderr:   ${line.trim()}`),
  ];
}

/** Says where and why a scenario failed, and then gives the details, indented. The first line starts with `lead`. */
export function showFailure(mark: ScenarioMark, lead?: string): string[] {
  const where = [lead, whereOf(mark)].filter((part) => part !== undefined).join(", ");
  return [where ? `${where}: ${whyOf(mark)}` : whyOf(mark), ...detailsOf(mark).map((line) => `  ${line}`)].map(oneLine);
}

export function showPoints(points: number, possible: number): string {
  return `${points} of ${possible} ${possible === 1 ? "point" : "points"}`;
}

function scoreOf({ passed, points, possible, scenarios }: ProgramMark): string {
  const isWeighted = points !== passed || possible !== scenarios.length;
  return `${passed} of ${scenarios.length}${isWeighted ? ` (${showPoints(points, possible)})` : ""}`;
}

const END_OF_INPUT =
  "A failure at the end of input came after the last right reply. If the programs end on a command, give it with --quit.\n" +
  "If they print a goodbye, take it out with --ignore.";

export function showMarks(colours: Palette, marks: readonly ProgramMark[]): string[] {
  const firstWrong = marks.map(({ scenarios }) => scenarios.find((one) => !one.passed));
  const lines = marks.flatMap((mark, i) => {
    const wrong = firstWrong[i];
    const failure = wrong ? showFailure(wrong, wrong.reason === "not-built" ? undefined : wrong.file) : [];
    const score = (wrong ? colours.red : colours.green)(scoreOf(mark));
    return [`${oneLine(mark.dir)}: ${score}`, ...failure.map((line) => `  ${line}`)];
  });
  const perfect = marks.filter(({ failed }) => failed === 0).length;
  return [
    ...lines,
    ...(firstWrong.some((wrong) => wrong?.endOfInput) ? [END_OF_INPUT] : []),
    `${perfect} of ${counted(marks.length, "program")} passed every scenario`,
  ];
}

const CSV_START = ["dir", "passed", "failed"];
const CSV_HEAD = [...CSV_START, "points", "possible", "scenario", "step", "reason", "expected", "printed"];

export function isMarksCsv(text: string): boolean {
  return text.trimStart().startsWith(CSV_START.map(csvCell).join(","));
}

export function marksCsv(marks: readonly ProgramMark[], { cases }: Exam): string {
  const rows = marks.map(({ dir, passed, failed, points, possible, scenarios }) => {
    const wrong = scenarios.find((one) => !one.passed);
    const reason = wrong && whyOf(wrong) + (wrong.endOfInput ? " at the end of input" : "");
    const first = [wrong?.file, wrong?.step, reason, wrong?.expected, wrong?.actual];
    return [dir, passed, failed, points, possible, ...first, ...scenarios.map((one) => Number(one.passed))];
  });
  const text = [[...CSV_HEAD, ...cases.map(({ file }) => file)], ...rows].map(csvRow).join("");
  return markFor(text) + text;
}
