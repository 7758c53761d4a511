/**
 * Chooses the moves of the bot `best`, in a graph that may be only partly explored. It is optimistic: it gives
 * unexplored states the highest possible score, so that play heads for them and they get explored.
 */

import { UsageError } from "../../engine/problems/usage-error.js";
import type { Work } from "../common/work.js";
import { MAXIMIZING, MINIMIZING, Policy, START, STOPPED, UNEXPLORED } from "./graph.js";
import { hasProfitableLoop } from "./loops.js";
import type { Chain } from "./markov/chain.js";
import { TOLERANCE } from "./mean.js";
import { Strategy } from "./strategy.js";

/** A `score` has no known bounds, so an unexplored state is taken to be worth this many times the largest so far. */
const OPTIMISM = 1e6;
/** A choice is proven if it can lose no more than this share of a usual score. */
const NEAR_ENOUGH = 1e-6;

export interface BestPlay {
  readonly policy: Policy;
  /** Whether more exploring could not change the score, given the chance of reaching an unexplored state. */
  isProven(unresolved: number): boolean;
  /** Throws a UsageError if playing for ever might score more than this policy does. */
  checkLoops(): Work;
  /** Gives, for a state, which of its choices to make, counted from 0. There is none if more exploring could change it. */
  provenChoices(): Work<(state: number) => number | undefined>;
}

function* refuseLoops(chain: Chain, strategy: Strategy, players: number): Work {
  for (const side of [MAXIMIZING, MINIMIZING].slice(0, players)) {
    if (!(yield* hasProfitableLoop(chain, strategy, side))) continue;
    throw new UsageError(
      "the bot best cannot play this game: it can go on for ever while its score varies, and best weighs only how a game finally stands. Add an ending, such as a limit on rounds, or use another bot.",
    );
  }
}

/** `players` is the number of seats that `best` plays. */
export function* playBest(chain: Chain, players: number, hasOwnScore: boolean): Work<BestPlay> {
  const { graph } = chain;
  const kinds = graph.kinds.subarray(0, graph.count);
  let scale = hasOwnScore ? 0 : 1;
  for (let state = 0; state < kinds.length; state++) {
    if (kinds[state] === STOPPED) scale = Math.max(scale, Math.abs(graph.scores[state]));
  }
  scale ||= 1;
  const [lowest, highest] = hasOwnScore ? [-OPTIMISM * scale, OPTIMISM * scale] : [0, 1];
  const components = yield* chain.finder.split(new Policy(graph));
  // Scores of very different sizes may be mixed, so rounding is judged against each value's own size.
  const floor = Math.min(scale, 1);
  const upper = new Strategy(chain, highest, floor);
  yield* upper.find(components);
  const { policy } = upper;
  const checkLoops = (): Work => refuseLoops(chain, upper, hasOwnScore ? players : 0);
  function* provenChoices(): ReturnType<BestPlay["provenChoices"]> {
    const lower = kinds.includes(UNEXPLORED) ? new Strategy(chain, lowest, floor) : upper;
    if (lower !== upper) yield* lower.find(components);
    return (state) => {
      if (upper.score.values[state] - lower.score.values[state] > NEAR_ENOUGH * scale) return undefined;
      // Each side plays by its pessimistic bound, which it is then sure to get.
      const { first } = (kinds[state] === MINIMIZING ? upper : lower).policy;
      return graph.firstEdge.subarray(graph.firstChoice[state], graph.endChoice[state]).indexOf(first[state]);
    };
  }
  const play = { policy, checkLoops, provenChoices };
  if (players === 1 || !kinds.includes(UNEXPLORED)) {
    return { ...play, isProven: (unresolved) => unresolved * highest <= TOLERANCE * scale };
  }
  const lower = new Strategy(chain, lowest, floor);
  yield* lower.find(components);
  if (upper.score.values[START] - lower.score.values[START] <= TOLERANCE * scale)
    return { ...play, isProven: () => true };
  // If each side plays by its own optimistic bound, play goes where exploring would narrow the gap.
  for (let state = 0; state < kinds.length; state++) {
    if (kinds[state] !== MINIMIZING) continue;
    policy.first[state] = lower.policy.first[state];
    policy.end[state] = lower.policy.end[state];
  }
  return { ...play, isProven: () => false };
}
