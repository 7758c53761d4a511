/** Works out a game's odds: explores some states, adds them up, and goes on while what is unexplored still matters. */

import type { Expression } from "../../engine/model/expression.js";
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { Fault } from "../../engine/problems/fault.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { RuleError } from "../../engine/runtime/rule-error.js";
import { Pacer } from "../common/pacer.js";
import { Meter, type Work } from "../common/work.js";
import { type Play, playBest } from "./best.js";
import { Explorer, type Room } from "./explorer.js";
import { type Figures, Surveyor } from "./figures.js";
import { Chain } from "./markov/chain.js";
import { TOLERANCE } from "./mean.js";
import { type Faulting, retrace } from "./retrace.js";
import { Stepper } from "./stepper.js";

export interface OddsQuestion extends Room {
  readonly bots: readonly string[];
  readonly metrics: ReadonlyMap<string, Expression>;
}

/**
 * `resolved`: nothing that matters is left unexplored. `unsettled`: games that could still move a mean cannot be
 * followed further. `rounding`: all was explored, but the arithmetic lost some of it. The others are stops before that.
 */
export type OddsStop = "resolved" | "unsettled" | "rounding" | "states" | "memory" | "interrupted" | "fault";

export interface OddsAnswer {
  readonly figures: Figures;
  readonly states: number;
  readonly stop: OddsStop;
  readonly faulting?: Faulting;
}

export interface OddsProgress {
  readonly signal?: AbortSignal;
  /** `unresolved` is as of the last time that the states were added up. */
  readonly onProgress?: (states: number, unresolved: number) => void;
}

/** Well under `TOLERANCE`, as the games left out are long ones, which count for more in a mean. */
const NEGLIGIBLE = 1e-11;
/** The states are first added up when this many are explored, unless the rest look negligible sooner. */
const FIRST_SURVEY = 10_000;
/** Any unlikely state may hold a prize for `best` in a game's own score, so a small game is explored whole. */
const LEAST_FOR_OWN_SCORE = 100_000;
/** An unlikely state may hold a large prize, so a small game is explored for at least this many steps: a moment. */
const LEAST_STEPS = 1_000_000;
/** Arithmetic cannot follow a chance much below this. */
const UNDERFLOW = 1e-300;
/** How long the states may still be added up after the signal. If that is too short, the last figures stand. */
const GRACE_MS = 400;

class Calculation {
  readonly stepper: Stepper;
  readonly explorer: Explorer;
  readonly surveyor: Surveyor;
  figures: Figures;
  private play: Play | undefined;
  private readonly meter = new Meter();

  constructor(
    private readonly game: CompiledGame,
    question: OddsQuestion,
  ) {
    this.stepper = new Stepper(game, question.bots, this.meter);
    this.explorer = new Explorer(this.stepper, question);
    this.surveyor = new Surveyor(this.stepper, question.metrics);
    this.figures = this.surveyor.blank();
  }

  *run(): Work<OddsStop> {
    const isNegligible = (): boolean => this.isProven && this.figures.unresolved < NEGLIGIBLE;
    const limit = (yield* this.exploreUntil(isNegligible)) ?? (yield* this.followTail());
    if (this.isExact) yield* this.play?.checkLoops() ?? [];
    return this.isExact ? "resolved" : (limit ?? "rounding");
  }

  *survey(): Work {
    const chain = new Chain(this.explorer.graph, this.meter);
    const { length } = this.stepper.players.perfect;
    const play = length > 0 ? yield* playBest(chain, length, this.game.model.score !== undefined) : undefined;
    const { figures, weights } = yield* this.surveyor.survey(chain, play);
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

  /** Explores and surveys in turn, until `isDone` or nothing is left. Otherwise it names the limit that it met. */
  private *exploreUntil(isDone: () => boolean): Work<OddsStop | undefined> {
    const { explorer } = this;
    const { frontier } = explorer;
    // Surveys grow further apart, so that together they cost little more than the last. Each `best` makes them dearer.
    const perfect = this.stepper.players.perfect.length;
    const growth = 2 + 2 * perfect;
    const least = perfect > 0 && this.game.model.score ? LEAST_FOR_OWN_SCORE : 0;
    while (!frontier.isEmpty && !isDone()) {
      const soonest = Math.max(least, growth * explorer.explored);
      const limit = yield* explorer.explore(
        () => explorer.explored > soonest && (explorer.explored >= FIRST_SURVEY || frontier.weight < NEGLIGIBLE),
      );
      yield* this.survey();
      if (limit) return limit;
    }
    return undefined;
  }

  /**
   * The games that are left are too unlikely to move a chance, but may still move a mean. A rule that fails this far out,
   * as when a pot outgrows an int, is no fault of the game. It only ends the search.
   */
  private *followTail(): Work<OddsStop | undefined> {
    const hasLooked = (): boolean => this.meter.total > LEAST_STEPS || this.figures.unresolved < UNDERFLOW;
    try {
      return yield* this.exploreUntil(() => this.isExact && hasLooked());
    } catch (error) {
      if (!(error instanceof RuleError || error instanceof UsageError)) throw error;
    }
    try {
      yield* this.survey();
    } catch (error) {
      // It was a metric that failed, so the last figures stand.
      if (!(error instanceof RuleError)) throw error;
    }
    return "unsettled";
  }
}

/** It throws a UsageError for what cannot be followed. */
export async function findOdds(
  game: CompiledGame,
  question: OddsQuestion,
  { signal, onProgress }: OddsProgress,
): Promise<OddsAnswer> {
  const calculation = new Calculation(game, question);
  const { stepper, explorer, surveyor } = calculation;
  // The state before the opening is none of the game's.
  const states = (): number => explorer.graph.count - 1;
  const tell = (): void => onProgress?.(states(), calculation.figures.unresolved);
  const tidying = new Pacer(signal, GRACE_MS);
  let stop: OddsStop;
  let faulting: Faulting | undefined;
  try {
    stop = (await new Pacer(signal).finish(calculation.run(), tell)) ?? "interrupted";
    if (stop === "interrupted") await tidying.finish(calculation.survey());
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
    stop = "fault";
    const where = surveyor.measuring === undefined ? explorer.trying : { state: surveyor.measuring, way: -1 };
    faulting = await tidying.finish(retrace(stepper, where, question.metrics.values(), error));
    faulting ??= { fault: new Fault(error, [], null), commands: [], rolls: [] };
  }
  tell();
  return { figures: calculation.figures, states: states(), stop, faulting };
}
