import { Pacer } from "./pacer.js";

export interface ProgressOptions {
  /** Stops the work. The promise then gives what there is so far, with `interrupted`. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (done: number, total: number) => void;
}

/** How long what was found may still be replayed after the signal, so that it can be shown. */
export const GRACE_MS = 250;

/** Does each job in turn, with pauses in which a page can be drawn and a signal given. It tells whether all were done. */
export async function workThrough<Job>(
  jobs: readonly Job[],
  { signal, onProgress }: ProgressOptions,
  work: (job: Job) => void,
): Promise<boolean> {
  const pacer = new Pacer(signal);
  for (const [i, job] of jobs.entries()) {
    if (pacer.isDue) await pacer.pause();
    if (pacer.mustStop) return false;
    work(job);
    onProgress?.(i + 1, jobs.length);
  }
  return true;
}
