/** A suite's results as plain data, for the JSON reporter and the library. */

import type { Problem } from "../../engine/problems/problem.js";
import { NO_COLOURS, type Palette, showProblem } from "../../engine/problems/show.js";
import { showFailure } from "../../engine/scenario/failure.js";
import { hasPassed, type TestResult } from "../../engine/scenario/golden.js";
import type { CoverageReport } from "./coverage.js";
import type { SuiteResult } from "./run-suite.js";

/** What `test --reporter json` prints. */
export interface TestReport {
  /** It is true if there were scenarios, and all were run and passed. With `strict`, there must also be no warning. */
  readonly ok: boolean;
  readonly passed: number;
  readonly failed: number;
  readonly scenarios: ReadonlyArray<{
    readonly file: string;
    readonly passed: boolean;
    readonly failures: readonly string[];
  }>;
  readonly warnings: readonly Problem[];
  readonly written: readonly string[];
  /** For each file in `written`, how many lines of its transcript changed. */
  readonly changes: ReadonlyArray<{ readonly file: string; readonly lines: number }>;
  readonly coverage?: CoverageReport;
  readonly interrupted?: true;
}

export function failureTexts(result: TestResult, suite: SuiteResult, palette: Palette): string[] {
  const { file, problems, failures, update } = result;
  const errors = problems.filter(({ severity }) => severity === "error");
  const accept = update ? `\n${suite.acceptAdvice([file])}` : "";
  return [
    ...errors.map((problem) => showProblem(problem, palette)),
    ...failures.map((failure) => showFailure(failure, palette) + accept),
  ];
}

export function testReport(suite: SuiteResult, strict = false): TestReport {
  const { results, written, coverage, interrupted } = suite;
  const passed = results.filter(hasPassed).length;
  const failed = results.length - passed;
  const warnings = suite.problems.filter(({ severity }) => severity === "warning");
  return {
    ok: passed > 0 && failed === 0 && !interrupted && !(strict && warnings.length > 0),
    passed,
    failed,
    scenarios: results.map((result) => ({
      file: result.file,
      passed: hasPassed(result),
      failures: failureTexts(result, suite, NO_COLOURS),
    })),
    warnings,
    written: written.map(({ file }) => file),
    changes: written.map(({ file, lines }) => ({ file, lines })),
    ...(coverage && { coverage }),
    ...(interrupted && { interrupted }),
  };
}
