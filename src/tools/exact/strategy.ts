/**
 * Finds perfect play by policy iteration, which for two sides is called strategy iteration. It works out exactly what
 * the present choices are worth, improves those that it can, and repeats until none changes. The strongly connected
 * components are solved one at a time, from the end of the game backward.
 */

import type { Work } from "../common/work.js";
import { type Graph, MAXIMIZING, MINIMIZING, Policy, STOPPED, UNEXPLORED } from "./graph.js";
import type { Chain, Payoff } from "./markov/chain.js";
import type { Components } from "./markov/components.js";
import { findStall } from "./stall.js";

/** Values that differ by less than this share are equal. */
const TIE = 1e-13;
/** This many sweeps of value iteration give a component its first choices. They only save time. */
const FIRST_SWEEPS = 12;
/** Among equally good moves, `best` takes the quickest end. An unexplored or endless game counts as this many moves. */
const UNEXPLORED_LENGTH = 1e7;
const ENDLESS_LENGTH = 1e12;

export class Strategy {
  readonly policy: Policy;
  readonly score: Payoff;
  private readonly length: Payoff;
  private readonly graph: Graph;
  private noise = 0;
  private bestValue = 0;

  /** `unexplored` is the value that an unexplored state is given, and `scale` is the size of a usual score. */
  constructor(
    private readonly chain: Chain,
    private readonly unexplored: number,
    private readonly scale: number,
  ) {
    const { scores, count } = chain.graph;
    this.graph = chain.graph;
    this.policy = new Policy(chain.graph);
    this.score = { values: scores.slice(0, count), perMove: 0, endless: (state) => scores[state] };
    this.length = { values: new Float64Array(count), perMove: 1, endless: () => ENDLESS_LENGTH };
  }

  /** The components must be those of the graph with all its choices. */
  *find({ states, bounds }: Components): Work {
    const { kinds } = this.graph;
    for (let i = 0; i + 1 < bounds.length; i++) {
      const state = states[bounds[i]];
      this.noise = 0;
      if (bounds[i + 1] - bounds[i] > 1) yield* this.solveComponent(states.subarray(bounds[i], bounds[i + 1]));
      else if (kinds[state] === UNEXPLORED) {
        this.score.values[state] = this.unexplored;
        this.length.values[state] = UNEXPLORED_LENGTH;
      } else if (kinds[state] !== STOPPED) this.solveAlone(state);
      if (this.chain.meter.isDue(10)) yield;
    }
  }

  private solveAlone(state: number): void {
    const { chain, score, length } = this;
    const { firstChoice, endChoice, firstEdge, kinds } = this.graph;
    const sign = kinds[state] === MINIMIZING ? -1 : 1;
    for (let choice = firstChoice[state]; choice < endChoice[state]; choice++) {
      const value = chain.valueAlone(state, firstEdge[choice], firstEdge[choice + 1], score);
      const moves = chain.valueAlone(state, firstEdge[choice], firstEdge[choice + 1], length);
      const gain = choice === firstChoice[state] ? Infinity : sign * (value - score.values[state]);
      const margin = this.margin(value);
      if (gain < -margin || (gain <= margin && moves >= length.values[state] * (1 - TIE))) continue;
      score.values[state] = value;
      length.values[state] = moves;
      this.policy.choose(state, choice);
    }
  }

  private *solveComponent(states: Uint32Array): Work {
    const { chain, policy, score, length } = this;
    for (let sweep = 0, unchanged = 0; sweep < FIRST_SWEEPS && unchanged < 2; sweep++) {
      unchanged = (yield* this.sweepValues(states)) ? 0 : unchanged + 1;
    }
    let parts: Components;
    // Rounding, or loops whose states differ in score, could bring the same choices round again.
    const tried = new Set<number>();
    const isRepeat = (): boolean => {
      const hash = this.hashOfChoices(states);
      const wasTried = tried.has(hash);
      tried.add(hash);
      return wasTried;
    };
    for (;;) {
      parts = yield* chain.finder.split(policy, states);
      yield* chain.evaluate(policy, parts, score);
      this.noise = chain.noise;
      if (isRepeat()) break;
      // The minimizing side must have its best reply before the maximizing side may change anything.
      if (!(yield* this.improve(states, MINIMIZING)) && !(yield* this.improve(states, MAXIMIZING))) break;
    }
    for (tried.clear(); ; parts = yield* chain.finder.split(policy, states)) {
      yield* chain.evaluate(policy, parts, length);
      if (isRepeat() || !(yield* this.shorten(states))) break;
    }
  }

  /** Makes one sweep of value iteration, and tells whether any choice changed. */
  private *sweepValues(states: Uint32Array): Work<boolean> {
    const { graph, policy } = this;
    let hasChanged = false;
    for (let i = 0; i < states.length; i++) {
      const state = states[i];
      const choice = this.bestChoice(state);
      hasChanged ||= policy.first[state] !== graph.firstEdge[choice];
      policy.choose(state, choice);
      this.score.values[state] = this.bestValue;
      if (this.chain.meter.isDue(4 * (graph.endChoice[state] - graph.firstChoice[state]))) yield;
    }
    return hasChanged;
  }

  /** Improves one side's choices, and tells whether any changed. A backward sweep then passes the gain on. */
  private *improve(states: Uint32Array, side: number): Work<boolean> {
    const { graph, policy, chain } = this;
    const { values } = this.score;
    const sign = side === MINIMIZING ? -1 : 1;
    let hasChanged = false;
    for (let i = 0; i < states.length * (hasChanged ? 2 : 1); i++) {
      const state = states[i < states.length ? i : 2 * states.length - 1 - i];
      if (chain.meter.isDue(10)) yield;
      const kind = graph.kinds[state];
      if (kind !== side && !hasChanged) continue;
      const choice = kind === side || kind === MINIMIZING ? this.bestChoice(state) : -1;
      const value = choice < 0 ? this.chosenValue(state, values) : this.bestValue;
      if (sign * (value - values[state]) <= this.margin(value)) continue;
      values[state] = value;
      if (kind !== side || policy.first[state] === graph.firstEdge[choice]) continue;
      policy.choose(state, choice);
      hasChanged = true;
    }
    if (hasChanged) return true;
    const candidates = states.filter(
      (state) => sign * (graph.scores[state] - values[state]) > this.margin(values[state]),
    );
    return yield* findStall(chain, policy, candidates, side, (state, choice) => this.isAsGood(state, choice));
  }

  /** Changes choices for equally good ones that end the game sooner, and tells whether it did. */
  private *shorten(states: Uint32Array): Work<boolean> {
    const { firstChoice, endChoice, firstEdge } = this.graph;
    const { values } = this.length;
    const { policy, chain } = this;
    let hasChanged = false;
    for (let i = 0; i < states.length * (hasChanged ? 2 : 1); i++) {
      const state = states[i < states.length ? i : 2 * states.length - 1 - i];
      let least = this.chosenValue(state, values);
      for (let choice = firstChoice[state]; choice < endChoice[state]; choice++) {
        if (firstEdge[choice] === policy.first[state] || !this.isAsGood(state, choice)) continue;
        const moves = this.valueOf(choice, values);
        if (moves >= least * (1 - 10 * TIE) - chain.noise) continue;
        least = moves;
        policy.choose(state, choice);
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

  /** Returns the best choice for the side that moves in this state, and leaves its value in `bestValue`. */
  private bestChoice(state: number): number {
    const { firstChoice, endChoice, kinds } = this.graph;
    const sign = kinds[state] === MINIMIZING ? -1 : 1;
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
    return this.mean(this.policy.first[state], this.policy.end[state], values);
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
      hash = Math.imul(hash ^ (hash >>> 15) ^ this.policy.first[states[i]], 0x85ebca6b);
    return hash;
  }
}
