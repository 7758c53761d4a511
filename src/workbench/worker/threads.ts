/**
 * Lets a simulation in the page use every core. The worker that runs it starts more workers, which end when
 * it does. It must be handed their script as text, since a page that was opened from a file shares no address with it.
 */
import { wrap } from "comlink";
import type { Threads, WorkerPool } from "../../tools/common/host.js";
import { Pacer } from "../../tools/common/pacer.js";
import { type Batches, type BatchRange, type BatchSetup, batchesOf } from "../../tools/simulate/play/batch.js";
import type { Tallies } from "../../tools/simulate/statistics/tally.js";

/** Each worker holds a copy of the game and of its searches, so a page starts no more than this. */
const MOST_WORKERS = 16;

/** The side of a worker that plays batches of games. */
export class BatchPlayer {
  private batches: Batches | undefined;
  private readonly stopping = new AbortController();

  open(setup: BatchSetup): void {
    this.batches = batchesOf(setup);
  }

  async play(range: BatchRange): Promise<Tallies | undefined> {
    if (this.batches) await new Pacer(this.stopping.signal).finish(this.batches.play(range));
    return this.batches?.take();
  }

  stop(): void {
    this.stopping.abort();
  }
}

interface RemotePlayer {
  open(data: object): Promise<void>;
  play(task: unknown): Promise<unknown>;
  stop(): Promise<void>;
}

async function start<Task, Result>(url: string, data: object, count: number): Promise<WorkerPool<Task, Result>> {
  const workers = Array.from({ length: count }, () => new Worker(url));
  const failed = new Promise<never>((_, fail) => {
    for (const worker of workers)
      worker.onerror = ({ message }) => fail(new Error(message || "A worker did not start."));
  });
  const players = workers.map((worker) => (wrap(worker) as unknown as { player: RemotePlayer }).player);
  // A worker answers its messages in order, so each has opened the game before its first batch.
  for (const player of players) void player.open(data);
  // A player is a proxy that answers to `then`, so the queue holds indexes.
  const idle = [...players.keys()];
  const waiting: Array<(index: number) => void> = [];
  return {
    async run(task) {
      const index = idle.shift() ?? (await new Promise<number>((resume) => waiting.push(resume)));
      const result = await Promise.race([players[index].play(task), failed]);
      const next = waiting.shift();
      if (next) next(index);
      else idle.push(index);
      return result as Result;
    },
    stop() {
      for (const player of players) void player.stop();
    },
    async close() {
      for (const worker of workers) worker.terminate();
    },
  };
}

export function webThreads(script: string): Threads {
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return {
    cores: () => Math.min(MOST_WORKERS, navigator.hardwareConcurrency),
    start: (data, count) => start(url, data, count),
  };
}
