/** What happens when standard output or standard error takes no more. */
import { fstatSync, writeFileSync } from "node:fs";
import { reasonOf } from "../node/disk.js";
import { INVALID, warn } from "./output.js";

/** Node pays no heed when a file takes only a part of a write, as it does when the disk fills. */
function writeAll(chunk: Uint8Array, _encoding: string, done: (error?: Error) => void): void {
  try {
    writeFileSync(process.stdout.fd, chunk);
    done();
  } catch (error) {
    done(error as Error);
  }
}

/** A command still finishes, so that its files are written and its status is true. Those with no end stop themselves. */
export function guardStreams(): void {
  if (fstatSync(process.stdout.fd).isFile()) process.stdout._write = writeAll;
  // There is nowhere left to tell of this one.
  process.stderr.on("error", () => {});
  let hasFailed = false;
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    // A reader that has seen enough, such as `head`, is no error.
    if (error.code === "EPIPE" || hasFailed) return;
    hasFailed = true;
    warn(`error: standard output cannot be written: ${reasonOf(error)}`);
    process.on("exit", () => {
      process.exitCode = INVALID;
    });
  });
}
