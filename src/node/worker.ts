/** A worker thread's entry. It is sent the plan as it starts, and compiles the games for itself. */
import { workerData } from "node:worker_threads";
import { type BatchRange, type BatchSetup, batchesOf } from "../tools/simulate/play/batch.js";
import type { Tallies } from "../tools/simulate/statistics/tally.js";
import type { WorkerData } from "./threads.js";

// The pool puts its own data first.
const { data, stopped }: WorkerData<BatchSetup> = workerData[1];
const batches = batchesOf(data);

export default function playBatch(range: BatchRange): Tallies {
  const work = batches.play(range);
  while (Atomics.load(stopped, 0) === 0 && !work.next().done);
  return batches.take();
}
