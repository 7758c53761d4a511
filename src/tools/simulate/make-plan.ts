/** Checks a simulation's options against its games, and makes the plan. */

import { checkBot, isBest, searcherNamed } from "../../engine/play/bots/bot-names.js";
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { counted, quote, series } from "../../engine/problems/words.js";
import type { LoadedGame } from "../../engine/scenario/game-loader.js";
import { Pacer } from "../common/pacer.js";
import type { Work } from "../common/work.js";
import { solveOnce } from "../exact/solution.js";
import { bannedRows, banScopeOf } from "./bans.js";
import { ENDLESS_MOVES, MOST_MOVES, type SimulateRequest } from "./options.js";
import { type Plan, planForVariant } from "./plan.js";
import { findEndless } from "./play/endless.js";
import { estimateRun, randomLength } from "./play/estimate.js";

function checkBots({ model, seatNames }: CompiledGame, bots: readonly string[], which: string): void {
  for (const bot of bots) checkBot(model, bot);
  if (bots.length === 1 || (bots.length > 0 && bots.length === seatNames.length)) return;
  const seats = seatNames.length > 1 ? `${seatNames.length} seats, ${series(seatNames, "and")}` : "one seat";
  const advice = seatNames.length > 1 ? "Give one --bot for each seat, in order, or one for all." : "Give one --bot.";
  throw new UsageError(`there are ${counted(bots.length, "bot")}, and ${which} has ${seats}. ${advice}`);
}

/** Calls `onEstimate` if the run will be long. */
function* warnIfLong(games: readonly CompiledGame[], plan: Plan, request: SimulateRequest, cores: number): Work {
  const { onEstimate, workers, moves } = request;
  if (!onEstimate) return;
  const [game] = games;
  const conditions = games.length + bannedRows(game.model, plan.ban).length;
  const size = { games: request.games, conditions, cores: Math.min(workers ?? cores, cores) };
  const length = (yield* randomLength(game, plan)) ?? moves ?? ENDLESS_MOVES;
  const estimate = yield* estimateRun(game, planForVariant(plan, 0), size, length);
  if (estimate) onEstimate(estimate);
}

export async function makePlan(variants: readonly LoadedGame[], request: SimulateRequest, cores = 1): Promise<Plan> {
  const { bot: bots, vs, rotate, moves, signal, onProgress } = request;
  const games = variants.map(({ game }) => game);
  const names = ["the game", ...vs.map((mod) => `with ${quote(mod)} the game`)];
  for (const [i, game] of games.entries()) checkBots(game, bots, names[i] ?? "at one value of --sweep the game");
  if (rotate && games[0].seatNames.length < 2)
    throw new UsageError("--rotate moves bots among seats, and the game has only one seat");
  const forces = request.force !== undefined;
  if (forces && (request.ban ?? request.sample) !== undefined)
    throw new UsageError("--force does not go with --ban or --sample");
  const [flag, weighed] = forces ? ["--force", request.force] : ["--ban", request.ban];
  const ban = weighed === undefined ? undefined : banScopeOf(games[0].model, weighed.normalize("NFC"), flag);
  const plan: Plan = {
    compared: vs.length,
    bots,
    rotate,
    fairness: request.fairness,
    ban,
    forces,
    seed: String(request.seed).normalize("NFC"),
    moves: moves ?? MOST_MOVES,
    endless: [],
    metrics: request.metric,
    tracks: request.track,
  };
  const pacer = new Pacer(signal);
  for (const game of games.filter(({ model }) => bots.some((bot) => isBest(model, bot)))) {
    if (ban)
      throw new UsageError(`${flag} does not go with the bot best, which counts on every move. Use the bot search.`);
    await pacer.finish(solveOnce(game), () => onProgress?.(0, request.games));
  }
  // The trial settles where games are cut, but a searching bot's trial is too slow for the estimate to wait for it.
  const searches = bots.some((bot) => searcherNamed(games[0].model, bot));
  if (searches) await pacer.finish(warnIfLong(games, plan, request, cores));
  const trials = moves === undefined ? findEndless(games, plan, request.games) : undefined;
  const endless = trials && (await pacer.finish(trials, () => onProgress?.(0, request.games)));
  const settled = { ...plan, endless: endless ?? [] };
  if (!searches) await pacer.finish(warnIfLong(games, settled, request, cores));
  return settled;
}
