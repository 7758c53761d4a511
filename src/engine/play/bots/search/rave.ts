/**
 * RAVE, rapid action value estimation. Until a move has been tried often at a node, it is judged by all the futures
 * from that node in which its seat made it at any time. The tree's side columns hold their number and their scores.
 */
import type { BotChance } from "../../../runtime/chance.js";
import type { Engine } from "../../engine.js";
import type { Bot } from "../bot.js";
import type { MoveLog } from "./move-log.js";
import type { Tree } from "./tree.js";

/** After about this many tries, a move's own results count as much as the pooled ones. */
const EQUIVALENCE = 200;
/** The exploration constant, in standard deviations of the score. It is low, as pooling also tests untried moves. */
const EXPLORATION = 0.5;

export class Rave implements Bot {
  readonly draws = false;

  constructor(
    private readonly tree: Tree,
    private readonly engine: Engine,
    private readonly log: MoveLog,
  ) {}

  /** A playout's move is random, and is noted. */
  decide(chance: BotChance): boolean {
    const hasMove = this.engine.legal.pick(chance);
    if (hasMove) this.log.note();
    return hasMove;
  }

  /** Gives a new node's edges the keys of the moves that were listed last. */
  label(node: number): void {
    const { tree, engine, log } = this;
    for (let position = 0; position < tree.links[node]; position++) {
      engine.legal.select(position);
      tree.labels[node + 1 + position] = log.key();
    }
  }

  /** Of equal edges, this gives the first from the position `start` on. */
  edgeToTry(node: number, seat: number, deviation: number, start: number): number {
    const { visits, totals, sideVisits, sideTotals, proofs, results, links } = this.tree;
    const count = links[node];
    const bonus = EXPLORATION * deviation * Math.sqrt(Math.log(visits[node] + 1));
    let best = node + 1 + start;
    let highest = -Infinity;
    for (let left = count, edge = best; left > 0; left--, edge = edge === node + count ? node + 1 : edge + 1) {
      const tries = visits[edge];
      const pooled = sideVisits[edge];
      if (pooled === 0 && tries === 0) return edge;
      const weight = EQUIVALENCE / (EQUIVALENCE + pooled);
      const mean = (totals[edge] + weight * sideTotals[edge]) / (tries + weight * pooled);
      const bound = proofs[edge] ? results[proofs[edge] - 1 + seat] : mean + bonus / Math.sqrt(tries + 1);
      if (bound <= highest && (bound < highest || tries >= visits[best])) continue;
      best = edge;
      highest = bound;
    }
    return best;
  }

  learn(node: number, score: number): void {
    const { sideVisits, sideTotals, labels, links } = this.tree;
    const { isMade } = this.log;
    for (let edge = node + links[node]; edge > node; edge--) {
      if (isMade[labels[edge]] === 0) continue;
      sideVisits[edge]++;
      sideTotals[edge] += score;
    }
  }
}
