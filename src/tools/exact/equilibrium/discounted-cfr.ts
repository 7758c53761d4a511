/**
 * Discounted counterfactual regret minimisation (Brown and Sandholm, 2019), with alternating updates. A move's *regret*
 * is how much better a side would have done by always making it. Each iteration plays moves in proportion to their
 * regrets, and the average of those strategies tends to an equilibrium.
 */
import { MAXIMIZING, MINIMIZING } from "../graph.js";
import type { GameTree } from "./game-tree.js";

/** These are the paper's exponents, by which early iterations count for less. Its beta is 0, which halves a regret. */
const ALPHA = 1.5;
const GAMMA = 2;

export class DiscountedCfr {
  iterations = 0;
  private readonly regrets: Float64Array;
  private readonly present: Float64Array;
  private readonly totals: Float64Array;
  /** These are indexed by state. A value is the score of the maximizing side. */
  private readonly reach: Float64Array;
  private readonly values: Float64Array;
  /** By state, the last move that the side made on the way there. It is the same on every way, as seats never forget. */
  private readonly lastMoves = new Map<number, Uint32Array>();

  constructor(private readonly tree: GameTree) {
    const { count, scores } = tree.graph;
    this.regrets = tree.newWeights();
    this.totals = tree.newWeights();
    this.present = tree.strategyFrom(this.regrets);
    this.reach = new Float64Array(count);
    this.values = scores.slice(0, count);
    for (const side of [MAXIMIZING, MINIMIZING]) this.lastMoves.set(side, this.findLastMoves(side));
  }

  get average(): Float64Array {
    return this.tree.strategyFrom(this.totals);
  }

  iterate(): void {
    this.iterations++;
    for (const [side, lastMoves] of this.lastMoves) {
      this.tree.findReach(this.present, side, this.reach);
      this.addRegrets(side);
      this.discountAndAverage(side, lastMoves);
      this.tree.strategyFrom(this.regrets, this.present);
    }
  }

  private findLastMoves(side: number): Uint32Array {
    const { order, moveOf, graph } = this.tree;
    const { kinds, firstChoice, endChoice, firstEdge, targets } = graph;
    const lastMoves = new Uint32Array(graph.count);
    for (const state of order) {
      for (let choice = firstChoice[state]; choice < endChoice[state]; choice++) {
        const move = kinds[state] === side ? moveOf[choice] : lastMoves[state];
        for (let edge = firstEdge[choice]; edge < firstEdge[choice + 1]; edge++) lastMoves[targets[edge]] = move;
      }
    }
    return lastMoves;
  }

  private addRegrets(side: number): void {
    const { regrets, present, reach, values } = this;
    const { order, moveOf, graph } = this.tree;
    const { kinds, firstChoice, endChoice, firstEdge, targets, chances } = graph;
    const sign = side === MAXIMIZING ? 1 : -1;
    for (let i = order.length - 1; i >= 0; i--) {
      const state = order[i];
      if (reach[state] === 0) continue;
      const weight = kinds[state] === side ? sign * reach[state] : 0;
      let mean = 0;
      for (let choice = firstChoice[state]; choice < endChoice[state]; choice++) {
        let value = 0;
        for (let edge = firstEdge[choice]; edge < firstEdge[choice + 1]; edge++)
          value += chances[edge] * values[targets[edge]];
        mean += present[moveOf[choice]] * value;
        if (weight !== 0) regrets[moveOf[choice]] += weight * value;
      }
      values[state] = mean;
      if (weight === 0) continue;
      for (let choice = firstChoice[state]; choice < endChoice[state]; choice++)
        regrets[moveOf[choice]] -= weight * mean;
    }
  }

  private discountAndAverage(side: number, lastMoves: Uint32Array): void {
    const { regrets, present, totals, iterations, tree } = this;
    const kept = iterations ** ALPHA / (iterations ** ALPHA + 1);
    // A move's weight is the chance that the side makes it and all its moves before it. Earlier sets come first.
    const weights = tree.newWeights();
    weights[0] = iterations ** GAMMA;
    for (const set of tree.sets) {
      if (set.side !== side) continue;
      for (let move = set.first; move < set.end; move++) {
        weights[move] = weights[lastMoves[set.states[0]]] * present[move];
        totals[move] += weights[move];
        regrets[move] *= regrets[move] > 0 ? kept : 0.5;
      }
    }
  }
}
