/** A game as numbers: each state has choices, and each choice has edges, which lead to states by chance. */
import { withRoom } from "../../engine/runtime/columns.js";

/** What is known of a state. At `STOPPED` the game has ended, or the bot has no move. */
export const UNEXPLORED = 0;
export const STOPPED = 1;
/** It has one choice, which holds all that a fixed bot or an automatic move may do. */
export const FIXED = 2;
/** `best` chooses: for the seat whose score the graph holds, or for its rival. */
export const RAISING = 3;
export const LOWERING = 4;

/** The state before the opening. */
export const START = 0;

export class Graph {
  count = 0;
  /** By state. Its choices are from `firstChoice` up to `endChoice`. Only `best` needs the scores. */
  kinds = new Uint8Array(1024);
  firstChoice = new Uint32Array(1024);
  endChoice = new Uint32Array(1024);
  scores = new Float64Array(1024);
  /** Choice `c` has the edges from `firstEdge[c]` up to `firstEdge[c + 1]`. */
  firstEdge = new Uint32Array(1024);
  /** By edge. */
  targets = new Uint32Array(1024);
  chances = new Float64Array(1024);
  private choices = 0;
  private edges = 0;
  private owned = 0;
  /** By state, so that the ways to it from one choice become one edge. */
  private latestEdge = new Uint32Array(1024);

  /** About the most bytes that it needs, with what is worked out from it. */
  get size(): number {
    return 200 * this.count + 10 * this.choices + 40 * this.edges;
  }

  addState(score: number): void {
    if (++this.count > this.kinds.length) {
      this.kinds = withRoom(this.kinds, this.count);
      this.firstChoice = withRoom(this.firstChoice, this.count);
      this.endChoice = withRoom(this.endChoice, this.count);
      this.scores = withRoom(this.scores, this.count);
      this.latestEdge = withRoom(this.latestEdge, this.count);
    }
    this.scores[this.count - 1] = score;
  }

  addEdge(target: number, chance: number): void {
    const latest = this.latestEdge[target];
    if (latest >= this.firstEdge[this.choices] && latest < this.edges && this.targets[latest] === target) {
      this.chances[latest] += chance;
      return;
    }
    if (this.edges === this.targets.length) {
      this.targets = withRoom(this.targets, this.edges + 1);
      this.chances = withRoom(this.chances, this.edges + 1);
    }
    this.latestEdge[target] = this.edges;
    this.targets[this.edges] = target;
    this.chances[this.edges++] = chance;
  }

  /** Makes a choice of the edges added since the last. */
  closeChoice(): void {
    this.firstEdge = withRoom(this.firstEdge, this.choices + 2);
    this.firstEdge[++this.choices] = this.edges;
  }

  /** Gives a state the choices made since the last. */
  closeState(state: number, kind: number): void {
    this.kinds[state] = kind;
    this.firstChoice[state] = this.owned;
    this.endChoice[state] = this.owned = this.choices;
  }
}

/** For each state, the edges that are followed from it: from `first` up to `end`. */
export class Routes {
  readonly first: Uint32Array;
  readonly end: Uint32Array;

  /** At first, the edges of all choices. */
  constructor(private readonly graph: Graph) {
    const { count, firstEdge, firstChoice, endChoice } = graph;
    this.first = new Uint32Array(count);
    this.end = new Uint32Array(count);
    for (let state = 0; state < count; state++) {
      this.first[state] = firstEdge[firstChoice[state]];
      this.end[state] = firstEdge[endChoice[state]];
    }
  }

  choose(state: number, choice: number): void {
    this.first[state] = this.graph.firstEdge[choice];
    this.end[state] = this.graph.firstEdge[choice + 1];
  }
}
