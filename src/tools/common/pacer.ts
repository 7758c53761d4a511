import type { Work } from "./work.js";

/** Work may keep the thread for this long before it must pause. */
const BUSY_MS = 40;

/** Browsers have no `setImmediate`. A timer waits a millisecond or more, so it is only the second choice. */
const soon: (resume: () => void) => unknown = globalThis.setImmediate ?? ((resume) => setTimeout(resume));

/** Runs long work with pauses, in which the event loop can draw a page or deliver Ctrl-C. */
export class Pacer {
  private resumedAt = performance.now();
  private stopsAt: number | undefined;

  /** With `graceMs`, work may go on for that long after the signal is first seen, so that it can tidy up. */
  constructor(
    private readonly signal: AbortSignal | undefined,
    private readonly graceMs = 0,
  ) {}

  /** Whether it is time for a pause. */
  get isDue(): boolean {
    return performance.now() - this.resumedAt >= BUSY_MS;
  }

  get mustStop(): boolean {
    if (!this.signal?.aborted) return false;
    this.stopsAt ??= performance.now() + this.graceMs;
    return performance.now() >= this.stopsAt;
  }

  /** Runs the work to its end and returns its result. If the signal stops it first, the result is undefined. */
  async finish<Result>(work: Work<Result | undefined>, onPause?: () => void): Promise<Result | undefined> {
    for (;;) {
      if (this.isDue) {
        onPause?.();
        await new Promise<void>((resume) => soon(resume));
        this.resumedAt = performance.now();
      }
      // `return` runs the work's `finally` blocks, so a searching bot forgets its half-made decision.
      const { done, value } = this.mustStop ? work.return(undefined) : work.next();
      if (done) return value;
    }
  }
}
