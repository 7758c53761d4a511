import { printable } from "../../engine/problems/words.js";
import type { Reader } from "../../engine/project/reader.js";
import { isInvalid } from "../../engine/scenario/golden.js";
import { disk } from "../../node/disk.js";
import { nodeHost } from "../../node/host.js";
import { warnOnceOf } from "../../tools/test/failures.js";
import { junit, pretty, showCoverage, showWritten } from "../../tools/test/reporters.js";
import { runSuite } from "../../tools/test/run-suite.js";
import { testReport } from "../../tools/test/test-scenarios.js";
import { extrasOf, type GameFlags } from "../game-flags.js";
import { errorColours, FAILED, INVALID, OK, print, printJson, type Status, warn, warnOf } from "../output.js";
import { refuseWarnings } from "../strict.js";

export interface TestFlags extends GameFlags {
  readonly update?: boolean;
  readonly golden?: string;
  readonly coverage?: boolean;
  readonly watch?: boolean;
  readonly strict?: boolean;
  readonly reporter: "pretty" | "json" | "junit";
}

export async function test(paths: readonly string[], flags: TestFlags, reader: Reader = disk): Promise<Status> {
  const suite = await runSuite(nodeHost, { ...nodeHost.disk, reader }, paths, { ...flags, extras: extrasOf(flags) });
  const report = testReport(suite, flags.strict);
  if (flags.reporter === "pretty") warnOnceOf(suite.problems, suite);
  else warnOf(suite.problems);
  // Standard output is for a program to read, and a person must still learn what was rewritten.
  if (flags.reporter !== "pretty") for (const file of suite.written) warn(showWritten(file, errorColours));
  if (suite.results.length === 0) warn(printable(`error: found no scenario under ${suite.paths.join(", ")}`));
  if (flags.reporter === "json") printJson(report);
  else print(flags.reporter === "junit" ? junit(suite, report) : pretty(suite, report));
  if (flags.reporter === "junit" && suite.coverage) warn(showCoverage(suite.coverage));
  if (suite.results.some(isInvalid)) return INVALID;
  if (flags.strict && report.warnings.length > 0) return refuseWarnings(report.warnings.length);
  return report.ok ? OK : FAILED;
}
