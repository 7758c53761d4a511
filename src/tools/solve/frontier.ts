/** The states that are waiting to be expanded, and the order in which they are taken. */
import TinyQueue from "tinyqueue";
import { Random } from "../../engine/runtime/random.js";

export interface Frontier {
  /** The number of moves to the state that `next` returned last. */
  readonly depth: number;
  /** The bytes that the frontier itself takes. */
  readonly size: number;
  add(state: number, depth: number, score: number): void;
  next(): number | undefined;
}

/** States are numbered as they are found, so breadth-first search needs no queue. */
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

/**
 * Greedy best-first search takes the highest score, and among equals the first found. That alone can spend all its time
 * on dead ends that score well. So every other turn explores: it picks a score at random, and then a state with it.
 */
export class BestFirst implements Frontier {
  depth = 0;
  private readonly scores: number[] = [];
  /** The depth of each state, or -1 once the state has been taken. */
  private readonly depths: number[] = [];
  private readonly queue = new TinyQueue<number>([], (a, b) => this.scores[b] - this.scores[a] || a - b);
  private readonly byScore = new Map<number, number[]>();
  private readonly groups: number[][] = [];
  private readonly random = new Random().seed("solve");
  private turn = 0;

  get size(): number {
    return 80 * this.scores.length + 200 * this.groups.length;
  }

  add(state: number, depth: number, score: number): void {
    this.scores[state] = score;
    this.depths[state] = depth;
    this.queue.push(state);
    const group = this.byScore.get(score) ?? [];
    group.push(state);
    if (group.length > 1) return;
    this.byScore.set(score, group);
    this.groups.push(group);
  }

  next(): number | undefined {
    const isBestsTurn = this.turn++ % 2 === 0;
    for (;;) {
      const state = isBestsTurn || this.groups.length === 0 ? this.queue.pop() : this.draw();
      if (state === undefined) return undefined;
      if (this.depths[state] < 0) continue;
      this.depth = this.depths[state];
      this.depths[state] = -1;
      return state;
    }
  }

  private draw(): number {
    const { groups, random } = this;
    const index = random.below(groups.length);
    const state = takeFrom(groups[index], random.below(groups[index].length));
    if (groups[index].length === 0) takeFrom(groups, index);
    return state;
  }
}

/** Removes an item, and fills its place with the last. */
function takeFrom<T>(items: T[], index: number): T {
  const item = items[index];
  items[index] = items[items.length - 1];
  items.pop();
  return item;
}
