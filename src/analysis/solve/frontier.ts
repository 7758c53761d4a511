/** The states that wait to be looked at, and in which order. */
import TinyQueue from "tinyqueue";

export interface Frontier {
  /** The number of moves to the state that `next` gave last. */
  readonly depth: number;
  /** Memory in bytes, beyond that of the states. */
  readonly size: number;
  add(state: number, depth: number, score: number): void;
  next(): number | undefined;
}

/** States are numbered as they are found, so breadth first is simply their order. */
export class BreadthFirst implements Frontier {
  depth = 0;
  readonly size = 0;
  private found = 0;
  private taken = 0;
  private endOfDepth = 1;

  add(): void {
    this.found++;
  }

  next(): number | undefined {
    if (this.taken === this.found) return undefined;
    if (this.taken === this.endOfDepth) {
      this.depth++;
      this.endOfDepth = this.found;
    }
    return this.taken++;
  }
}

/** The highest score first. Among equal scores, the fewest moves, and then the first found. */
export class BestFirst implements Frontier {
  depth = 0;
  private readonly scores: number[] = [];
  private readonly depths: number[] = [];
  private readonly queue = new TinyQueue<number>(
    [],
    (a, b) => this.scores[b] - this.scores[a] || this.depths[a] - this.depths[b] || a - b,
  );

  get size(): number {
    return 64 * this.scores.length;
  }

  add(state: number, depth: number, score: number): void {
    this.scores[state] = score;
    this.depths[state] = depth;
    this.queue.push(state);
  }

  next(): number | undefined {
    const state = this.queue.pop();
    if (state !== undefined) this.depth = this.depths[state];
    return state;
  }
}
