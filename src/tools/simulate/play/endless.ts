/**
 * Finds the games that the bots never end, by playing the first few seeds to the plan's limit of moves. Playing every
 * seed of such a game that far would be slow, and would show nothing more. The trial counts work, not time, so it comes
 * to the same verdict on any machine.
 */

import type { CompiledGame } from "../../../engine/play/compiled-game.js";
import { RuleError } from "../../../engine/runtime/rule-error.js";
import type { Work } from "../../common/work.js";
import { ENDLESS_MOVES } from "../options.js";
import type { Plan } from "../plan.js";
import { randomLength } from "./estimate.js";
import { Runner } from "./runner.js";

const MOST_GAMES = 100;
/** No further game is begun after this many of a runner's pauses, which is about a second of play. */
const MOST_PAUSES = 100;
/**
 * A searching bot could take many minutes to reach the limit. Its game counts as cut once it is past these moves and
 * pauses, and is also this many times as long as a game of random play that ended.
 */
const SLOW_GAME = { moves: 1000, pauses: 500, timesRandom: 5 };

/**
 * A game is `cut` if it reached the limit. It is `early` if it met a fault, or a bot had no move, so soon that either
 * limit would show that.
 */
type Result = "ended" | "cut" | "early";

class EndingTrial {
  readonly results = new Set<Result>();
  readonly runner: Runner;
  private played = 0;
  private pauses = 0;
  /** The number of commands after which a slow game is given up. */
  private mostCommands = Infinity;

  constructor(
    private readonly game: CompiledGame,
    private readonly plan: Plan,
    private readonly games: number,
  ) {
    this.runner = new Runner(game, plan);
    if (game.model.endings.length > 0) return;
    this.results.add("cut");
    this.played = games;
  }

  get isEndless(): boolean {
    return this.results.has("cut") && !this.results.has("ended");
  }

  /** Plays further games, until one has this result or the trial has done its share of work. */
  *playUntil(result: Result): Work {
    while (!this.results.has(result) && this.played < this.games && this.pauses < MOST_PAUSES) {
      this.results.add(yield* this.play(++this.played));
      this.runner.abandon();
    }
  }

  private *play(number: number): Work<Result> {
    const { runner } = this;
    if (number === 1 && runner.lineup.searches) {
      const atRandom = (yield* randomLength(this.game, this.plan)) ?? 0;
      this.mostCommands = Math.max(SLOW_GAME.moves, SLOW_GAME.timesRandom * atRandom);
    }
    try {
      for (; !runner.play(number); this.pauses++) {
        if (runner.commands > this.mostCommands && this.pauses > SLOW_GAME.pauses) return "cut";
        yield;
      }
      if (runner.engine.hasEnded) return "ended";
      if (runner.stalled < 0) return "cut";
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
    }
    return runner.commands < ENDLESS_MOVES ? "early" : "ended";
  }
}

/** Returns `Plan.endless` for a run of `count` games on each of the variants in `games`. */
export function* findEndless(games: readonly CompiledGame[], plan: Plan, count: number): Work<number[]> {
  const trials = games.map((game) => new EndingTrial(game, plan, Math.min(count, MOST_GAMES)));
  const endless = yield* endlessAmong(trials);
  for (const { runner } of trials) runner.retire();
  return endless;
}

function* endlessAmong(trials: readonly EndingTrial[]): Work<number[]> {
  for (const trial of trials) yield* trial.playUntil("ended");
  const endless = trials.flatMap((trial, variant) => (trial.isEndless ? [variant] : []));
  if (endless.length === 0) return [];
  // A variant that ends only some of its games cuts the rest at the plan's limit. To be compared with it, all must.
  for (const trial of trials.filter(({ isEndless }) => !isEndless)) {
    yield* trial.playUntil("cut");
    if (trial.results.has("cut")) return [];
  }
  return endless;
}
