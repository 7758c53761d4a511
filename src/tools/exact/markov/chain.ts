/** A graph with a policy is a Markov chain. This works out where its games stop, and what each state is worth. */

import type { Meter, Work } from "../../common/work.js";
import type { Graph, Policy } from "../graph.js";
import { ComponentFinder, type Components } from "./components.js";
import { Equations } from "./equations.js";

/** A reward that is summed along a game, such as its score or its length. */
export interface Payoff {
  /** The value of each state. Those of the states with no edges must be filled in beforehand. */
  readonly values: Float64Array;
  readonly perMove: number;
  /** What it is worth to stay in a state for ever. */
  endless(state: number): number;
}

export class Chain {
  readonly finder: ComponentFinder;
  /** A bound on the error of the last values, beyond plain rounding. */
  noise = 0;
  private readonly equations: Equations;

  constructor(
    readonly graph: Graph,
    readonly meter: Meter,
  ) {
    this.finder = new ComponentFinder(graph, meter);
    this.equations = new Equations(graph, meter);
  }

  /**
   * Pushes the weights along the edges. Afterwards a state that games pass through has its expected number of visits,
   * and any other has the probability of staying there. It returns 1 for each state in a loop with no way out.
   */
  *flow(policy: Policy, { states, bounds }: Components, weights: Float64Array): Work<Uint8Array> {
    const { equations, meter } = this;
    const { targets, chances } = this.graph;
    const { first, end } = policy;
    const endless = new Uint8Array(weights.length);
    for (let i = bounds.length - 2; i >= 0; i--) {
      const state = states[bounds[i]];
      if (meter.isDue(1 + end[state] - first[state])) yield;
      if (bounds[i + 1] - bounds[i] === 1) {
        if (weights[state] === 0 || first[state] === end[state]) continue;
        const leak = this.leakOf(state, first[state], end[state]);
        if (leak === 0) endless[state] = 1;
        else weights[state] /= leak;
        for (let edge = first[state]; edge < end[state]; edge++) {
          if (targets[edge] !== state) weights[targets[edge]] += weights[state] * chances[edge];
        }
        continue;
      }
      const members = states.subarray(bounds[i], bounds[i + 1]);
      let visits: Float64Array = new Float64Array(members.length);
      let entering = 0;
      for (let j = 0; j < members.length; j++) entering += weights[members[j]];
      if (entering === 0) continue;
      yield* equations.setUp(members, policy);
      for (let j = 0; j < members.length; j++) visits[j] = weights[members[j]] / entering;
      if (equations.isClosed) visits = yield* equations.longRunShares();
      else yield* equations.solve("visits", visits);
      for (let j = 0; j < members.length; j++) {
        const member = members[j];
        weights[member] = entering * Math.max(0, visits[j]);
        endless[member] = Number(equations.isClosed);
        for (let edge = first[member]; edge < end[member]; edge++) {
          if (!equations.has(targets[edge])) weights[targets[edge]] += weights[member] * chances[edge];
        }
      }
    }
    return endless;
  }

  /** Works out the values of some states, from those of the states that they lead to. */
  *evaluate(policy: Policy, { states, bounds }: Components, payoff: Payoff): Work {
    const { equations, meter } = this;
    const { targets, chances } = this.graph;
    const { first, end } = policy;
    const { values } = payoff;
    this.noise = 0;
    for (let i = 0; i + 1 < bounds.length; i++) {
      const state = states[bounds[i]];
      if (meter.isDue(1 + end[state] - first[state])) yield;
      if (bounds[i + 1] - bounds[i] === 1) {
        values[state] = this.valueAlone(state, first[state], end[state], payoff);
        continue;
      }
      const members = states.subarray(bounds[i], bounds[i + 1]);
      yield* equations.setUp(members, policy);
      const x = new Float64Array(members.length);
      if (equations.isClosed) {
        const shares = yield* equations.longRunShares();
        x.fill(shares.reduce((sum, share, j) => sum + share * payoff.endless(members[j]), 0));
      } else {
        for (let j = 0; j < members.length; j++) {
          x[j] = payoff.perMove;
          for (let edge = first[members[j]]; edge < end[members[j]]; edge++) {
            if (!equations.has(targets[edge])) x[j] += chances[edge] * values[targets[edge]];
          }
        }
        yield* equations.solve("values", x);
      }
      for (let j = 0; j < members.length; j++) values[members[j]] = x[j];
      if (!equations.isExact)
        this.noise = x.reduce((most, value) => Math.max(most, 1e-11 * Math.abs(value)), this.noise);
    }
  }

  /** Returns the value of a state that follows these edges, and is in no loop except with itself. */
  valueAlone(state: number, first: number, end: number, payoff: Payoff): number {
    const { targets, chances } = this.graph;
    let sum = payoff.perMove;
    let leak = 0;
    for (let edge = first; edge < end; edge++) {
      if (targets[edge] === state) continue;
      sum += chances[edge] * payoff.values[targets[edge]];
      leak += chances[edge];
    }
    return leak > 0 ? sum / leak : payoff.endless(state);
  }

  private leakOf(state: number, first: number, end: number): number {
    const { targets, chances } = this.graph;
    let leak = 0;
    for (let edge = first; edge < end; edge++) if (targets[edge] !== state) leak += chances[edge];
    return leak;
  }
}
