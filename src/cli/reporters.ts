/** How `rulebook test` tells its results. */
import type { CoverageReport } from "../analysis/coverage.js";
import type { SuiteResult } from "../library/run-suite.js";
import { failureTexts, type TestReport } from "../library/test-scenarios.js";
import { indent } from "../problems/show.js";
import { counted, printable } from "../problems/words.js";
import { hasPassed, isInvalid } from "../scenario/golden.js";
import { colours } from "./output.js";
import { table } from "./table.js";

const MOST_FAILURES = 5;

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
export function pretty(suite: SuiteResult, { passed, failed }: TestReport): string {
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
  const wrote = suite.written.map((file) => `${colours.yellow("wrote")} ${printable(file)}`);
  return [
    ...lines,
    ...wrote,
    ...(suite.coverage ? [showCoverage(suite.coverage)] : []),
    (failed > 0 || passed === 0 ? colours.red : colours.green)(`${passed} passed, ${failed} failed`),
  ].join("\n");
}

function xml(text: string): string {
  return printable(text).replace(
    /[&<>"]/g,
    (character) => `&${{ "&": "amp", "<": "lt", ">": "gt" }[character] ?? "quot"};`,
  );
}

export function junit(suite: SuiteResult, report: TestReport): string {
  const cases = suite.results.map((result, i) => {
    const open = `    <testcase classname="scenarios" name="${xml(result.file)}" file="${xml(result.file)}"`;
    if (hasPassed(result)) return `${open}/>`;
    const text = report.scenarios[i].failures.join("\n");
    const type = isInvalid(result) ? "invalid content" : "scenario failed";
    return `${open}>\n      <failure type="${type}" message="${xml(text.split("\n")[0])}">${xml(text)}</failure>\n    </testcase>`;
  });
  const counts = `tests="${suite.results.length}" failures="${report.failed}" errors="0"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="rulebook" ${counts}>`,
    `  <testsuite name="scenarios" ${counts}>`,
    ...cases,
    "  </testsuite>",
    "</testsuites>",
  ].join("\n");
}
