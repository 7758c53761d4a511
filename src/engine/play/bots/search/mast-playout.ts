/**
 * Playouts by MAST, the move-average sampling technique: they prefer the moves that have gone with high scores,
 * wherever those were made. A game with one seat needs this. No opponent's blunders offset those of a random playout
 * there, so it would lose from every state, and could not tell states apart.
 */
import type { BotChance } from "../../../runtime/chance.js";
import type { Engine } from "../../engine.js";
import type { Bot } from "../bot.js";

const SLOTS = 1024;
/** One move in this many is chosen at random. */
const RANDOM_MOVE_EVERY = 10;
const MOST_COMPARED = 32;

export class MastPlayout implements Bot {
  readonly draws = false;
  /** The scores of the futures in which a move was made, and their number, by a hash of the move. */
  private readonly totals = new Float64Array(SLOTS);
  private readonly counts = new Float64Array(SLOTS);
  private readonly made: number[] = [];

  constructor(private readonly engine: Engine) {}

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
      const slot = this.slot();
      const mean = counts[slot] > 0 ? totals[slot] / counts[slot] : Infinity;
      if (mean <= highest) continue;
      best = position;
      highest = mean;
    }
    engine.legal.select(best);
    this.note();
    return true;
  }

  /** Notes that the engine's selected move is a part of the present future. */
  note(): void {
    this.made.push(this.slot());
  }

  /** Credits the present future's score to each of its moves. */
  learn(score: number): void {
    for (const slot of this.made) {
      this.totals[slot] += score;
      this.counts[slot]++;
    }
    this.made.length = 0;
  }

  forget(): void {
    this.totals.fill(0);
    this.counts.fill(0);
    this.made.length = 0;
  }

  private slot(): number {
    const { functions, legal } = this.engine;
    const { action, index, actions } = legal;
    const { length } = actions[action].takes;
    let hash = action;
    for (let i = index * length; i < (index + 1) * length; i++) {
      const arg = functions.actions[action].args[i];
      hash = Math.imul(hash, 131) + (typeof arg === "object" || typeof arg === "string" ? arg.length : Number(arg));
    }
    return (hash + 61 * action) & (SLOTS - 1);
  }
}
