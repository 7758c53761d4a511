/** PUCT: a choice among a node's edges that follows a prior until the scores speak against it. */
import type { Tree } from "./tree.js";

/** The prior of the guide's move. The other moves share the rest. */
const TRUST = 0.8;
/** The exploration constant, in standard deviations of the score. */
const EXPLORATION = 2;

/** The node's label is the position of the guide's move. An untried move is taken to be as good as that one. */
export function edgeByPuct({ visits, totals, links, labels }: Tree, node: number, deviation: number): number {
  const favourite = node + 1 + labels[node];
  if (visits[favourite] === 0) return favourite;
  const usual = totals[favourite] / visits[favourite];
  const bonus = EXPLORATION * deviation * Math.sqrt(visits[node]);
  const bonusOfOthers = (bonus * (1 - TRUST)) / (links[node] - 1);
  let best = favourite;
  let highest = usual + (bonus * TRUST) / (1 + visits[favourite]);
  for (let edge = node + links[node]; edge > node; edge--) {
    const bound = (visits[edge] > 0 ? totals[edge] / visits[edge] : usual) + bonusOfOthers / (1 + visits[edge]);
    if (edge === favourite || bound <= highest) continue;
    best = edge;
    highest = bound;
  }
  return best;
}
