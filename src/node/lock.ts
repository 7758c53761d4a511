/** A lock between processes. It is a folder beside the file, since making a folder is atomic on every system. */
import { mkdirSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";

const RETRY_MS = 10;
/** A lock is held for one read and one rename, so one that lasts this long was left by a process that was killed. */
const ABANDONED_MS = 3000;

function take(lock: string): boolean {
  try {
    mkdirSync(lock);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
}

/** Runs a short step while no other Rulebook process runs one for the same file. */
export function withLock(path: string, step: () => void): void {
  const lock = join(dirname(path), `.${basename(path).slice(0, 60)}.lock`);
  const release = (): void => rmSync(lock, { recursive: true, force: true });
  for (let waited = 0; !take(lock); waited += RETRY_MS) {
    if (waited === ABANDONED_MS) {
      release();
      waited = 0;
    }
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
  }
  try {
    step();
  } finally {
    release();
  }
}
