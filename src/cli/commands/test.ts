import { setTimeout as sleep } from "node:timers/promises";
import { UsageError } from "../../engine/problems/usage-error.js";
import { printable } from "../../engine/problems/words.js";
import type { Reader } from "../../engine/project/reader.js";
import { isInvalid } from "../../engine/scenario/golden.js";
import { disk } from "../../node/disk.js";
import { nodeHost } from "../../node/host.js";
import { watchedDisk } from "../../node/watch.js";
import { WriteError } from "../../node/write.js";
import { showProblemsOnce } from "../../tools/test/failures.js";
import type { TEST_OPTIONS } from "../../tools/test/options.js";
import { testReport } from "../../tools/test/report.js";
import { runSuite } from "../../tools/test/run-suite.js";
import { junit, pretty, showCoverage, showWritten } from "../../tools/test/wording.js";
import { type Flags, modsAndSettingsOf } from "../game-flags.js";
import {
  colours,
  errorColours,
  FAILED,
  INVALID,
  OK,
  print,
  printJson,
  refuseWarnings,
  type Status,
  showError,
  streams,
  warn,
  warnOf,
} from "../output.js";

type TestFlags = Flags<typeof TEST_OPTIONS>;

const POLL_MS = 150;
/** An editor may save a file in two steps, so a run waits this long after it sees a change. */
const SETTLE_MS = 30;

async function test(paths: readonly string[], flags: TestFlags, reader: Reader): Promise<Status> {
  const { reporter, strict } = flags;
  const suite = await runSuite(nodeHost, { ...nodeHost.disk, reader }, paths, {
    ...flags,
    modsAndSettings: modsAndSettingsOf(flags),
  });
  const report = testReport(suite, strict);
  if (reporter === "pretty") for (const text of showProblemsOnce(errorColours, suite)) warn(text);
  else {
    warnOf(suite.problems);
    // Standard output is for a program to read, but a person must still learn what was rewritten.
    for (const file of suite.written) warn(showWritten(errorColours, file));
  }
  if (suite.results.length === 0) warn(printable(`error: found no scenario under ${suite.paths.join(", ")}`));
  if (reporter === "json") printJson(report);
  else print(reporter === "junit" ? junit(suite, report) : pretty(colours, suite, report));
  if (reporter === "junit" && suite.coverage) warn(showCoverage(colours, suite.coverage));
  if (suite.results.some(isInvalid)) return INVALID;
  if (strict && report.warnings.length > 0) return refuseWarnings(report.warnings.length);
  return report.ok ? OK : FAILED;
}

async function watch(paths: readonly string[], flags: TestFlags): Promise<never> {
  process.on("SIGINT", () => process.exit(OK));
  streams.stdout.on("error", () => process.exit());
  for (let first = true; ; first = false) {
    const { reader, hasChanged } = watchedDisk();
    try {
      await test(paths, flags, reader);
    } catch (error) {
      if (first || !(error instanceof UsageError || error instanceof WriteError)) throw error;
      showError(error);
    }
    warn(errorColours.dim("Watching for changes. Ctrl-C stops."));
    do await sleep(POLL_MS);
    while (!hasChanged());
    await sleep(SETTLE_MS);
    warn(errorColours.dim(`\n--- ${new Date().toTimeString().slice(0, 8)} ---`));
  }
}

export function run(paths: readonly string[], flags: TestFlags): Promise<Status> {
  return flags.watch ? watch(paths, flags) : test(paths, flags, disk);
}
