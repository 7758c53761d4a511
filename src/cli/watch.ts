import { setTimeout as sleep } from "node:timers/promises";
import { watchedDisk } from "../node/watch.js";
import { WriteError } from "../node/write.js";
import { type TestFlags, test } from "./commands/test.js";
import { errorColours, OK, showError, streams, UsageError, warn } from "./output.js";

const POLL_MS = 150;
/** An editor may save in two steps. */
const SETTLE_MS = 30;

export async function watch(paths: readonly string[], flags: TestFlags): Promise<never> {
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
