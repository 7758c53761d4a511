/** Plays a plan's games in batches, here or on worker threads. */
import { availableParallelism } from "node:os";
import { setImmediate as breathe } from "node:timers/promises";
import type { Game } from "../../play/game.js";
import { Batches } from "./batch.js";
import { BATCH } from "./counter.js";
import type { Plan } from "./plan.js";
import { mergeTallies, type Tallies } from "./tally.js";

export interface Options {
  readonly games: number;
  /** By default, all cores once the run shows itself to be long enough to gain. */
  readonly workers?: number;
  /** It ends the run early, with the games so far. */
  readonly signal: AbortSignal;
  onProgress(games: number): void;
}

/** A worker takes about a quarter of a second to start and to warm up. */
const WORTH_WORKERS_MS = 1200;
const TRIAL_MS = 150;
const BREATHE_MS = 40;

class Simulation {
  tallies: Tallies;
  milliseconds = 0;
  /** The number of the first game not yet given out. */
  private next = 1;
  /** It depends on the number of games alone, so that sums are rounded alike for any number of workers. */
  private readonly size: number;
  private readonly batches: Batches;

  constructor(
    games: readonly Game[],
    private readonly plan: Plan,
    private readonly options: Options,
  ) {
    this.batches = new Batches(games, plan);
    this.tallies = this.batches.take();
    this.size = Math.min(BATCH, Math.max(50, Math.ceil(options.games / 100)));
  }

  get isDone(): boolean {
    return this.next > this.options.games || this.options.signal.aborted;
  }

  get millisecondsLeft(): number {
    return (this.milliseconds / (this.next - 1)) * (this.options.games - this.next + 1);
  }

  /** Plays a batch, and pauses now and then so that Ctrl-C is heard. */
  async playHere(): Promise<void> {
    const began = performance.now();
    this.batches.start(...this.nextBatch());
    for (let paused = began; !this.options.signal.aborted && !this.batches.playOn(); ) {
      if (performance.now() - paused < BREATHE_MS) continue;
      await breathe();
      paused = performance.now();
    }
    this.add(this.batches.take());
    await breathe();
    this.milliseconds += performance.now() - began;
  }

  async playOnWorkers(threads: number): Promise<void> {
    const { Tinypool } = await import("tinypool");
    const filename = new URL("./worker.js", import.meta.url).href;
    // A game's garbage dies at once, so a small nursery is as quick as the default, and saves memory.
    const resourceLimits = { maxYoungGenerationSizeMb: 6 };
    const pool = new Tinypool({
      filename,
      minThreads: threads,
      maxThreads: threads,
      workerData: this.plan,
      resourceLimits,
    });
    const { signal } = this.options;
    let stop = (): void => {};
    signal.addEventListener("abort", () => stop());
    try {
      // An empty batch for each, so that their loading is not timed as play.
      await Promise.all(Array.from({ length: threads }, () => pool.run([0, 0])));
      const began = performance.now();
      const running: Array<Promise<Tallies | Error>> = [];
      while (!signal.aborted) {
        while (running.length < 3 * threads && !this.isDone)
          running.push(pool.run(this.nextBatch()).catch((error) => error));
        const oldest = running.shift();
        const result = await new Promise<Tallies | Error | undefined>((resolve) => {
          stop = () => resolve(undefined);
          Promise.resolve(oldest).then(resolve);
        });
        if (result instanceof Error) throw result;
        if (!result) break;
        this.add(result);
      }
      this.milliseconds += performance.now() - began;
    } finally {
      await pool.destroy();
    }
  }

  private nextBatch(): [number, number] {
    const first = this.next;
    this.next = Math.min(first + this.size, this.options.games + 1);
    return [first, this.next];
  }

  private add(batch: Tallies): void {
    this.tallies = mergeTallies(this.tallies, batch);
    this.options.onProgress(this.tallies.sides[0].games);
  }
}

/** `games` are the plan's definitions, already checked. */
export async function simulate(
  games: readonly Game[],
  plan: Plan,
  options: Options,
): Promise<{ tallies: Tallies; seconds: number }> {
  const run = new Simulation(games, plan, options);
  const threads = options.workers ?? availableParallelism();
  const isLong = (): boolean => run.milliseconds > TRIAL_MS && run.millisecondsLeft > WORTH_WORKERS_MS;
  while (!run.isDone) {
    if (threads > 1 && (options.workers !== undefined || isLong())) await run.playOnWorkers(threads);
    else await run.playHere();
  }
  return { tallies: run.tallies, seconds: run.milliseconds / 1000 };
}
