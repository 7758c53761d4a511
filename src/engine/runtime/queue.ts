/** The queue of `later`. The function of each action, and of the opening, an ending and `guess`, empties it as it ends. */
import type { Value } from "../model/types.js";
import { LIMITS } from "../problems/limits.js";
import type { Span } from "../problems/source-text.js";
import { grouped } from "../problems/words.js";
import type { Machine, QueuedCall } from "./machine.js";
import { fail } from "./rule-error.js";

export function enqueue(machine: Machine, routine: QueuedCall["routine"], args: Value[], at: Span): void {
  if (machine.queue.length === LIMITS.laterCalls) {
    const reason = `this passes the limit of ${grouped(LIMITS.laterCalls)} 'later' calls for one move`;
    fail("limit", at, reason, [], "A routine that queues itself needs an 'if' that stops it.");
  }
  machine.spend(1, at);
  machine.queue.push({ routine, args });
}

/** Makes the queued calls in order, with those that they queue in turn. */
export function runQueue(machine: Machine): void {
  if (machine.queue.length === 0) return;
  for (const { routine, args } of machine.queue) routine(...args);
  machine.queue = [];
}
