/** How `rulebook test` shows failures to a person: a few in full, and many by their causes. */

import { addTo } from "../../engine/problems/groups.js";
import { showPosition } from "../../engine/problems/place.js";
import type { Problem } from "../../engine/problems/problem.js";
import { indent, type Palette, showProblem } from "../../engine/problems/show.js";
import { counted, printable } from "../../engine/problems/words.js";
import { showFirstChange } from "../../engine/scenario/diff.js";
import { showFailure } from "../../engine/scenario/failure.js";
import { hasPassed, type TestResult } from "../../engine/scenario/golden.js";
import { type Cause, causesOf, leadingFailure } from "./causes.js";
import { failureTexts } from "./report.js";
import type { SuiteResult } from "./run-suite.js";

const MOST_FAILURES = 5;
/** Failures that fit in this many lines are shown in full. */
const SCREEN_LINES = 50;
const MOST_EXAMPLES = 6;
const MOST_CAUSES = 20;
const MOST_NAMES = 12;
const WIDTH = 110;

/** A problem that many scenarios have, as after a variable is renamed, is shown once. */
export function showProblemsOnce(colours: Palette, { problems, results }: SuiteResult): string[] {
  const scenarios = new Set(results.map(({ file }) => file));
  const alike = new Map<string | Problem, Problem[]>();
  for (const problem of problems) {
    const isShared = scenarios.has(problem.file) && problem.code !== "now-refused";
    addTo(alike, isShared ? `${problem.code} ${problem.message}` : problem, problem);
  }
  return [...alike.values()].flatMap(([first, ...others]) => {
    const more = `      The same ${first.severity} is in ${counted(others.length, "more place")}.`;
    return [showProblem(first, colours), ...(others.length > 0 ? [colours.dim(more)] : [])];
  });
}

/** One line is enough here, because the whole problem has gone to standard error already. */
function invalidAt({ problems }: TestResult): string | undefined {
  const first = problems.find(({ severity }) => severity === "error");
  return first && printable(`invalid content at ${showPosition(first)}: ${first.message}`);
}

function inFull(colours: Palette, result: TestResult, suite: SuiteResult): string[] {
  const invalid = invalidAt(result);
  const texts = invalid ? [invalid] : failureTexts(result, suite, colours);
  const more = texts.length > MOST_FAILURES ? [`... and ${counted(texts.length - MOST_FAILURES, "more failure")}`] : [];
  const shown = [...texts.slice(0, MOST_FAILURES), ...more].map((text) => indent(text, "  "));
  return [`${colours.red("FAIL")} ${printable(result.file)}`, ...shown, ""];
}

function example(colours: Palette, result: TestResult): string {
  const failure = leadingFailure(result);
  if (!failure) return invalidAt(result) ?? "";
  const { expected, actual = [] } = failure.transcript ?? {};
  const head = showFailure({ ...failure, transcript: undefined }, colours);
  return expected ? `${head}\n${indent(showFirstChange(expected, actual, colours), "  ")}` : head;
}

function listFiles(label: string, results: readonly TestResult[]): string[] {
  const names = results.slice(0, MOST_NAMES).map(({ file }) => printable(file));
  if (results.length > MOST_NAMES) names.push(`and ${results.length - MOST_NAMES} more`);
  const lines = [label];
  for (const name of names) {
    if (lines[lines.length - 1].length + name.length < WIDTH) lines[lines.length - 1] += ` ${name}`;
    else lines.push(`  ${name}`);
  }
  return results.length > 0 ? lines : [];
}

function showCause(colours: Palette, { summary, results }: Cause, withExample: boolean): string[] {
  const [first, ...others] = results;
  const who = others.length > 0 ? counted(results.length, "scenario") : first.file;
  const head = `${colours.red("FAIL")} ${printable(`${who}: ${summary}`)}`;
  if (!withExample) return [others.length > 0 ? `${head}, as in ${printable(first.file)}` : head];
  return [head, ...[example(colours, first), ...listFiles("Also:", others)].map((text) => indent(text, "  ")), ""];
}

/** A changed transcript is shown as a scenario's cause, but `--update` will not record it while an expectation fails. */
function failedExpectations(colours: Palette, failed: readonly TestResult[]): string[] {
  const unshown = failed.flatMap((result) =>
    leadingFailure(result)?.transcript ? (result.failures.find(({ transcript }) => !transcript) ?? []) : [],
  );
  if (unshown.length === 0) return [];
  const more = unshown.length > MOST_NAMES ? [`  ... and ${unshown.length - MOST_NAMES} more`] : [];
  return [
    `In ${unshown.length}, an expectation fails too. --update records no transcript until that is changed:`,
    ...unshown.slice(0, MOST_NAMES).map((failure) => indent(showFailure(failure, colours), "  ")),
    ...more,
  ];
}

function byCause(colours: Palette, causes: readonly Cause[], suite: SuiteResult): string[] {
  const failed = causes.flatMap(({ results }) => results);
  const recordable = failed.filter(({ update }) => update).length;
  const unshown = causes.length - MOST_CAUSES;
  const toEdit = failed.length - recordable;
  return [
    ...causes.slice(0, MOST_CAUSES).flatMap((cause, i) => showCause(colours, cause, i < MOST_EXAMPLES)),
    ...(unshown > 0 ? [`... and ${counted(unshown, "more cause")}`] : []),
    "Each scenario is counted under the first thing that went wrong in it. Test one alone to see all of it.",
    ...(recordable > 0
      ? [`In ${recordable}, only the transcript is at fault. ${suite.acceptAdvice(suite.paths)}`]
      : []),
    ...(recordable > 0 && toEdit > 0 ? [`In ${toEdit}, more is wrong, so those would not be recorded.`] : []),
    ...failedExpectations(colours, failed),
  ];
}

export function showFailures(colours: Palette, suite: SuiteResult): string[] {
  const failed = suite.results.filter((result) => !hasPassed(result));
  const causes = causesOf(failed);
  const isFew = failed.length < MOST_EXAMPLES && causes.every(({ results }) => results.length < 3);
  const whole = isFew ? failed.flatMap((result) => inFull(colours, result, suite)) : [];
  const fits = isFew && (failed.length === 1 || whole.join("\n").split("\n").length <= SCREEN_LINES);
  return fits ? whole : byCause(colours, causes, suite);
}
