/**
 * Perfect play, by strategy iteration: work out exactly what the present choices are worth, change those that can be
 * bettered, and go on until none can. Components are settled one at a time, from the end of the game backward.
 */

import type { Work } from "../common/work.js";
import { type Graph, LOWERING, RAISING, Routes, STOPPED, UNEXPLORED } from "./graph.js";
import type { Chain, Payoff } from "./markov/chain.js";
import type { Components } from "./markov/components.js";
import { findStall } from "./stall.js";

/** Values that differ by less than this share are equal. */
const TIE = 1e-13;
/** Sweeps that give a component its first choices. They save rounds, and decide nothing. */
const FIRST_SWEEPS = 12;
/** Among equally good moves, `best` takes the quickest way to an end. These count as so many moves. */
const UNEXPLORED_LENGTH = 1e7;
const ENDLESS_LENGTH = 1e12;

export class Strategy {
  readonly routes: Routes;
  readonly score: Payoff;
  private readonly length: Payoff;
  private readonly graph: Graph;
  private noise = 0;
  private bestValue = 0;

  /** `unexplored` is what such a state is taken to be worth, and `scale` is the size of a usual score. */
  constructor(
    private readonly chain: Chain,
    private readonly unexplored: number,
    private readonly scale: number,
  ) {
    const { scores, count } = chain.graph;
    this.graph = chain.graph;
    this.routes = new Routes(chain.graph);
    this.score = { values: scores.slice(0, count), perMove: 0, endless: (state) => scores[state] };
    this.length = { values: new Float64Array(count), perMove: 1, endless: () => ENDLESS_LENGTH };
  }

  /** The components are those of all choices. */
  *find({ states, bounds }: Components): Work {
    const { kinds } = this.graph;
    for (let i = 0; i + 1 < bounds.length; i++) {
      const state = states[bounds[i]];
      this.noise = 0;
      if (bounds[i + 1] - bounds[i] > 1) yield* this.settle(states.subarray(bounds[i], bounds[i + 1]));
      else if (kinds[state] === UNEXPLORED) {
        this.score.values[state] = this.unexplored;
        this.length.values[state] = UNEXPLORED_LENGTH;
      } else if (kinds[state] !== STOPPED) this.settleAlone(state);
      if (this.chain.meter.isDue(10)) yield;
    }
  }

  private settleAlone(state: number): void {
    const { chain, score, length } = this;
    const { firstChoice, endChoice, firstEdge, kinds } = this.graph;
    const sign = kinds[state] === LOWERING ? -1 : 1;
    for (let choice = firstChoice[state]; choice < endChoice[state]; choice++) {
      const value = chain.valueAlone(state, firstEdge[choice], firstEdge[choice + 1], score);
      const moves = chain.valueAlone(state, firstEdge[choice], firstEdge[choice + 1], length);
      const gain = choice === firstChoice[state] ? Infinity : sign * (value - score.values[state]);
      const margin = this.margin(value);
      if (gain < -margin || (gain <= margin && moves >= length.values[state] * (1 - TIE))) continue;
      score.values[state] = value;
      length.values[state] = moves;
      this.routes.choose(state, choice);
    }
  }

  private *settle(states: Uint32Array): Work {
    const { chain, routes, score, length } = this;
    for (let sweep = 0, calm = 0; sweep < FIRST_SWEEPS && calm < 2; sweep++) {
      calm = (yield* this.guess(states)) ? 0 : calm + 1;
    }
    let parts: Components;
    // Rounding, or loops whose states differ in score, could bring the same choices round again.
    const tried = new Set<number>();
    for (;;) {
      parts = yield* chain.splitter.split(routes, states);
      yield* chain.evaluate(routes, parts, score);
      this.noise = chain.noise;
      if (tried.size === tried.add(this.hashOfChoices(states)).size) break;
      // The lowering side must have its best reply before the raising side may change anything.
      if (!(yield* this.better(states, LOWERING)) && !(yield* this.better(states, RAISING))) break;
    }
    for (tried.clear(); ; parts = yield* chain.splitter.split(routes, states)) {
      yield* chain.evaluate(routes, parts, length);
      if (tried.size === tried.add(this.hashOfChoices(states)).size || !(yield* this.hasten(states))) break;
    }
  }

  /** One sweep of value iteration. It tells whether any choice changed. */
  private *guess(states: Uint32Array): Work<boolean> {
    const { graph, routes } = this;
    let hasChanged = false;
    for (let i = 0; i < states.length; i++) {
      const state = states[i];
      const choice = this.bestChoice(state);
      hasChanged ||= routes.first[state] !== graph.firstEdge[choice];
      routes.choose(state, choice);
      this.score.values[state] = this.bestValue;
      if (this.chain.meter.isDue(4 * (graph.endChoice[state] - graph.firstChoice[state]))) yield;
    }
    return hasChanged;
  }

  /** Changes one side's choices for better ones, and tells whether it did. A gain is passed on within the sweep. */
  private *better(states: Uint32Array, side: number): Work<boolean> {
    const { graph, routes, chain } = this;
    const { values } = this.score;
    const sign = side === LOWERING ? -1 : 1;
    let hasChanged = false;
    for (let i = 0; i < states.length * (hasChanged ? 2 : 1); i++) {
      const state = states[i < states.length ? i : 2 * states.length - 1 - i];
      if (chain.meter.isDue(10)) yield;
      const kind = graph.kinds[state];
      if (kind !== side && !hasChanged) continue;
      const choice = kind === side || kind === LOWERING ? this.bestChoice(state) : -1;
      const value = choice < 0 ? this.chosenValue(state, values) : this.bestValue;
      if (sign * (value - values[state]) <= this.margin(value)) continue;
      values[state] = value;
      if (kind !== side || routes.first[state] === graph.firstEdge[choice]) continue;
      routes.choose(state, choice);
      hasChanged = true;
    }
    if (hasChanged) return true;
    const tempted = states.filter((state) => sign * (graph.scores[state] - values[state]) > this.margin(values[state]));
    return yield* findStall(chain, routes, tempted, side, (state, choice) => this.isAsGood(state, choice));
  }

  /** Changes choices for equally good ones that end the game sooner, and tells whether it did. */
  private *hasten(states: Uint32Array): Work<boolean> {
    const { firstChoice, endChoice, firstEdge } = this.graph;
    const { values } = this.length;
    const { routes, chain } = this;
    let hasChanged = false;
    for (let i = 0; i < states.length * (hasChanged ? 2 : 1); i++) {
      const state = states[i < states.length ? i : 2 * states.length - 1 - i];
      let least = this.chosenValue(state, values);
      for (let choice = firstChoice[state]; choice < endChoice[state]; choice++) {
        if (firstEdge[choice] === routes.first[state] || !this.isAsGood(state, choice)) continue;
        const moves = this.valueOf(choice, values);
        if (moves >= least * (1 - 10 * TIE) - chain.noise) continue;
        least = moves;
        routes.choose(state, choice);
        hasChanged = true;
      }
      values[state] = Math.min(values[state], least + 1);
      if (chain.meter.isDue(10)) yield;
    }
    return hasChanged;
  }

  private isAsGood(state: number, choice: number): boolean {
    const { values } = this.score;
    return Math.abs(this.valueOf(choice, values) - values[state]) <= this.margin(values[state]);
  }

  private margin(value: number): number {
    return TIE * (Math.abs(value) + this.scale) + this.noise;
  }

  /** For the side whose state it is. It leaves that choice's value in `bestValue`. */
  private bestChoice(state: number): number {
    const { firstChoice, endChoice, kinds } = this.graph;
    const sign = kinds[state] === LOWERING ? -1 : 1;
    let best = firstChoice[state];
    let highest = -Infinity;
    for (let choice = best; choice < endChoice[state]; choice++) {
      const value = sign * this.valueOf(choice, this.score.values);
      if (value <= highest) continue;
      highest = value;
      best = choice;
    }
    this.bestValue = sign * highest;
    return best;
  }

  private valueOf(choice: number, values: Float64Array): number {
    return this.mean(this.graph.firstEdge[choice], this.graph.firstEdge[choice + 1], values);
  }

  private chosenValue(state: number, values: Float64Array): number {
    return this.mean(this.routes.first[state], this.routes.end[state], values);
  }

  private mean(first: number, end: number, values: Float64Array): number {
    const { targets, chances } = this.graph;
    let sum = 0;
    for (let edge = first; edge < end; edge++) sum += chances[edge] * values[targets[edge]];
    return sum;
  }

  private hashOfChoices(states: Uint32Array): number {
    let hash = 0;
    for (let i = 0; i < states.length; i++)
      hash = Math.imul(hash ^ (hash >>> 15) ^ this.routes.first[states[i]], 0x85ebca6b);
    return hash;
  }
}
