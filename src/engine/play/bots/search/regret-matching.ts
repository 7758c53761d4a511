/**
 * Regret matching, for seats that decide at once. Each seat has a node of its own, and draws a move in proportion to how
 * much better that move would have done so far. The average of those mixtures nears an equilibrium, where always taking
 * the best move, as in rock-paper-scissors, could be foreseen and beaten.
 *
 * In the tree, an edge's `sideTotals` is its regret, and its `sideVisits` is its weight in the average.
 */
import type { Random } from "../../../runtime/random.js";
import type { Tree } from "./tree.js";

/** The share of choices that are uniform, so that every move goes on being tested. */
const EXPLORATION = 0.2;
/** A move with less than this share of the likeliest move's weight is put down to noise, and is never made. */
const NOISE = 0.1;

function sumOver({ links }: Tree, node: number, measure: (edge: number) => number): number {
  let sum = 0;
  for (let edge = node + links[node]; edge > node; edge--) sum += measure(edge);
  return sum;
}

function drawEdge(tree: Tree, node: number, random: Random, weight: (edge: number) => number): number {
  let left = random.next() * sumOver(tree, node, weight);
  for (let edge = node + tree.links[node]; edge > node + 1; edge--) {
    left -= weight(edge);
    if (left < 0) return edge;
  }
  return node + 1;
}

/** The present chance of each edge, before exploration. */
function mixtureAt(tree: Tree, node: number): (edge: number) => number {
  const regret = (edge: number): number => Math.max(0, tree.sideTotals[edge]);
  const sum = sumOver(tree, node, regret);
  return (edge) => (sum > 0 ? regret(edge) / sum : 1 / tree.links[node]);
}

export function edgeByRegret(tree: Tree, node: number, random: Random): number {
  if (random.next() < EXPLORATION) return node + 1 + random.below(tree.links[node]);
  return drawEdge(tree, node, random, mixtureAt(tree, node));
}

/** Call this before the tree counts the future. A move that was not made is taken to have scored its mean. */
export function learnRegrets(tree: Tree, node: number, chosen: number, score: number): void {
  const { visits, totals, sideVisits, sideTotals, links } = tree;
  const mixture = mixtureAt(tree, node);
  const mean = (edge: number): number => (visits[edge] > 0 ? totals[edge] / visits[edge] : score);
  const surprise = (score - mean(chosen)) / ((1 - EXPLORATION) * mixture(chosen) + EXPLORATION / links[node]);
  const worth = (edge: number): number => mean(edge) + (edge === chosen ? surprise : 0);
  const expected = sumOver(tree, node, (edge) => mixture(edge) * worth(edge));
  for (let edge = node + links[node]; edge > node; edge--) {
    // Later mixtures know more, so they weigh more.
    sideVisits[edge] += (visits[node] + 1) * mixture(edge);
    sideTotals[edge] += worth(edge) - expected;
  }
}

/** The move to make, drawn from the average mixture. */
export function edgeByAverage(tree: Tree, node: number, random: Random): number {
  const { sideVisits, links } = tree;
  const least = NOISE * sideVisits.subarray(node + 1, node + 1 + links[node]).reduce((a, b) => Math.max(a, b));
  return drawEdge(tree, node, random, (edge) => (sideVisits[edge] < least ? 0 : sideVisits[edge]));
}
