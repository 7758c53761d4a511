/** The choices of `best` in a graph that may not be whole. It hopes for the most from what is unexplored. */

import type { Work } from "../work.js";
import type { Chain } from "./chain.js";
import { TOLERANCE } from "./figures.js";
import { LOWERING, Routes, START, STOPPED, UNEXPLORED } from "./graph.js";
import { Strategy } from "./strategy.js";

/** A game's own score has no known bounds, so an unexplored state may be worth this many times any yet seen. */
const HOPE = 1e6;

export interface Play {
  readonly routes: Routes;
  /** Whether exploring more could not change the score, given how likely an unexplored state is with these routes. */
  isProven(unresolved: number): boolean;
}

/** `players` is how many seats `best` has. */
export function* playBest(chain: Chain, players: number, hasOwnScore: boolean): Work<Play> {
  const { graph } = chain;
  const kinds = graph.kinds.subarray(0, graph.count);
  let scale = hasOwnScore ? 0 : 1;
  for (let state = 0; state < kinds.length; state++) {
    if (kinds[state] === STOPPED) scale = Math.max(scale, Math.abs(graph.scores[state]));
  }
  scale ||= 1;
  const [lowest, highest] = hasOwnScore ? [-HOPE * scale, HOPE * scale] : [0, 1];
  const components = yield* chain.splitter.split(new Routes(graph));
  // Scores of all sizes may be mixed, so only a value's own size says what is rounding in it.
  const floor = Math.min(scale, 1);
  const upper = new Strategy(chain, highest, floor);
  yield* upper.find(components);
  const { routes } = upper;
  if (players === 1 || !kinds.includes(UNEXPLORED)) {
    return { routes, isProven: (unresolved) => unresolved * highest <= TOLERANCE * scale };
  }
  const lower = new Strategy(chain, lowest, floor);
  yield* lower.find(components);
  if (upper.score.values[START] - lower.score.values[START] <= TOLERANCE * scale)
    return { routes, isProven: () => true };
  // With each side playing on its own hopes, the game goes where exploring would narrow the gap.
  for (let state = 0; state < kinds.length; state++) {
    if (kinds[state] !== LOWERING) continue;
    routes.first[state] = lower.routes.first[state];
    routes.end[state] = lower.routes.end[state];
  }
  return { routes, isProven: () => false };
}
