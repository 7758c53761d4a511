const BUSY_MS = 40;

/** About a hundredth of a second of play. A hot loop counts the machine's effort up to this, and then asks its pacer. */
export const EFFORT_BETWEEN_PAUSES = 200_000;

/** A timer waits a millisecond or more, so it is the second choice. */
const soon: (resume: () => void) => unknown = globalThis.setImmediate ?? ((resume) => setTimeout(resume));

/** Lets long work pause now and then, so that a page can be drawn and a signal given. */
export class Pacer {
  private resumedAt = performance.now();
  private stopsAt: number | undefined;

  /** Work that tidies up may go on for `graceMs` after the signal is first seen. */
  constructor(
    private readonly signal: AbortSignal | undefined,
    private readonly graceMs = 0,
  ) {}

  get isDue(): boolean {
    return performance.now() - this.resumedAt >= BUSY_MS;
  }

  get mustStop(): boolean {
    if (!this.signal?.aborted) return false;
    this.stopsAt ??= performance.now() + this.graceMs;
    return performance.now() >= this.stopsAt;
  }

  async pause(): Promise<void> {
    await new Promise<void>((resume) => soon(resume));
    this.resumedAt = performance.now();
  }
}
