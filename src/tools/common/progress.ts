/** How a caller follows the progress of a tool, and stops it. */
import { Pacer } from "./pacer.js";
import type { Work } from "./work.js";

export interface ProgressOptions {
  /** Stops the work. The promise then gives what there is so far, with `interrupted`. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (done: number, total: number) => void;
}

/** After the signal, a tool has this long to replay a fault or a solution that it has already found. */
export const GRACE_MS = 250;

/** Does each of a list of short jobs in turn, with pauses between them. It tells whether all were done. */
export async function workThrough<Job>(
  jobs: readonly Job[],
  { signal, onProgress }: ProgressOptions,
  doJob: (job: Job) => void,
): Promise<boolean> {
  let done = 0;
  function* doAll(): Work {
    for (const job of jobs) {
      doJob(job);
      done++;
      onProgress?.(done, jobs.length);
      yield;
    }
  }
  await new Pacer(signal).finish(doAll());
  return done === jobs.length;
}
