/**
 * Tells how long a run will take, by timing a moment of play. It times moves and not games, because one game between
 * searching bots may take minutes. It gives up as soon as the run is seen to be short, so such a run loses nothing.
 */
import type { CompiledGame } from "../../../engine/play/compiled-game.js";
import { unlessRuleFails } from "../../../engine/runtime/rule-error.js";
import type { Work } from "../../common/work.js";
import type { RunEstimate } from "../options.js";
import { gamesPerSeed, type Plan } from "../plan.js";
import { Runner } from "./runner.js";

const LONG_SECONDS = 60;
/** The games that are advised should take this long, which leaves room for error. */
const ADVISED_SECONDS = 45;
const TIMED_MS = 1500;

interface RunSize {
  readonly games: number;
  /** How many times each game is played: in each variant, and with each ban. */
  readonly conditions: number;
  readonly cores: number;
}

/** Plays on for a moment. A fault ends a game like anything else. */
function isOver(runner: Runner, number: number): boolean {
  return unlessRuleFails(() => runner.play(number)) ?? true;
}

/** Returns the number of commands in a game of random play. There is none if the game reached the limit. */
export function* randomLength(game: CompiledGame, plan: Plan): Work<number | undefined> {
  const runner = new Runner(game, { ...plan, bots: ["random"], rotate: false });
  while (!isOver(runner, 1)) yield;
  runner.retire();
  return runner.commands < plan.moves ? runner.commands : undefined;
}

/** Rounds down to one significant digit, and then to whole rotations. */
function roundedDown(games: number, plan: Plan): number {
  const unit = 10 ** Math.floor(Math.log10(Math.max(1, games)));
  const round = games - (games % unit);
  return round > gamesPerSeed(plan) ? round - (round % gamesPerSeed(plan)) : round;
}

/** Returns an estimate only for a long run. Until a game has ended, each is taken to have `length` commands. */
export function* estimateRun(
  game: CompiledGame,
  plan: Plan,
  { games, conditions, cores }: RunSize,
  length: number,
): Work<RunEstimate | undefined> {
  const runner = new Runner(game, plan);
  const movesMade = (): number => runner.moves.reduce((a, b) => a + b);
  let [ended, endedMoves] = [0, 0];
  // The clock starts once each bot has moved, as a bot may prepare at length for its first move.
  let start: { readonly time: number; readonly moves: number } | undefined;
  try {
    for (; ; yield) {
      if (isOver(runner, ended + 1)) {
        runner.abandon();
        [ended, endedMoves] = [ended + 1, movesMade()];
        if (endedMoves === 0) return undefined;
      }
      if (ended > 0 || runner.moves.every(Boolean)) start ??= { time: performance.now(), moves: movesMade() };
      const timedMoves = start ? movesMade() - start.moves : 0;
      if (!start || timedMoves < runner.moves.length) continue;
      const elapsed = performance.now() - start.time;
      const perGame = (elapsed / 1000 / timedMoves) * (ended > 0 ? endedMoves / ended : length) * conditions;
      const seconds = perGame * Math.ceil(games / cores);
      if (seconds < LONG_SECONDS) return undefined;
      if (elapsed > TIMED_MS)
        return { seconds, games: roundedDown(Math.floor(ADVISED_SECONDS / perGame) * cores, plan) };
    }
  } finally {
    runner.abandon();
    runner.retire();
  }
}
