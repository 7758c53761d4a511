/**
 * The option `force`, which is the reverse of a ban. A ban cannot weigh a row that the bot never chooses, so here one seat
 * is made to choose it. That happens once in a game, and only in place of another row of the same action. So the bot
 * still decides when to act, and plays the rest of the game in its own way.
 */
import { type Ban, coveredArguments, namesRow } from "../../../engine/play/bots/ban.js";
import type { Bot } from "../../../engine/play/bots/bot.js";
import type { Engine } from "../../../engine/play/engine.js";
import type { BotChance } from "../../../engine/runtime/chance.js";

export class Forcing {
  /** The row that a seat has yet to choose in this game. */
  private pending: Ban | undefined;
  /** How many moves have been replaced in this game. */
  count = 0;

  constructor(private readonly engine: Engine) {}

  /** Call this as a game begins, with the row to force in it, if there is one. */
  begin(forced: Ban | undefined): void {
    this.pending = forced;
    this.count = 0;
  }

  /** Returns a bot that plays as `bot` does, but for the forced move. */
  over(bot: Bot): Bot {
    return {
      draws: bot.draws,
      ponder: bot.ponder?.bind(bot),
      forget: bot.forget?.bind(bot),
      decide: (chance) => {
        const hasMove = bot.decide(chance);
        if (hasMove && this.replace(chance)) bot.forget?.();
        return hasMove;
      },
    };
  }

  /** Replaces the selected move if it can, and tells whether it did. */
  private replace(chance: BotChance): boolean {
    const { engine, pending } = this;
    if (!pending?.seats.includes(engine.turn)) return false;
    const { legal } = engine;
    const { action } = legal;
    const command = legal.actions[action];
    const covered = coveredArguments(pending, command);
    const names = (index: number): boolean =>
      covered.some((i) => namesRow(legal.listed(action, index).args[i], command.takes[i].type, pending.row));
    if (covered.length === 0 || names(legal.index)) return false;
    engine.beginListing();
    legal.listAction(action, false);
    const moves = [...Array(legal.counts[action]).keys()].filter(names);
    if (moves.length === 0) return false;
    // A draw would put the bots out of step with the same seed's unforced game, so a lone move takes none.
    legal.index = moves[moves.length > 1 ? chance.below(moves.length) : 0];
    this.pending = undefined;
    this.count++;
    return true;
  }
}
