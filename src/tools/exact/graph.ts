/**
 * A game as a Markov decision process, in flat arrays. Each state has choices, and each choice has edges, which lead to
 * states with some probability. To roll a die is one choice with up to six edges.
 */
import { withRoom } from "../../engine/runtime/columns.js";

/** These are the kinds of state. In a `STOPPED` one, the game has ended or the bot has no move. */
export const UNEXPLORED = 0;
export const STOPPED = 1;
/** The state has one choice, which holds everything that an ordinary bot or an automatic move may do. */
export const FIXED = 2;
/** `best` chooses in these: for the seat whose score the graph holds, or for its opponent. */
export const MAXIMIZING = 3;
export const MINIMIZING = 4;

/** The state before the opening. */
export const START = 0;

export class Graph {
  count = 0;
  /** These are indexed by state. Its choices run from `firstChoice` up to `endChoice`. Only `best` needs the scores. */
  kinds = new Uint8Array(1024);
  firstChoice = new Uint32Array(1024);
  endChoice = new Uint32Array(1024);
  scores = new Float64Array(1024);
  /** Choice `c` has the edges from `firstEdge[c]` up to `firstEdge[c + 1]`. */
  firstEdge = new Uint32Array(1024);
  /** These are indexed by edge. */
  targets = new Uint32Array(1024);
  chances = new Float64Array(1024);
  private choices = 0;
  private edges = 0;
  private owned = 0;
  /** The last edge to each state. It lets the outcomes of one choice that lead to the same state share an edge. */
  private latestEdge = new Uint32Array(1024);

  /** An estimate of the bytes that the graph needs, together with its evaluation. */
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

/** Says which edges play follows from each state: those from `first` up to `end`. */
export class Policy {
  readonly first: Uint32Array;
  readonly end: Uint32Array;

  /** A new policy follows the edges of all the choices. */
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
