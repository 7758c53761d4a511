/**
 * The best response to a strategy. In each of its information sets, a side makes the move that does best over the set's
 * states, each weighed by how likely the other side and chance are to bring the game there.
 */
import { MAXIMIZING, MINIMIZING, START } from "../graph.js";
import type { GameTree } from "./game-tree.js";

/** `value` is the maximizing side's mean score. In `strategy`, the other side plays as it did. */
export function bestResponse(
  tree: GameTree,
  against: Float64Array,
  side: number,
): { readonly value: number; readonly strategy: Float64Array } {
  const { graph, sets, setOf, moveOf } = tree;
  const { kinds, firstChoice, endChoice, firstEdge, targets, chances } = graph;
  const sign = side === MAXIMIZING ? 1 : -1;
  const strategy = against.slice();
  const isDecided = new Uint8Array(sets.length);
  const reach = new Float64Array(graph.count);
  tree.findReach(against, side, reach);
  const values = graph.scores.slice(0, graph.count);
  for (const state of tree.order) values[state] = NaN;

  function valueOfChoice(choice: number): number {
    let sum = 0;
    for (let edge = firstEdge[choice]; edge < firstEdge[choice + 1]; edge++)
      sum += chances[edge] * valueOfState(targets[edge]);
    return sum;
  }

  function decide(set: number): void {
    const { states, first, end } = sets[set];
    let [best, highest] = [first, -Infinity];
    for (let move = first; move < end; move++) {
      let gain = 0;
      for (const state of states) gain += sign * reach[state] * valueOfChoice(firstChoice[state] + move - first);
      if (gain > highest) [best, highest] = [move, gain];
    }
    strategy.fill(0, first, end);
    strategy[best] = 1;
    isDecided[set] = 1;
  }

  function valueOfState(state: number): number {
    if (!Number.isNaN(values[state])) return values[state];
    if (kinds[state] === side && !isDecided[setOf[state]]) decide(setOf[state]);
    let sum = 0;
    for (let choice = firstChoice[state]; choice < endChoice[state]; choice++)
      sum += strategy[moveOf[choice]] * valueOfChoice(choice);
    values[state] = sum;
    return sum;
  }

  return { value: valueOfState(START), strategy };
}

/** The mean of what each side could gain by deviating from a strategy. It is 0 for an equilibrium. */
export function exploitabilityOf(tree: GameTree, strategy: Float64Array): number {
  const [most, least] = [MAXIMIZING, MINIMIZING].map((side) => bestResponse(tree, strategy, side).value);
  return Math.max(0, most - least) / 2;
}
