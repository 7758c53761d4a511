import type { Work } from "../common/work.js";
import { LOWERING, type Routes } from "./graph.js";
import type { Chain } from "./markov/chain.js";

/**
 * A side that is losing may do better by keeping the game going for ever, which no single change of move shows, as
 * each only leads to a state of the same value. This looks for states among the `tempted`, those that are better for
 * the side as they stand than played out, in which it can keep the game. It chooses the moves that do so, and tells
 * whether any is new.
 */
export function* findStall(
  { graph, meter }: Chain,
  routes: Routes,
  tempted: Uint32Array,
  side: number,
  isAsGood: (state: number, choice: number) => boolean,
): Work<boolean> {
  const { kinds, firstChoice, endChoice, firstEdge, targets } = graph;
  if (!tempted.some((state) => kinds[state] === side)) return false;
  const kept = new Set(tempted);
  const staysIn = (first: number, end: number): boolean => {
    for (let edge = first; edge < end; edge++) if (!kept.has(targets[edge])) return false;
    return true;
  };
  /** The first of a state's equally good choices that stays, or that may leave. */
  const choiceThat = (stays: boolean, state: number): number => {
    for (let choice = firstChoice[state]; choice < endChoice[state]; choice++) {
      if (staysIn(firstEdge[choice], firstEdge[choice + 1]) === stays && isAsGood(state, choice)) return choice;
    }
    return -1;
  };
  const staysAsChosen = (state: number): boolean => staysIn(routes.first[state], routes.end[state]);
  const holds = (state: number): boolean => {
    if (kinds[state] === side) return choiceThat(true, state) >= 0;
    // The lowering side replies to fixed choices, and the raising side must allow for any reply.
    return kinds[state] === LOWERING ? choiceThat(false, state) < 0 : staysAsChosen(state);
  };
  for (let size = -1; size !== kept.size; tempted.reverse()) {
    size = kept.size;
    for (const state of tempted) {
      if (kept.has(state) && !holds(state)) kept.delete(state);
      if (meter.isDue(20)) yield;
    }
  }
  const changing = [...kept].filter((state) => kinds[state] === side && !staysAsChosen(state));
  for (const state of changing) routes.choose(state, choiceThat(true, state));
  return changing.length > 0;
}
