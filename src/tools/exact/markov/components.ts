/** Splits states into strongly connected components: sets in which each state can lead to every other. */

import type { Meter, Work } from "../../common/work.js";
import type { Graph, Policy } from "../graph.js";

/** Component `i` is `states` from `bounds[i]` up to `bounds[i + 1]`. Each comes after all that it leads to. */
export interface Components {
  readonly states: Uint32Array;
  readonly bounds: Uint32Array;
}

/** This marks a state that is not being split, or that already has its component. */
const OUTSIDE = 0xffffffff;
const UNSEEN = 0;

/** This is Pearce's form of Tarjan's algorithm, with no recursion. Each component's states are in postorder. */
export class ComponentFinder {
  private readonly lowest: Uint32Array;
  /** The stack of the search. Each frame is a state, its preorder number, and its next edge. */
  private readonly path: Uint32Array;
  private readonly waiting: Uint32Array;

  constructor(
    private readonly graph: Pick<Graph, "count" | "targets">,
    private readonly meter: Meter,
  ) {
    this.lowest = new Uint32Array(graph.count).fill(OUTSIDE);
    this.path = new Uint32Array(3 * graph.count);
    this.waiting = new Uint32Array(graph.count);
  }

  /** Without `among`, it splits all the states. */
  *split({ first, end }: Policy, among?: Uint32Array): Work<Components> {
    const { lowest, path, waiting, meter } = this;
    const { targets } = this.graph;
    const { length } = among ?? lowest;
    const [states, bounds] = [new Uint32Array(length), new Uint32Array(length + 1)];
    for (let i = 0; i < length; i++) lowest[among ? among[i] : i] = UNSEEN;
    let [seen, waits, placed, found] = [0, 0, 0, 0];
    for (let i = 0; i < length; i++) {
      let next = among ? among[i] : i;
      if (lowest[next] !== UNSEEN) continue;
      let top = -3;
      do {
        if (next >= 0) {
          top += 3;
          path[top] = next;
          path[top + 1] = lowest[next] = ++seen;
          path[top + 2] = first[next];
        }
        const state = path[top];
        let edge = path[top + 2];
        for (; edge < end[state] && lowest[targets[edge]] !== UNSEEN; edge++) {
          if (lowest[targets[edge]] < lowest[state]) lowest[state] = lowest[targets[edge]];
        }
        if (meter.isDue(1 + edge - path[top + 2])) yield;
        path[top + 2] = edge;
        next = edge < end[state] ? targets[edge] : -1;
        if (next >= 0) continue;
        waiting[waits++] = state;
        const number = path[top + 1];
        top -= 3;
        if (lowest[state] < number) continue;
        const last = waits;
        while (waits > 0 && lowest[waiting[waits - 1]] >= number) lowest[waiting[--waits]] = OUTSIDE;
        for (let at = waits; at < last; at++) states[placed++] = waiting[at];
        bounds[++found] = placed;
      } while (top >= 0);
    }
    return { states, bounds: bounds.subarray(0, found + 1) };
  }
}
