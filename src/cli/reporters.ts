/** How `rulebook test` tells its results. */
import type { CoverageReport } from "../analysis/coverage.js";
import type { SuiteResult } from "../library/run-suite.js";
import type { TestReport } from "../library/test-scenarios.js";
import { counted, printable } from "../problems/words.js";
import { hasPassed, isInvalid } from "../scenario/golden.js";
import { showFailures } from "./failures.js";
import { colours } from "./output.js";
import { table } from "./table.js";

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

export function pretty(suite: SuiteResult, { passed, failed }: TestReport): string {
  const wrote = suite.written.map(({ file, lines, isNew }) => {
    const size = isNew ? `new, ${counted(lines, "line")}` : `${counted(lines, "line")} changed`;
    return `${colours.yellow("wrote")} ${printable(file)} (${size})`;
  });
  return [
    ...showFailures(suite),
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
