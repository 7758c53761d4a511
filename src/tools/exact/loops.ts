/**
 * `best` compares moves by where they finally lead. That misjudges a game that can go round for ever through states of
 * different scores, as there it matters how long play stays in each. This finds such a loop: an end component, in the
 * terms of Markov decision processes.
 */
import type { Work } from "../common/work.js";
import { type Graph, MINIMIZING, Policy } from "./graph.js";
import type { Chain } from "./markov/chain.js";
import { ComponentFinder } from "./markov/components.js";
import type { Strategy } from "./strategy.js";

/** The choices that may still stay inside a loop. The edges of a dropped choice are turned back to its own state. */
class LoopChoices {
  readonly targets: Graph["targets"];
  private readonly dropped: Uint8Array;

  constructor(
    private readonly graph: Graph,
    private readonly policy: Policy,
  ) {
    this.targets = graph.targets.slice();
    this.dropped = new Uint8Array(graph.firstEdge.length);
  }

  /** Drops a state's choices that may leave `loop`, and the state itself if none is left. It tells whether it did. */
  prune(state: number, loop: Set<number>): boolean {
    const { firstChoice, endChoice, firstEdge } = this.graph;
    let [hasDropped, canStay] = [false, false];
    for (let choice = firstChoice[state]; choice < endChoice[state]; choice++) {
      const first = firstEdge[choice];
      if (this.dropped[choice] || first < this.policy.first[state] || first >= this.policy.end[state]) continue;
      const targets = this.targets.subarray(first, firstEdge[choice + 1]);
      if (targets.every((target) => loop.has(target))) canStay = true;
      else {
        targets.fill(state);
        this.dropped[choice] = 1;
        hasDropped = true;
      }
    }
    if (!canStay) loop.delete(state);
    return hasDropped || !canStay;
  }
}

/**
 * Tells whether a side can keep the game in a loop whose score varies, and is in places better than the strategy's
 * value there. The other side's choices are fixed. If it cannot, playing for ever does not beat the strategy.
 */
export function* hasProfitableLoop({ graph, meter }: Chain, strategy: Strategy, side: number): Work<boolean> {
  const { count, kinds, scores } = graph;
  const { values } = strategy.score;
  const sign = side === MINIMIZING ? -1 : 1;
  const isProfitable = (loop: Uint32Array): boolean =>
    loop.some((state) => kinds[state] === side) &&
    loop.some((state) => scores[state] !== scores[loop[0]]) &&
    loop.some((state) => sign * (scores[state] - values[state]) > 1e-9 * Math.abs(values[state]));
  const policy = new Policy(graph);
  for (let state = 0; state < count; state++) {
    if (kinds[state] === side) continue;
    policy.first[state] = strategy.policy.first[state];
    policy.end[state] = strategy.policy.end[state];
  }
  const choices = new LoopChoices(graph, policy);
  const finder = new ComponentFinder({ count, targets: choices.targets }, meter);
  const waiting: Uint32Array[] = [new Uint32Array(count).map((_, state) => state)];
  while (waiting.length > 0) {
    const { states, bounds } = yield* finder.split(policy, waiting.pop());
    for (let i = 0; i + 1 < bounds.length; i++) {
      const members = states.subarray(bounds[i], bounds[i + 1]);
      if (meter.isDue(members.length)) yield;
      if (!isProfitable(members)) continue;
      const loop = new Set(members);
      let sweeps = 0;
      for (let hasChanged = true; hasChanged; members.reverse(), sweeps++) {
        hasChanged = false;
        for (const state of members) {
          if (loop.has(state) && choices.prune(state, loop)) hasChanged = true;
          if (meter.isDue(20)) yield;
        }
      }
      if (sweeps === 1) return true;
      // What is left may no longer be one component.
      waiting.push(Uint32Array.from(loop));
    }
  }
  return false;
}
