import type { Work } from "../common/work.js";
import { MINIMIZING, type Policy } from "./graph.js";
import type { Chain } from "./markov/chain.js";

/**
 * A side that is losing may do better by stalling for ever. No single change of move shows that, since each leads only
 * to a state of the same value. The `candidates` are the states whose score is better for the side than their value.
 * This finds a set of them in which the side can keep the game, chooses the moves that do so, and tells whether any of
 * those is new.
 */
export function* findStall(
  { graph, meter }: Chain,
  policy: Policy,
  candidates: Uint32Array,
  side: number,
  isAsGood: (state: number, choice: number) => boolean,
): Work<boolean> {
  const { kinds, firstChoice, endChoice, firstEdge, targets } = graph;
  if (!candidates.some((state) => kinds[state] === side)) return false;
  const kept = new Set(candidates);
  const staysIn = (first: number, end: number): boolean => {
    for (let edge = first; edge < end; edge++) if (!kept.has(targets[edge])) return false;
    return true;
  };
  /** Returns the first of a state's best choices that stays in the set, or that may leave it. It is -1 for none. */
  const choiceThat = (stays: boolean, state: number): number => {
    for (let choice = firstChoice[state]; choice < endChoice[state]; choice++) {
      if (staysIn(firstEdge[choice], firstEdge[choice + 1]) === stays && isAsGood(state, choice)) return choice;
    }
    return -1;
  };
  const staysAsChosen = (state: number): boolean => staysIn(policy.first[state], policy.end[state]);
  const holds = (state: number): boolean => {
    if (kinds[state] === side) return choiceThat(true, state) >= 0;
    // The minimizing side replies to fixed choices, but the maximizing side must allow for any reply.
    return kinds[state] === MINIMIZING ? choiceThat(false, state) < 0 : staysAsChosen(state);
  };
  for (let size = -1; size !== kept.size; candidates.reverse()) {
    size = kept.size;
    for (const state of candidates) {
      if (kept.has(state) && !holds(state)) kept.delete(state);
      if (meter.isDue(20)) yield;
    }
  }
  const changing = [...kept].filter((state) => kinds[state] === side && !staysAsChosen(state));
  for (const state of changing) policy.choose(state, choiceThat(true, state));
  return changing.length > 0;
}
