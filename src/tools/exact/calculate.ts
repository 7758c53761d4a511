/**
 * Works out a game's exact odds. `Explorer` builds the graph of the game's states, with a probability on each edge.
 * Where the bot `best` plays, the graph is a Markov decision process, and `playBest` chooses its moves. What is left is
 * a Markov chain, from which `Evaluator` computes the figures.
 *
 * The graph may be infinite, so exploring and evaluating take turns until the unexplored states are too unlikely to
 * matter.
 */

import type { Expression } from "../../engine/model/expression.js";
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { RuleError } from "../../engine/runtime/rule-error.js";
import { Meter, type Work } from "../common/work.js";
import { TooManyWays } from "../explore/every-draw.js";
import { type BestPlay, playBest } from "./best.js";
import { Explorer, type Limits } from "./explorer.js";
import { Evaluator, type Figures } from "./figures.js";
import { Chain } from "./markov/chain.js";
import { TOLERANCE } from "./mean.js";
import { type DrawMethod, Stepper } from "./stepper.js";

export interface OddsTask extends Limits {
  readonly bots: readonly string[];
  readonly metrics: ReadonlyMap<string, Expression>;
}

/**
 * Why the calculation stopped. With `resolved`, nothing that matters is unexplored. With `unsettled`, games that could
 * still move a mean cannot be followed further. With `rounding`, everything was explored, but the arithmetic lost some
 * probability. With `equilibrium`, the figures are those of a strategy that is nearly one.
 */
export type OddsStop =
  "resolved" | "equilibrium" | "unsettled" | "rounding" | "states" | "memory" | "interrupted" | "fault";

/** This is well under `TOLERANCE`, since the games that are left out are long ones, which count for more in a mean. */
const NEGLIGIBLE = 1e-11;
/** The first evaluation comes after this many states, unless the rest look negligible sooner. */
const FIRST_EVALUATION = 10_000;
/** With a `score`, any unlikely state may hold a prize for `best`, so at least this many states are explored. */
const LEAST_FOR_OWN_SCORE = 100_000;
/** An unlikely state may hold a large prize, so even a game that looks settled is explored for this many steps. */
const LEAST_STEPS = 1_000_000;
/** A float cannot hold a probability much below this. */
const UNDERFLOW = 1e-300;

export class Calculation {
  readonly stepper: Stepper;
  readonly explorer: Explorer;
  readonly evaluator: Evaluator;
  figures: Figures;
  play: BestPlay | undefined;
  private readonly meter = new Meter();

  constructor(
    private readonly game: CompiledGame,
    task: OddsTask,
    private readonly method: DrawMethod = "each",
  ) {
    this.stepper = new Stepper(game, task.bots, this.meter, method, [...task.metrics.values()]);
    this.explorer = new Explorer(this.stepper, task);
    this.evaluator = new Evaluator(this.stepper, task.metrics);
    this.figures = this.evaluator.blank();
  }

  *run(): Work<OddsStop> {
    const isNegligible = (): boolean => this.isProven && this.figures.unresolved < NEGLIGIBLE;
    const limit = (yield* this.exploreUntil(isNegligible)) ?? (yield* this.followTail());
    if (this.isExact) yield* this.play?.checkLoops() ?? [];
    return this.isExact ? "resolved" : (limit ?? (this.stepper.merger?.dropped ? "unsettled" : "rounding"));
  }

  *evaluate(): Work {
    const chain = new Chain(this.explorer.graph, this.meter);
    const { length } = this.stepper.players.bestSeats;
    const play = length > 0 ? yield* playBest(chain, length, this.game.model.score !== undefined) : undefined;
    const { figures, weights } = yield* this.evaluator.evaluate(chain, play);
    this.figures = figures;
    this.play = play;
    this.explorer.frontier.reweigh(weights);
  }

  private get isProven(): boolean {
    return this.play?.isProven(this.figures.unresolved) ?? true;
  }

  private get isExact(): boolean {
    return this.figures.unresolved < TOLERANCE && this.figures.unsettled.length === 0;
  }

  /** Explores and evaluates in turn, until `isDone` or no state is left. If it meets a limit first, it returns that. */
  private *exploreUntil(isDone: () => boolean): Work<OddsStop | undefined> {
    const { explorer } = this;
    const { frontier } = explorer;
    // Evaluations grow further apart, so together they cost little more than the last. Each `best` makes them slower.
    const bestCount = this.stepper.players.bestSeats.length;
    const growth = 2 + 2 * bestCount;
    const least = bestCount > 0 && this.game.model.score ? LEAST_FOR_OWN_SCORE : 0;
    while (!frontier.isEmpty && !isDone()) {
      const soonest = Math.max(least, growth * explorer.explored);
      const limit = yield* explorer.explore(
        () => explorer.explored > soonest && (explorer.explored >= FIRST_EVALUATION || frontier.weight < NEGLIGIBLE),
      );
      yield* this.evaluate();
      if (limit) return limit;
    }
    return undefined;
  }

  /**
   * Explores the games that are too unlikely to move a probability, but may still move a mean. If a rule fails this far
   * out, as when a pot outgrows an int, that only ends the search and is not reported as a fault.
   */
  private *followTail(): Work<OddsStop | undefined> {
    const hasLooked = (): boolean => this.meter.total > LEAST_STEPS || this.figures.unresolved < UNDERFLOW;
    try {
      return yield* this.exploreUntil(() => this.isExact && hasLooked());
    } catch (error) {
      if (!(error instanceof RuleError || error instanceof UsageError)) throw error;
      // Another method may yet follow that move.
      if (error instanceof TooManyWays && this.method !== "each") throw error;
    }
    try {
      yield* this.evaluate();
    } catch (error) {
      // It was a metric that failed, so the last figures stand.
      if (!(error instanceof RuleError)) throw error;
    }
    return "unsettled";
  }
}
