/**
 * Playouts by MAST, the move-average sampling technique: they prefer the moves that have gone with high scores,
 * wherever those were made. A game with one seat needs this. No opponent's blunders offset those of a random playout
 * there, so it would lose from every state, and could not tell states apart.
 */
import type { BotChance } from "../../../runtime/chance.js";
import type { Engine } from "../../engine.js";
import type { Bot } from "../bot.js";
import { KEYS, type MoveLog } from "./move-log.js";

/** One move in this many is chosen at random. */
const RANDOM_MOVE_EVERY = 10;
const MOST_COMPARED = 32;

export class MastPlayout implements Bot {
  readonly draws = false;
  /** The scores of the futures in which a move was made, and their number, by the move's key. */
  private readonly totals = new Float64Array(KEYS);
  private readonly counts = new Float64Array(KEYS);

  constructor(
    private readonly engine: Engine,
    private readonly log: MoveLog,
  ) {}

  decide(chance: BotChance): boolean {
    const { engine, totals, counts } = this;
    const count = engine.legal.list();
    if (count === 0) return false;
    const compared = chance.below(RANDOM_MOVE_EVERY) === 0 ? 1 : Math.min(count, MOST_COMPARED);
    const start = chance.below(count);
    let best = start;
    let highest = -Infinity;
    for (let i = 0; i < compared; i++) {
      const position = (start + i) % count;
      engine.legal.select(position);
      const key = this.log.key();
      const mean = counts[key] > 0 ? totals[key] / counts[key] : Infinity;
      if (mean <= highest) continue;
      best = position;
      highest = mean;
    }
    engine.legal.select(best);
    this.log.note();
    return true;
  }

  /** Credits the present future's score to each of its moves. */
  learn(score: number): void {
    for (const key of this.log.keys) {
      this.totals[key] += score;
      this.counts[key]++;
    }
  }

  forget(): void {
    this.totals.fill(0);
    this.counts.fill(0);
  }
}
