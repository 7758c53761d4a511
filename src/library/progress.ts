export interface ProgressOptions {
  /** Stops the work. The promise then gives what there is so far, with `interrupted`. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (done: number, total: number) => void;
}

const BUSY_MS = 100;

/** Does each job in turn, with pauses in which a page can be drawn and a signal given. It tells whether all were done. */
export async function workThrough<Job>(
  jobs: readonly Job[],
  { signal, onProgress }: ProgressOptions,
  work: (job: Job) => void,
): Promise<boolean> {
  let lastPause = Date.now();
  for (const [i, job] of jobs.entries()) {
    if (Date.now() - lastPause > BUSY_MS) {
      await new Promise((resume) => setTimeout(resume));
      lastPause = Date.now();
    }
    if (signal?.aborted) return false;
    work(job);
    onProgress?.(i + 1, jobs.length);
  }
  return true;
}
