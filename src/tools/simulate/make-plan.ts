/** Checks a simulation's options against its games, and makes the plan. */

import { checkBot, isBest, searcherNamed } from "../../engine/play/bots/bot-names.js";
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { quote } from "../../engine/problems/words.js";
import type { LoadedGame } from "../../engine/scenario/game-loader.js";
import { Pacer } from "../common/pacer.js";
import type { Work } from "../common/work.js";
import { solveOnce } from "../exact/solution.js";
import { checkBotCount } from "../explore/seats.js";
import { bannedRows, banScopeOf } from "./bans.js";
import { ENDLESS_MOVES, MOST_MOVES, type SimulateRequest } from "./options.js";
import { type Plan, planForVariant } from "./plan.js";
import { findEndless } from "./play/endless.js";
import { estimateRun, randomLength } from "./play/estimate.js";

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
  for (const [i, game] of games.entries()) {
    for (const bot of bots) checkBot(game.model, bot);
    checkBotCount(game, bots, names[i] ?? "at one value of --sweep the game");
  }
  if (rotate && games[0].seatNames.length < 2)
    throw new UsageError("--rotate moves bots among seats, and the game has only one seat");
  const forces = request.force !== undefined;
  if (forces && request.ban !== undefined) throw new UsageError("--force does not go with --ban");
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
