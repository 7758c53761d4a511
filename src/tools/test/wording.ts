/** The reporters of `rulebook test`: text for a person, and JUnit XML for a CI server. */

import type { Palette } from "../../engine/problems/show.js";
import { counted, printable } from "../../engine/problems/words.js";
import { hasPassed, isInvalid } from "../../engine/scenario/golden.js";
import { sum } from "../common/sum.js";
import { table } from "../common/table.js";
import type { CoverageReport } from "./coverage.js";
import { showFailures } from "./failures.js";
import type { TestReport } from "./report.js";
import type { SuiteResult, WrittenFile } from "./run-suite.js";

export function showCoverage(colours: Palette, { reached, total, missed, files }: CoverageReport): string {
  const row = (name: string, some: number, all: number): string[] => [
    name,
    `${some} of ${all}`,
    all > 0 ? `${Math.floor((100 * some) / all)}%` : "-",
  ];
  const rows = [...files.map((one) => row(one.file, one.reached, one.total)), row("In all", reached, total)];
  const lines = missed.map(({ file, line, what }) => printable(`${file}:${line}: not reached: ${what}`));
  return [table(colours, ["Coverage", "reached", ""], rows), ...lines.map(colours.yellow), ""].join("\n");
}

export function showWritten(colours: Palette, { file, lines, isNew }: WrittenFile): string {
  const size = isNew ? `new, ${counted(lines, "line")}` : `${counted(lines, "line")} changed`;
  return `${colours.yellow("wrote")} ${printable(file)} (${size})`;
}

export function pretty(colours: Palette, suite: SuiteResult, { passed, failed }: TestReport): string {
  return [
    ...showFailures(colours, suite),
    ...suite.written.map((file) => showWritten(colours, file)),
    ...(suite.coverage ? [showCoverage(colours, suite.coverage)] : []),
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
    const file = xml(result.file);
    const open = `    <testcase classname="scenarios" name="${file}" file="${file}" time="${suite.seconds[i].toFixed(3)}"`;
    if (hasPassed(result)) return `${open}/>`;
    const text = report.scenarios[i].failures.join("\n");
    const type = isInvalid(result) ? "invalid content" : "scenario failed";
    return `${open}>\n      <failure type="${type}" message="${xml(text.split("\n")[0])}">${xml(text)}</failure>\n    </testcase>`;
  });
  const time = sum(suite.seconds).toFixed(3);
  const counts = `tests="${suite.results.length}" failures="${report.failed}" errors="0" time="${time}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="rulebook" ${counts}>`,
    `  <testsuite name="scenarios" ${counts}>`,
    ...cases,
    "  </testsuite>",
    "</testsuites>",
  ].join("\n");
}
