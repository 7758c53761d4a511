/** Checks a simulation's options against its games, and makes the plan. */

import { actionsOf, type Model } from "../../engine/model/model.js";
import { canName } from "../../engine/play/bots/ban.js";
import { checkBot } from "../../engine/play/bots/bot-names.js";
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { contentError } from "../../engine/problems/problems.js";
import { labelledText } from "../../engine/problems/source-text.js";
import { suggest } from "../../engine/problems/suggest.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { counted, quote, series } from "../../engine/problems/words.js";
import type { LoadedGame } from "../../engine/scenario/game-loader.js";
import { Pacer } from "../common/pacer.js";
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

/** Lists the tables whose rows a move can name, such as `cards` in a game with the action `buy CARD`. */
export function bannableTables(model: Model): string[] {
  const types = actionsOf(model).flatMap(({ takes }) => takes.map(({ type }) => type));
  return model.tables.map(({ table }) => table.name).filter((table) => types.some((type) => canName(type, table)));
}

function checkBan(model: Model, ban: string): void {
  const tables = model.tables.map(({ table }) => table.name);
  const named = bannableTables(model);
  if (named.includes(ban)) return;
  const at = labelledText("--ban", ban);
  if (!tables.includes(ban)) {
    const hint = suggest(ban, named.length > 0 ? named : tables);
    throw contentError({ code: "unknown-name", at, message: `there is no table ${quote(ban)}`, hint });
  }
  const hint = named.length > 0 ? `Moves name rows of ${series(named, "and")}.` : "To weigh a row, try --sweep.";
  throw contentError({ code: "bad-value", at, message: `no move names a row of ${ban}, so none can be banned`, hint });
}

export async function makePlan(variants: readonly LoadedGame[], request: SimulateRequest): Promise<Plan> {
  const { bot: bots, vs, rotate, moves, signal, onProgress } = request;
  const games = variants.map(({ game }) => game);
  const ban = request.ban?.normalize("NFC");
  const names = ["the game", ...vs.map((mod) => `with ${quote(mod)} the game`)];
  for (const [i, game] of games.entries()) checkBots(game, bots, names[i] ?? "at one value of --sweep the game");
  if (rotate && games[0].seatNames.length < 2)
    throw new UsageError("--rotate moves bots among seats, and the game has only one seat");
  if (ban !== undefined) checkBan(games[0].model, ban);
  const plan: Plan = {
    compared: vs.length,
    bots,
    rotate,
    ban,
    seed: String(request.seed).normalize("NFC"),
    moves: moves ?? MOST_MOVES,
    endless: [],
    metrics: request.metric,
  };
  if (moves !== undefined) return plan;
  const trials = findEndless(games, plan, request.games);
  const endless = await new Pacer(signal).finish(trials, () => onProgress?.(0, request.games));
  return { ...plan, endless: endless ?? [] };
}
