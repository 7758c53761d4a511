/** A worker thread's entry. It is sent the plan as it starts, and compiles the games for itself. */
import { workerData } from "node:worker_threads";
import { CompiledGame } from "../engine/play/compiled-game.js";
import { Batches } from "../tools/simulate/play/batch.js";
import type { BatchRange } from "../tools/simulate/play/threads.js";
import type { Tallies } from "../tools/simulate/statistics/tally.js";
import type { WorkerData } from "./threads.js";

// The pool puts its own data first.
const { plan, stopped }: WorkerData = workerData[1];
const batches = new Batches(
  plan.definitions.map((definition) => new CompiledGame(definition)),
  plan,
);

export default function playBatch([first, end]: BatchRange): Tallies {
  batches.start(first, end);
  while (Atomics.load(stopped, 0) === 0 && !batches.playOn());
  return batches.take();
}
