/** A worker thread's entry. It is sent the plan as it starts, and compiles the games for itself. */
import { workerData } from "node:worker_threads";
import { Game } from "../../play/game.js";
import { Batches } from "./batch.js";
import type { Plan } from "./plan.js";
import type { Tallies } from "./tally.js";

// The pool puts its own data first.
const plan: Plan = workerData[1];
const batches = new Batches(
  plan.definitions.map((definition) => new Game(definition)),
  plan,
);

export default function playBatch([first, end]: readonly [number, number]): Tallies {
  batches.start(first, end);
  while (!batches.playOn());
  return batches.take();
}
