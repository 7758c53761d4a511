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
  draws: "a program cannot draw as the game does",
  mods: "other scenarios are played without their mods",
  faults: "a rule of the game faults",
};

const REASONS: Readonly<Record<NonNullable<ScenarioMark["reason"]>, string>> = {
  "wrong-output": "wrong output",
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

export function showStopped(marked: number, all: number, csv: string | undefined): string {
  return `Stopped with ${marked} of ${all} marked${csv ? `, so ${csv} was not written` : ""}.`;
}

function whyOf({ reason, exit }: ScenarioMark): string {
  const how = exit === undefined ? "" : ` (${typeof exit === "number" ? `status ${exit}` : exit})`;
  return reason ? REASONS[reason] + how : "";
}

function showWrong(mark: ScenarioMark): string[] {
  const { file, step, command, expected, actual, errors } = mark;
  const where = step === null ? "" : command === undefined ? ", in the opening" : `, step ${step} (${command})`;
  const lines = [
    `${file}${where}: ${whyOf(mark)}`,
    ...(expected === undefined ? [] : [`expected: ${expected ?? "(no more)"}`, `printed:  ${actual ?? "(no more)"}`]),
    ...(errors ? errors.split(/\r?\n/).slice(-3) : []).map((line) => `stderr:   ${line.trim()}`),
  ];
  return lines.map((line, i) => (i === 0 ? "  " : "    ") + oneLine(line));
}

export function showMarks(colours: Palette, marks: readonly ProgramMark[]): string[] {
  const lines = marks.flatMap(({ dir, passed, scenarios }) => {
    const wrong = scenarios.find((one) => !one.passed);
    const score = (wrong ? colours.red : colours.green)(`${passed} of ${scenarios.length}`);
    return [`${oneLine(dir)}: ${score}`, ...(wrong ? showWrong(wrong) : [])];
  });
  const perfect = marks.filter(({ failed }) => failed === 0).length;
  return [...lines, `${perfect} of ${counted(marks.length, "program")} passed every scenario`];
}

const CSV_HEAD = ["dir", "passed", "failed", "scenario", "step", "reason", "expected", "printed"];

export function isMarksCsv(text: string): boolean {
  return text.trimStart().startsWith(CSV_HEAD.map(csvCell).join(","));
}

export function marksCsv(marks: readonly ProgramMark[], { cases }: Exam): string {
  const rows = marks.map(({ dir, passed, failed, scenarios }) => {
    const wrong = scenarios.find((one) => !one.passed);
    const first = [wrong?.file, wrong?.step, wrong && whyOf(wrong), wrong?.expected, wrong?.actual];
    return [dir, passed, failed, ...first, ...scenarios.map((one) => Number(one.passed))];
  });
  const text = [[...CSV_HEAD, ...cases.map(({ file }) => file)], ...rows].map(csvRow).join("");
  return markFor(text) + text;
}
