/** What a tree search has learnt: a node for each situation, with an edge for each of its legal moves. */
import { grown } from "../../../runtime/columns.js";
import type { Random } from "../../../runtime/random.js";

/** The limit at any effort. A full tree stops growing, but its counts go on improving. */
const MOST_EDGES = 2_000_000;
/** UCT's exploration constant, in standard deviations of the score. */
const EXPLORATION = 2;

/**
 * The tree is kept in columns of numbers, as a search makes thousands of nodes for every move. A node is a slot, and
 * its edges are the slots after it: a node at 5 with two moves has the edges 6 and 7. Slot 0 means no node.
 */
export class Tree {
  /** How many futures have passed through a slot. */
  visits = new Float64Array(1024);
  /** For an edge, the sum of those futures' scores for the seat that makes the move. */
  totals = new Float64Array(1024);
  /** For a node, the number of its edges. For an edge with one result, the node that it leads to. */
  links = new Int32Array(1024);
  /** For an edge whose result is proven, one more than the index in `results` at which the seats' scores start. */
  proofs = new Int32Array(1024);
  /** A second count and sum for each edge, and a label for each slot. RAVE, PUCT and regret matching say what they hold. */
  sideVisits = new Float64Array(1024);
  sideTotals = new Float64Array(1024);
  labels = new Int32Array(1024);
  readonly results: number[] = [];
  private used = 1;

  clear(): void {
    const { visits, totals, links, proofs, sideVisits, sideTotals } = this;
    for (const column of [visits, totals, links, proofs, sideVisits, sideTotals]) column.fill(0, 0, this.used);
    this.results.length = 0;
    this.used = 1;
  }

  /** Adds a node and gives its slot, or 0 if the tree is full. */
  addNode(edges: number): number {
    const node = this.used;
    const end = node + 1 + edges;
    if (end > MOST_EDGES) return 0;
    if (end > this.visits.length) this.grow(Math.min(MOST_EDGES, 2 * end));
    this.used = end;
    this.links[node] = edges;
    return node;
  }

  /** UCT: an untried edge, or else the one with the highest upper confidence bound. `deviation` is that of the score. */
  edgeToTry(node: number, seat: number, deviation: number, random: Random): number {
    const { visits, totals, proofs, results } = this;
    const count = this.links[node];
    const last = node + count;
    if (visits[node] < count) {
      let edge = node + 1 + random.below(count);
      while (visits[edge] > 0) edge = edge === last ? node + 1 : edge + 1;
      return edge;
    }
    const bonus = EXPLORATION * deviation * Math.sqrt(Math.log(visits[node]));
    let best = last;
    let highest = -Infinity;
    for (let edge = node + 1; edge <= last; edge++) {
      const share = 1 / visits[edge];
      const bound = proofs[edge] ? results[proofs[edge] - 1 + seat] : totals[edge] * share + bonus * Math.sqrt(share);
      if (bound <= highest && (bound < highest || visits[edge] >= visits[best])) continue;
      best = edge;
      highest = bound;
    }
    return best;
  }

  /** The proof of a node's best edge, once all are proven or one reaches `ceiling`. Otherwise 0. */
  proofOf(node: number, seat: number, ceiling: number): number {
    const { proofs, results } = this;
    let best = 0;
    let isOpen = false;
    for (let edge = node + this.links[node]; edge > node; edge--) {
      const proof = proofs[edge];
      if (proof === 0) isOpen = true;
      else if (best === 0 || results[proof - 1 + seat] > results[best - 1 + seat]) best = proof;
    }
    return best !== 0 && (!isOpen || results[best - 1 + seat] >= ceiling) ? best : 0;
  }

  /** The edges to choose among: the most tried of the open ones, unless a proven one is as good. */
  bestEdges(node: number, seat: number): number[] {
    const { visits, totals, proofs, results } = this;
    const tried = Array.from({ length: this.links[node] }, (_, i) => node + 1 + i).filter((edge) => visits[edge] > 0);
    const worth = (edge: number): number =>
      proofs[edge] ? results[proofs[edge] - 1 + seat] : totals[edge] / visits[edge];
    const open = highestBy(
      tried.filter((edge) => !proofs[edge]),
      (edge) => visits[edge],
    );
    const best = highestBy([...open, ...tried.filter((edge) => proofs[edge])], worth);
    // Of two moves that are both lost, the one that took longer to refute gives the other seat more room to go wrong.
    const proven = best.filter((edge) => proofs[edge]);
    return proven.length > 0 ? highestBy(proven, (edge) => visits[edge]) : best;
  }

  private grow(length: number): void {
    this.visits = grown(this.visits, length);
    this.totals = grown(this.totals, length);
    this.links = grown(this.links, length);
    this.proofs = grown(this.proofs, length);
    this.sideVisits = grown(this.sideVisits, length);
    this.sideTotals = grown(this.sideTotals, length);
    this.labels = grown(this.labels, length);
  }
}

export function highestBy<T>(items: readonly T[], measure: (item: T) => number): T[] {
  const highest = items.reduce((most, item) => Math.max(most, measure(item)), -Infinity);
  return items.filter((item) => measure(item) === highest);
}
