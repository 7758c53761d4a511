/** From a simulation's options to what it plays: the variants of the game, and the plan. */

import { actionsOf, type Model } from "../../engine/model/model.js";
import { type Plain, toPlain } from "../../engine/model/values.js";
import { canName } from "../../engine/play/bots/ban.js";
import { unknownBot } from "../../engine/play/bots/bot-names.js";
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { contentError } from "../../engine/problems/problems.js";
import { labelledText } from "../../engine/problems/source-text.js";
import { suggest } from "../../engine/problems/suggest.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { counted, quote, series } from "../../engine/problems/words.js";
import { type LoadedGame, withSettings } from "../../engine/scenario/game-loader.js";
import { SIMULATE_DEFAULTS } from "../common/defaults.js";
import { Pacer } from "../common/pacer.js";
import type { ProgressOptions } from "../common/progress.js";
import { finish } from "../common/work.js";
import { type Plan, planForSide } from "./plan.js";
import { findEndless } from "./play/endless.js";
import { readSweep } from "./sweep.js";

export interface SimulationOptions extends ProgressOptions {
  readonly games?: number;
  /** One for each seat, in order, or one for all. */
  readonly bot?: string | readonly string[];
  /** Plays each seed once for every rotation of the bots among the seats. */
  readonly rotate?: boolean;
  /** The most commands in one game. By default that is 10,000, or 200 in a game that these bots never end. */
  readonly moves?: number;
  readonly seed?: string | number;
  readonly workers?: number;
  readonly metric?: string | readonly string[];
  /** `PATH=100..900:200` or `PATH=a,b,c`. */
  readonly sweep?: string;
  /** A table, each row of which the first bot does without in turn. */
  readonly ban?: string;
}

/** The game at one value of a sweep. */
export interface SweptGame {
  readonly variant: LoadedGame;
  readonly path: string;
  /** The value as it would be typed, and as the game read it. */
  readonly text: string;
  readonly value: Plain;
}

/** The value of the setting that was applied last. */
function valueSet({ variables, overrides }: Model, path: string): Plain {
  const variable = variables.find(({ name }) => name === path.normalize("NFC"));
  if (variable) return toPlain(variable.start, variable.type);
  const { value, field } = overrides[overrides.length - 1];
  return toPlain(value, field.type);
}

/** Each is checked and compiled here, with pauses between. After a signal it gives those that there was time for. */
export async function sweptGames(loaded: LoadedGame, { sweep, signal }: SimulationOptions): Promise<SweptGame[]> {
  if (sweep === undefined) return [];
  const { path, values } = readSweep(sweep);
  const pacer = new Pacer(signal);
  const games: SweptGame[] = [];
  for (const text of values) {
    const variant = withSettings(loaded, [{ label: "--sweep", name: path, value: text }]);
    variant.game.program("quiet");
    games.push({ variant, path, text, value: valueSet(variant.game.model, path) });
    if (pacer.isDue) await pacer.pause();
    if (pacer.mustStop) break;
  }
  return games;
}

function checkBots({ model, seatNames }: CompiledGame, bots: readonly string[], which: string): void {
  for (const bot of bots) {
    const problem = unknownBot(model, labelledText("--bot", bot));
    if (problem) throw contentError(problem);
  }
  if (bots.length === 1 || (bots.length > 0 && bots.length === seatNames.length)) return;
  const seats = seatNames.length > 1 ? `${seatNames.length} seats, ${series(seatNames, "and")}` : "one seat";
  const advice = seatNames.length > 1 ? "Give one --bot for each seat, in order, or one for all." : "Give one --bot.";
  throw new UsageError(`there are ${counted(bots.length, "bot")}, and ${which} has ${seats}. ${advice}`);
}

/** The tables whose rows a move can name. */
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

function plainPlan(variants: readonly LoadedGame[], compared: number, options: SimulationOptions): Plan {
  const { bot = SIMULATE_DEFAULTS.bot, moves = SIMULATE_DEFAULTS.moves, seed, metric = [], rotate = false } = options;
  const bots = [bot].flat();
  const ban = options.ban?.normalize("NFC");
  const [{ game: first }] = variants;
  for (const [i, { game, origin }] of variants.entries()) {
    const mod = i > 0 && i <= compared ? origin.mods.at(-1)?.name.text : undefined;
    checkBots(game, bots, mod === undefined ? "the game" : `with ${quote(mod)} the game`);
  }
  if (rotate && first.seatNames.length < 2)
    throw new UsageError("--rotate moves bots among seats, and the game has only one seat");
  if (ban !== undefined) checkBan(first.model, ban);
  return {
    definitions: variants.map(({ game }) => game.definition),
    compared,
    bots,
    rotate,
    ban,
    seed: String(seed ?? SIMULATE_DEFAULTS.seed).normalize("NFC"),
    moves,
    endless: [],
    metrics: [metric].flat(),
  };
}

/** The first of `variants` is the game as it is, and the next `compared` are those with a mod. */
export async function planOf(
  variants: readonly LoadedGame[],
  compared: number,
  options: SimulationOptions,
): Promise<Plan> {
  const { games = SIMULATE_DEFAULTS.games, moves, signal, onProgress } = options;
  const plan = plainPlan(variants, compared, options);
  if (moves !== undefined) return plan;
  const checked = variants.map(({ game }) => game);
  const endless = await finish(findEndless(checked, plan, games), new Pacer(signal), () => onProgress?.(0, games));
  return { ...plan, endless: endless ?? [] };
}

/** The plan by which one game is played again, as a sample. */
export async function samplePlanOf(loaded: LoadedGame, options: SimulationOptions): Promise<Plan> {
  return planForSide(await planOf([loaded], 0, options), 0);
}
