/**
 * A fully explored game with secrets, in flat arrays. Each state of the graph includes what the seats of `best` have
 * seen, and an *information set* is the states in which the seat to move has seen the same. It must play them alike.
 *
 * The graph is the game tree, with those branches joined that differ in nothing that is stored or remembered. The
 * moves of other bots are chance. A *strategy* is an array with a probability for each move of each set.
 */
import { getOrAdd } from "../../../engine/problems/groups.js";
import type { Work } from "../../common/work.js";
import { type Graph, MAXIMIZING, START, STOPPED } from "../graph.js";
import type { Stepper } from "../stepper.js";
import { tooLarge } from "./tree-size.js";

interface InformationSet {
  /** The key of the seat's observation. */
  readonly key: number;
  /** `MAXIMIZING` or `MINIMIZING`. */
  readonly side: number;
  readonly states: number[];
  /** In a strategy, the set's moves are those from `first` up to `end`. */
  readonly first: number;
  readonly end: number;
}

export class GameTree {
  readonly sets: InformationSet[] = [];
  /** By state: the index of its set, or -1 if `best` has nothing to choose there. */
  readonly setOf: Int32Array;
  /** By choice of the graph: the index of its move in a strategy. Move 0 is for all that no set has, and is certain. */
  readonly moveOf: Uint32Array;
  /** The states in which the game goes on, each before all that it leads to. */
  order = new Uint32Array();
  private moves = 1;

  constructor(readonly graph: Graph) {
    this.setOf = new Int32Array(graph.count).fill(-1);
    this.moveOf = new Uint32Array(graph.firstEdge.length);
  }

  *build(stepper: Stepper): Work {
    const { kinds, firstChoice, endChoice } = this.graph;
    const indexes = [new Map<number, number>(), new Map<number, number>()];
    this.order = this.sorted();
    for (const state of this.order) {
      const side = kinds[state];
      if (side < MAXIMIZING) continue;
      stepper.load(state);
      const { key } = stepper;
      const count = endChoice[state] - firstChoice[state];
      this.setOf[state] = getOrAdd(indexes[side - MAXIMIZING], key, () => {
        this.moves += count;
        return this.sets.push({ key, side, states: [], first: this.moves - count, end: this.moves }) - 1;
      });
      const { states, first } = this.sets[this.setOf[state]];
      states.push(state);
      for (let i = 0; i < count; i++) this.moveOf[firstChoice[state] + i] = first + i;
      if (stepper.isDue()) yield;
    }
  }

  /** Returns an array with a 0 for each move. */
  newWeights(): Float64Array {
    return new Float64Array(this.moves);
  }

  /** Makes the strategy that plays each move in proportion to its weight, if that is above 0, or all alike if none is. */
  strategyFrom(weights: Float64Array, strategy: Float64Array = this.newWeights()): Float64Array {
    strategy[0] = 1;
    for (const { first, end } of this.sets) {
      let total = 0;
      for (let move = first; move < end; move++) total += Math.max(0, weights[move]);
      for (let move = first; move < end; move++)
        strategy[move] = total > 0 ? Math.max(0, weights[move]) / total : 1 / (end - first);
    }
    return strategy;
  }

  /** Works out each state's counterfactual reach: the chance of getting there if one side always moves toward it. */
  findReach(strategy: Float64Array, side: number, reach: Float64Array): void {
    const { order, moveOf } = this;
    const { kinds, firstChoice, endChoice, firstEdge, targets, chances } = this.graph;
    reach.fill(0);
    reach[START] = 1;
    for (let i = 0; i < order.length; i++) {
      const state = order[i];
      if (reach[state] === 0) continue;
      for (let choice = firstChoice[state]; choice < endChoice[state]; choice++) {
        const share = kinds[state] === side ? reach[state] : reach[state] * strategy[moveOf[choice]];
        for (let edge = firstEdge[choice]; edge < firstEdge[choice + 1]; edge++)
          reach[targets[edge]] += share * chances[edge];
      }
    }
  }

  /** This is Kahn's topological sort. It throws a UsageError if the graph has a cycle. */
  private sorted(): Uint32Array<ArrayBuffer> {
    const { count, kinds, firstChoice, endChoice, firstEdge, targets } = this.graph;
    const targetsOf = (state: number): Uint32Array =>
      targets.subarray(firstEdge[firstChoice[state]], firstEdge[endChoice[state]]);
    const waiting = new Uint32Array(count);
    for (let state = 0; state < count; state++) for (const target of targetsOf(state)) waiting[target]++;
    const order = [START];
    for (const state of order) for (const target of targetsOf(state)) if (--waiting[target] === 0) order.push(target);
    if (waiting.some(Boolean)) throw tooLarge();
    return Uint32Array.from(order.filter((state) => kinds[state] !== STOPPED));
  }
}
