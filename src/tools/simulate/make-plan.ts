/** Checks a simulation's options against its games, and makes the plan. */

import { checkBot } from "../../engine/play/bots/bot-names.js";
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { counted, quote, series } from "../../engine/problems/words.js";
import type { LoadedGame } from "../../engine/scenario/game-loader.js";
import { Pacer } from "../common/pacer.js";
import { banScopeOf } from "./bans.js";
import { MOST_MOVES, type SimulateRequest } from "./options.js";
import type { Plan } from "./plan.js";
import { findEndless } from "./play/endless.js";

function checkBots({ model, seatNames }: CompiledGame, bots: readonly string[], which: string): void {
  for (const bot of bots) checkBot(model, bot);
  if (bots.length === 1 || (bots.length > 0 && bots.length === seatNames.length)) return;
  const seats = seatNames.length > 1 ? `${seatNames.length} seats, ${series(seatNames, "and")}` : "one seat";
  const advice = seatNames.length > 1 ? "Give one --bot for each seat, in order, or one for all." : "Give one --bot.";
  throw new UsageError(`there are ${counted(bots.length, "bot")}, and ${which} has ${seats}. ${advice}`);
}

export async function makePlan(variants: readonly LoadedGame[], request: SimulateRequest): Promise<Plan> {
  const { bot: bots, vs, rotate, moves, signal, onProgress } = request;
  const games = variants.map(({ game }) => game);
  const names = ["the game", ...vs.map((mod) => `with ${quote(mod)} the game`)];
  for (const [i, game] of games.entries()) checkBots(game, bots, names[i] ?? "at one value of --sweep the game");
  if (rotate && games[0].seatNames.length < 2)
    throw new UsageError("--rotate moves bots among seats, and the game has only one seat");
  const ban = request.ban === undefined ? undefined : banScopeOf(games[0].model, request.ban.normalize("NFC"));
  const plan: Plan = {
    compared: vs.length,
    bots,
    rotate,
    fairness: request.fairness,
    ban,
    seed: String(request.seed).normalize("NFC"),
    moves: moves ?? MOST_MOVES,
    endless: [],
    metrics: request.metric,
    tracks: request.track,
  };
  if (moves !== undefined) return plan;
  const trials = findEndless(games, plan, request.games);
  const endless = await new Pacer(signal).finish(trials, () => onProgress?.(0, request.games));
  return { ...plan, endless: endless ?? [] };
}
