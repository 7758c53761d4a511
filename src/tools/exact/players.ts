/** Decides which bot plays each seat, and refuses bots whose choices cannot all be followed. */

import type { Bot } from "../../engine/play/bots/bot.js";
import { botFor, isBest, searcherNamed, unknownBot } from "../../engine/play/bots/bot-names.js";
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import type { Engine } from "../../engine/play/engine.js";
import { contentError } from "../../engine/problems/problems.js";
import { labelledText } from "../../engine/problems/source-text.js";
import { suggest } from "../../engine/problems/suggest.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { quote } from "../../engine/problems/words.js";
import { botsBySeat, checkBotCount } from "../explore/seats.js";

export interface Players {
  /** Both are indexed by seat. `bots` has no entry where `best` plays. */
  readonly names: readonly string[];
  readonly bots: ReadonlyArray<Bot | undefined>;
  /** The seats that `best` plays. */
  readonly bestSeats: readonly number[];
}

/** Whether `best` is among the bots, and must play by what its seat has observed. */
export function needsRecall(game: CompiledGame, bots: readonly string[]): boolean {
  return game.layout.hidesState && bots.some((name) => isBest(game.model, name));
}

function botNamed(engine: Engine, name: string): Bot | undefined {
  const { model } = engine.game;
  if (searcherNamed(model, name)) {
    throw new UsageError(
      `the bot ${quote(name)} searches, so its choices cannot all be followed. Use the built-in bot best for perfect play, or simulate for this one.`,
    );
  }
  if (isBest(model, name)) return undefined;
  const problem = unknownBot(model, labelledText("--bot", name));
  if (!problem) return botFor(engine, name);
  throw contentError({ ...problem, hint: suggest(name, ["random", "best", ...model.bots.keys()]) });
}

/** `given` has a name for each seat, or one for all. It throws a UsageError or a ContentError. */
export function playersOf(engine: Engine, given: readonly string[]): Players {
  const seats = engine.game.seatCount;
  checkBotCount(engine.game, given);
  engine.legal.checkListable();
  const names = botsBySeat(engine.game, given);
  const bots = names.map((name) => botNamed(engine, name));
  const bestSeats = bots.flatMap((bot, seat) => (bot ? [] : [seat]));
  if (bestSeats.length > 1 && seats > 2) {
    throw new UsageError(
      `the bot best plays itself only in a game of two seats, and this has ${seats}. In odds, give it one seat and other bots the rest. In simulate and play, use the bot search.`,
    );
  }
  return { names, bots, bestSeats };
}
