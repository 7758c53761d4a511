/** A pool of worker threads, each of which runs `worker.ts`. */
import { availableParallelism } from "node:os";
import type { Threads, WorkerPool } from "../tools/common/host.js";

export interface WorkerData<Data> {
  readonly data: Data;
  /** It is set to 1 when the workers must stop. It is in shared memory, since a busy worker reads no messages. */
  readonly stopped: Int32Array;
}

async function start<Task, Result>(data: object, count: number): Promise<WorkerPool<Task, Result>> {
  const { Tinypool } = await import("tinypool");
  const workerData: WorkerData<object> = { data, stopped: new Int32Array(new SharedArrayBuffer(4)) };
  const pool = new Tinypool({
    filename: new URL("./worker.js", import.meta.url).href,
    minThreads: count,
    maxThreads: count,
    workerData,
    // The caller's flags are for its own program, and some, such as --input-type, keep a worker from starting.
    execArgv: [],
    // A game's garbage dies at once, so a small nursery is as quick as the default, and saves memory.
    resourceLimits: { maxYoungGenerationSizeMb: 6 },
  });
  return {
    run: (task) => pool.run(task),
    stop: () => void Atomics.store(workerData.stopped, 0, 1),
    close: () => pool.destroy(),
  };
}

export const threads: Threads = { cores: availableParallelism, start };
