/** How `rulebook test` tells its results. */
import type { CoverageReport } from "../analysis/coverage.js";
import { indent, NO_COLOURS, type Palette, showProblem } from "../problems/show.js";
import { counted, printable } from "../problems/words.js";
import { showFailure } from "../scenario/failure.js";
import { hasPassed, isInvalid, type TestResult } from "../scenario/golden.js";
import { colours, shellWord } from "./output.js";
import { table } from "./table.js";

export interface Suite {
  readonly results: readonly TestResult[];
  /** The files that `--update` wrote. */
  readonly written: readonly string[];
  /** The flags that must be repeated to accept a change. */
  readonly flags: string;
  readonly coverage?: CoverageReport;
}

const MOST_FAILURES = 5;

function failureTexts({ file, problems, failures, update }: TestResult, suite: Suite, palette: Palette): string[] {
  const errors = problems.filter(({ severity }) => severity === "error");
  const accept = `\nIf this run is right, accept it with: rulebook test --update ${shellWord(file)}${suite.flags}`;
  const texts = failures.map((failure) => showFailure(failure, palette) + (update ? accept : ""));
  return [...errors.map((problem) => showProblem(problem, palette)), ...texts];
}

function tally({ results }: Suite): { passed: number; failed: number } {
  const passed = results.filter(hasPassed).length;
  return { passed, failed: results.length - passed };
}

export function showCoverage({ reached, total, missed, files }: CoverageReport): string {
  const row = (name: string, some: number, all: number): string[] => [
    name,
    `${some} of ${all}`,
    all > 0 ? `${Math.floor((100 * some) / all)}%` : "-",
  ];
  const rows = [...files.map((one) => row(one.file, one.reached, one.total)), row("In all", reached, total)];
  const lines = missed.map(({ file, line, what }) => printable(`${file}:${line}: not reached: ${what}`));
  return [table(["Coverage", "reached", ""], rows), ...lines.map(colours.yellow), ""].join("\n");
}

/** Invalid content has gone to standard error already, each problem once. */
export function pretty(suite: Suite): string {
  const lines = suite.results.flatMap((result) => {
    if (hasPassed(result)) return [];
    const head = `${colours.red("FAIL")} ${printable(result.file)}`;
    const first = result.problems.find(({ severity }) => severity === "error");
    if (first)
      return [
        head,
        printable(`  invalid content at ${first.file}:${first.line}:${first.column}: ${first.message}`),
        "",
      ];
    const texts = failureTexts(result, suite, colours);
    const more =
      texts.length > MOST_FAILURES ? [`... and ${counted(texts.length - MOST_FAILURES, "more failure")}`] : [];
    return [head, ...[...texts.slice(0, MOST_FAILURES), ...more].map((text) => indent(text, "  ")), ""];
  });
  const { passed, failed } = tally(suite);
  const wrote = suite.written.map((file) => `${colours.yellow("wrote")} ${printable(file)}`);
  return [
    ...lines,
    ...wrote,
    ...(suite.coverage ? [showCoverage(suite.coverage)] : []),
    (failed > 0 || passed === 0 ? colours.red : colours.green)(`${passed} passed, ${failed} failed`),
  ].join("\n");
}

export function json(suite: Suite): object {
  const scenarios = suite.results.map((result) => ({
    file: result.file,
    passed: hasPassed(result),
    failures: failureTexts(result, suite, NO_COLOURS),
  }));
  return { ...tally(suite), scenarios, written: suite.written, coverage: suite.coverage };
}

function xml(text: string): string {
  return printable(text).replace(
    /[&<>"]/g,
    (character) => `&${{ "&": "amp", "<": "lt", ">": "gt" }[character] ?? "quot"};`,
  );
}

export function junit(suite: Suite): string {
  const cases = suite.results.map((result) => {
    const open = `    <testcase classname="scenarios" name="${xml(result.file)}" file="${xml(result.file)}"`;
    if (hasPassed(result)) return `${open}/>`;
    const text = failureTexts(result, suite, NO_COLOURS).join("\n");
    const type = isInvalid(result) ? "invalid content" : "scenario failed";
    return `${open}>\n      <failure type="${type}" message="${xml(text.split("\n")[0])}">${xml(text)}</failure>\n    </testcase>`;
  });
  const counts = `tests="${suite.results.length}" failures="${tally(suite).failed}" errors="0"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="rulebook" ${counts}>`,
    `  <testsuite name="scenarios" ${counts}>`,
    ...cases,
    "  </testsuite>",
    "</testsuites>",
  ].join("\n");
}
