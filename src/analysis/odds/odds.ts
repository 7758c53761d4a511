/** Works out a game's odds: explores some states, adds them up, and goes on while what is unexplored still matters. */

import type { Expression } from "../../model/expression.js";
import type { Game } from "../../play/game.js";
import { warningsOf } from "../../play/warnings.js";
import { Fault } from "../../problems/fault.js";
import type { Problem } from "../../problems/problem.js";
import { RuleError } from "../../runtime/rule-error.js";
import { Pacer } from "../pacer.js";
import { finish, Meter, type Work } from "../work.js";
import { playBest } from "./best.js";
import { Chain } from "./chain.js";
import { Explorer, type Room } from "./explorer.js";
import { type Figures, Surveyor, TOLERANCE } from "./figures.js";
import { Routes } from "./graph.js";
import { type Faulting, retrace } from "./retrace.js";
import { Stepper } from "./stepper.js";

export interface OddsQuestion extends Room {
  readonly bots: readonly string[];
  readonly metrics: ReadonlyMap<string, Expression>;
}

/** `resolved`: nothing that matters is left unexplored. The others are stops before that. */
export type OddsStop = "resolved" | "states" | "memory" | "interrupted" | "fault";

export interface OddsAnswer {
  readonly figures: Figures;
  readonly states: number;
  readonly stop: OddsStop;
  readonly faulting?: Faulting;
  readonly warnings: readonly Problem[];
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
/** How long the states may still be added up after the signal. If that is too short, the last figures stand. */
const GRACE_MS = 400;

class Calculation {
  readonly stepper: Stepper;
  readonly explorer: Explorer;
  readonly surveyor: Surveyor;
  figures: Figures;
  private readonly meter = new Meter();

  constructor(
    private readonly game: Game,
    question: OddsQuestion,
  ) {
    this.stepper = new Stepper(game, question.bots, this.meter);
    this.explorer = new Explorer(this.stepper, question);
    this.surveyor = new Surveyor(this.stepper, question.metrics);
    this.figures = this.surveyor.blank();
  }

  *run(): Work<OddsStop> {
    const { explorer } = this;
    const { frontier } = explorer;
    // Surveys grow further apart, so that together they cost little more than the last. Each `best` makes them dearer.
    const perfect = this.stepper.players.perfect.length;
    const growth = 2 + 2 * perfect;
    const least = perfect > 0 && this.game.model.score ? LEAST_FOR_OWN_SCORE : 0;
    for (;;) {
      const soonest = Math.max(least, growth * explorer.explored);
      const limit = yield* explorer.explore(
        () => explorer.explored > soonest && (explorer.explored >= FIRST_SURVEY || frontier.weight < NEGLIGIBLE),
      );
      const { isProven, weights } = yield* this.survey();
      const { unresolved } = this.figures;
      if (frontier.isEmpty || (isProven && unresolved < (limit ? TOLERANCE : NEGLIGIBLE))) return "resolved";
      if (limit) return limit;
      frontier.reweigh(weights);
    }
  }

  *survey(): Work<{ isProven: boolean; weights: Float64Array }> {
    const { graph } = this.explorer;
    const chain = new Chain(graph, this.meter);
    const { length } = this.stepper.players.perfect;
    const play = length > 0 ? yield* playBest(chain, length, this.game.model.score !== undefined) : undefined;
    const { figures, weights } = yield* this.surveyor.survey(chain, play?.routes ?? new Routes(graph));
    this.figures = figures;
    return { isProven: play?.isProven(figures.unresolved) ?? true, weights };
  }
}

/** It throws a UsageError for what cannot be followed. */
export async function findOdds(
  game: Game,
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
    stop = (await finish(calculation.run(), new Pacer(signal), tell)) ?? "interrupted";
    if (stop === "interrupted") await finish(calculation.survey(), tidying);
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
    stop = "fault";
    const where = surveyor.measuring === undefined ? explorer.trying : { state: surveyor.measuring, way: -1 };
    faulting = await finish(retrace(stepper, where, question.metrics.values(), error), tidying);
    faulting ??= { fault: new Fault(error, [], null), commands: [], rolls: [] };
  }
  tell();
  const warnings = warningsOf(stepper.engine.machine);
  return { figures: calculation.figures, states: states(), stop, faulting, warnings };
}
