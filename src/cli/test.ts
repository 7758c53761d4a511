import type { Reader } from "../content/reader.js";
import { runSuite } from "../library/run-suite.js";
import { testReport } from "../library/test-scenarios.js";
import { disk } from "../node/disk.js";
import { nodeHost } from "../node/host.js";
import { printable } from "../problems/words.js";
import { isInvalid } from "../scenario/golden.js";
import { warnOnceOf } from "./failures.js";
import { extrasOf, type GameFlags } from "./game-flags.js";
import { FAILED, INVALID, note, OK, print, printJson, type Status, warn, warnOf } from "./output.js";
import { junit, pretty, showCoverage } from "./reporters.js";
import { refuseWarnings } from "./strict.js";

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
  if ((flags.mod || flags.set) && flags.golden === undefined && suite.written.some(({ isNew }) => !isNew))
    note("The usual results were replaced by those with --mod or --set. To keep both, use --golden DIR.");
  if (suite.results.length === 0) warn(printable(`error: found no scenario under ${suite.paths.join(", ")}`));
  if (flags.reporter === "json") printJson(report);
  else print(flags.reporter === "junit" ? junit(suite, report) : pretty(suite, report));
  if (flags.reporter === "junit" && suite.coverage) warn(showCoverage(suite.coverage));
  if (suite.results.some(isInvalid)) return INVALID;
  if (flags.strict && report.warnings.length > 0) return refuseWarnings(report.warnings.length);
  return report.ok ? OK : FAILED;
}
