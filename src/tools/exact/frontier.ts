/** The states that are waiting to be explored, and the order in which they are taken. */
import { withRoom } from "../../engine/runtime/columns.js";
import { type Graph, UNEXPLORED } from "./graph.js";

/** This is a bucket queue. Each rank holds weights a quarter of the last one's, and lighter states are in no rank. */
const RANKS = 50;

function rankOf(weight: number): number {
  return Math.max(0, Math.floor(-Math.log2(weight) / 2));
}

/**
 * It takes the likeliest state first. That alone could follow one endless line for ever, so every other turn goes to
 * the oldest state. The weights are only estimates, since they miss what flows back through explored states until
 * `reweigh`. No figure depends on them.
 */
export class Frontier {
  /** The total weight of the waiting states. */
  weight = 0;
  private weights = new Float64Array(1024);
  private readonly ranks = Array.from({ length: RANKS }, () => ({ states: new Uint32Array(16), taken: 0, length: 0 }));
  private highest = RANKS;
  private oldest = 0;
  private turn = 0;

  constructor(private readonly graph: Graph) {}

  get isEmpty(): boolean {
    const { kinds, count } = this.graph;
    while (this.oldest < count && kinds[this.oldest] !== UNEXPLORED) this.oldest++;
    return this.oldest === count;
  }

  add(state: number, weight: number): void {
    this.weights = withRoom(this.weights, state + 1);
    const before = this.weights[state];
    this.weights[state] += weight;
    this.weight += weight;
    const rank = rankOf(before + weight);
    if (rank >= RANKS || rank === rankOf(before)) return;
    const queue = this.ranks[rank];
    queue.states = withRoom(queue.states, queue.length + 1);
    queue.states[queue.length++] = state;
    this.highest = Math.min(this.highest, rank);
  }

  /** The frontier must not be empty. */
  next(): number {
    for (this.turn++; this.turn % 2 === 0 && this.highest < RANKS; this.highest++) {
      const queue = this.ranks[this.highest];
      while (queue.taken < queue.length) {
        const state = queue.states[queue.taken++];
        if (this.graph.kinds[state] === UNEXPLORED) return state;
      }
      queue.taken = queue.length = 0;
    }
    return this.oldest;
  }

  /** Takes a state's weight out of the total, and returns it. */
  remove(state: number): number {
    const weight = this.weights[state] ?? 0;
    this.weight -= weight;
    return weight;
  }

  reweigh(weights: Float64Array): void {
    const { kinds } = this.graph;
    this.weight = 0;
    this.weights.fill(0);
    for (const queue of this.ranks) queue.taken = queue.length = 0;
    for (let state = this.oldest; state < weights.length; state++) {
      if (kinds[state] === UNEXPLORED && weights[state] > 0) this.add(state, weights[state]);
    }
  }
}
