/** The choices of `best` in a graph that may not be whole. It hopes for the most from what is unexplored. */

import { UsageError } from "../../engine/problems/usage-error.js";
import type { Work } from "../common/work.js";
import { LOWERING, RAISING, Routes, START, STOPPED, UNEXPLORED } from "./graph.js";
import { hasTemptingLoop } from "./loops.js";
import type { Chain } from "./markov/chain.js";
import { TOLERANCE } from "./mean.js";
import { Strategy } from "./strategy.js";

/** A game's own score has no known bounds, so an unexplored state may be worth this many times any yet seen. */
const HOPE = 1e6;

export interface Play {
  readonly routes: Routes;
  /** Whether exploring more could not change the score, given how likely an unexplored state is with these routes. */
  isProven(unresolved: number): boolean;
  /** Throws a UsageError if going on for ever might score more than these routes do. */
  checkLoops(): Work;
}

function* refuseLoops(chain: Chain, strategy: Strategy, players: number): Work {
  for (const side of [RAISING, LOWERING].slice(0, players)) {
    if (!(yield* hasTemptingLoop(chain, strategy, side))) continue;
    throw new UsageError(
      "the bot best cannot play this game: it can go on for ever while its score varies, and best weighs only how a game finally stands. Add an ending, such as a limit on rounds, or use another bot.",
    );
  }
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
  const checkLoops = (): Work => refuseLoops(chain, upper, hasOwnScore ? players : 0);
  if (players === 1 || !kinds.includes(UNEXPLORED)) {
    return { routes, checkLoops, isProven: (unresolved) => unresolved * highest <= TOLERANCE * scale };
  }
  const lower = new Strategy(chain, lowest, floor);
  yield* lower.find(components);
  if (upper.score.values[START] - lower.score.values[START] <= TOLERANCE * scale)
    return { routes, checkLoops, isProven: () => true };
  // With each side playing on its own hopes, the game goes where exploring would narrow the gap.
  for (let state = 0; state < kinds.length; state++) {
    if (kinds[state] !== LOWERING) continue;
    routes.first[state] = lower.routes.first[state];
    routes.end[state] = lower.routes.end[state];
  }
  return { routes, checkLoops, isProven: () => false };
}
