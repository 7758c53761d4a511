/** Shares out a plan's games in batches, to this thread or to worker threads. */

import type { CompiledGame } from "../../../engine/play/compiled-game.js";
import type { Threads, WorkerPool } from "../../common/host.js";
import { Pacer } from "../../common/pacer.js";
import { solutions } from "../../exact/solution.js";
import type { SimulateRequest } from "../options.js";
import type { Plan } from "../plan.js";
import { merge, type Tallies } from "../statistics/tally.js";
import { Batches, type BatchRange, type BatchSetup } from "./batch.js";

/** A worker takes about a quarter of a second to start and to warm up. */
const WORTH_WORKERS_MS = 1200;
const TRIAL_MS = 150;
/** How long workers have to hand in their games, after the signal. */
const HAND_IN_MS = 300;
/** Progress is reported this often, even while no batch comes in. */
const TICK_MS = 500;

/** The signal ends a run early. Every variant then has the same games, from the first up to some number. */
class Scheduler {
  tallies: Tallies;
  milliseconds = 0;
  /** The number of the first game not yet given out. */
  private next = 1;
  private readonly size: number;
  readonly batches: Batches;
  private readonly pacer: Pacer;

  constructor(
    private readonly games: readonly CompiledGame[],
    readonly plan: Plan,
    private readonly options: SimulateRequest,
  ) {
    this.batches = new Batches(games, plan);
    this.tallies = this.batches.take();
    this.size = this.batches.sizeFor(options.games);
    this.pacer = new Pacer(options.signal);
    if (plan.csv) options.csvSink?.begin(plan.csv.head);
  }

  /** Without the option `workers`, all cores are used once the run has shown itself long enough to gain from them. */
  async play(threads: Threads | undefined): Promise<this> {
    const { workers } = this.options;
    const count = workers ?? threads?.cores() ?? 1;
    while (!this.isDone) {
      if (threads && count > 1 && (workers !== undefined || this.isLong)) await this.playOnWorkers(threads, count);
      else await this.playHere();
    }
    return this;
  }

  private get isDone(): boolean {
    return this.next > this.options.games || this.pacer.mustStop;
  }

  /**
   * Whether enough games are left to gain from workers. With a searching bot, one batch is too slow to wait and see.
   */
  private get isLong(): boolean {
    const { milliseconds, next } = this;
    const left = this.options.games - next + 1;
    if (this.batches.searches) return left > 1;
    return milliseconds > TRIAL_MS && (milliseconds / (next - 1)) * left > WORTH_WORKERS_MS;
  }

  private get played(): number {
    return this.tallies.variants[0].games;
  }

  private readonly reportProgress = (): void => this.options.onProgress?.(this.played, this.options.games);

  private async playHere(): Promise<void> {
    const began = performance.now();
    await this.pacer.finish(this.batches.play(this.nextBatch()), this.reportProgress);
    this.add(this.batches.take());
    this.milliseconds += performance.now() - began;
  }

  private async playOnWorkers(threads: Threads, count: number): Promise<void> {
    const { signal } = this.options;
    const setup: BatchSetup = {
      definitions: this.games.map(({ definition }) => definition),
      plan: this.plan,
      solutions: this.games.map((game) => solutions.get(game)),
    };
    const pool = await threads.start<BatchRange, Tallies>(setup, count);
    let timer: ReturnType<typeof setTimeout> | undefined;
    let onAbort = (): void => {};
    const givenUp = new Promise<void>((resolve) => {
      onAbort = () => {
        pool.stop();
        timer = setTimeout(resolve, HAND_IN_MS);
      };
    });
    signal?.addEventListener("abort", onAbort);
    const ticker = setInterval(this.reportProgress, TICK_MS);
    let began: number | undefined;
    try {
      if (this.isDone) return;
      // Each worker is first given an empty batch, so that its loading is not timed as play.
      await Promise.race([Promise.all(Array.from({ length: count }, () => pool.run([0, 0]))), givenUp]);
      began = performance.now();
      await Promise.race([this.keepBusy(pool, 3 * count), givenUp]);
    } finally {
      if (began !== undefined) this.milliseconds += performance.now() - began;
      signal?.removeEventListener("abort", onAbort);
      clearTimeout(timer);
      clearInterval(ticker);
      await pool.close();
    }
  }

  /** Adds batches in the order of their games. One that was cut short is the last, so that no seed is skipped. */
  private async keepBusy(pool: WorkerPool<BatchRange, Tallies>, most: number): Promise<void> {
    const running: Array<{ readonly last: number; readonly batch: Promise<Tallies> }> = [];
    for (;;) {
      while (running.length < most && !this.isDone) {
        const range = this.nextBatch();
        const batch = pool.run(range);
        // A batch's error is thrown when the batch is awaited below. If the run stops before that, it does not matter.
        batch.catch(() => {});
        running.push({ last: range[1] - 1, batch });
      }
      const oldest = running.shift();
      if (!oldest) return;
      this.add(await oldest.batch);
      if (this.played < oldest.last) return;
    }
  }

  private nextBatch(): BatchRange {
    const first = this.next;
    this.next = Math.min(first + this.size, this.options.games + 1);
    return [first, this.next];
  }

  private add(batch: Tallies): void {
    if (batch.rows !== "") this.options.csvSink?.add(batch.rows);
    this.tallies = merge(this.tallies, { ...batch, rows: "" });
    this.reportProgress();
  }
}

/**
 * Plays all the games on each variant in `games`. If a variant that the plan took for endless does end for some seed,
 * the plan was wrong to cut its other games short. Then everything is played again with the full limit.
 */
export async function playToEnd(
  games: readonly CompiledGame[],
  plan: Plan,
  options: SimulateRequest,
  threads: Threads | undefined,
): Promise<Scheduler> {
  const run = await new Scheduler(games, plan, options).play(threads);
  const hasEnded = (variant: number): boolean => run.tallies.variants[variant].endings.slice(0, -1).some(Boolean);
  if (options.signal?.aborted || !plan.endless.some(hasEnded)) return run;
  return new Scheduler(games, { ...plan, endless: [] }, options).play(threads);
}
