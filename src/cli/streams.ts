/** Handles a process's standard output or standard error failing, as when the disk is full or a pipe is closed. */
import { fstatSync, writeFileSync } from "node:fs";
import { reasonOf } from "../node/disk.js";
import { INVALID, warn } from "./output.js";

/** Node's own stream does not notice when a file takes only a part of a write, which happens when the disk fills. */
function writeAll(chunk: Uint8Array, _encoding: string, done: (error?: Error) => void): void {
  try {
    writeFileSync(process.stdout.fd, chunk);
    done();
  } catch (error) {
    done(error as Error);
  }
}

/**
 * Lets the command finish after a stream fails, so that its files are written and its status is right. `play` and
 * `test --watch` might never finish, so they listen for the failure and stop.
 */
export function guardStreams(): void {
  if (fstatSync(process.stdout.fd).isFile()) process.stdout._write = writeAll;
  // If standard error fails, there is nowhere left to report it.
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
