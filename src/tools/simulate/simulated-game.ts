/** Plays one simulated game again in full, and if it faults, shrinks it to a few steps that show the fault. */

import type { Expression } from "../../engine/model/expression.js";
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import type { MatchRunner } from "../../engine/play/match-runner.js";
import { spell } from "../../engine/play/moves.js";
import { Fault } from "../../engine/problems/fault.js";
import { LIMITS } from "../../engine/problems/limits.js";
import { RuleError } from "../../engine/runtime/rule-error.js";
import type { ScriptStep } from "../../engine/scenario/write.js";
import type { Work } from "../common/work.js";
import { askedMetrics, canBeExpected } from "../explore/metrics.js";
import { Replay } from "../explore/replay.js";
import { dropSteps, type Shrinkable } from "../explore/shrink.js";
import { type Plan, seedOf } from "./plan.js";
import { Lineup } from "./play/lineup.js";

/** A match keeps every command and line, so a game that never ends must be given up. */
export const MOST_COMMANDS = 1_000_000;

/** Returns a step that evaluates a formula, and so meets its fault, if a scenario's `expect` can hold the formula. */
function expectStep(text: string, formula: Expression): ScriptStep | undefined {
  return canBeExpected(formula) ? { expect: `(${text}) == (${text})` } : undefined;
}

/** An `expect` has no `it`, so there is no step for a score that depends on the seat. */
function scoreStep({ model: { score } }: CompiledGame): ScriptStep | undefined {
  return score && !score.seat ? expectStep(score.value.at.written.text, score.value) : undefined;
}

export class SimulatedGame implements Shrinkable {
  readonly seed: string;
  /** The game as the bots played it, and then the shortest one that has the same fault. */
  replay: Replay;
  isTooLong = false;
  /** Whether the fault came while a searching bot was looking ahead. A scenario has no step for that. */
  faultedInSearch = false;
  private readonly metrics: ReadonlyMap<string, Expression>;
  private readonly tracks: ReadonlyMap<string, Expression>;
  /** What shrinking may still replay. */
  private readonly budget = { commands: 300_000, effort: 200_000_000 };

  constructor(
    readonly game: CompiledGame,
    private readonly plan: Plan,
    readonly number: number,
  ) {
    this.seed = seedOf(plan, number);
    this.metrics = askedMetrics(game, plan.metrics);
    this.tracks = askedMetrics(game, plan.tracks, "--track");
    this.replay = new Replay(game, { seed: this.seed });
  }

  get length(): number {
    return this.replay.accepted.length;
  }

  get isOutOfBudget(): boolean {
    return this.budget.commands <= 0 || this.budget.effort <= 0;
  }

  /** The steps that evaluate each `--metric` and the score. */
  measuringSteps(): ScriptStep[] {
    const steps = [...this.metrics].map(([name, formula]) => this.stepFor(name, formula));
    return [...steps, scoreStep(this.game)].filter((step) => step !== undefined);
  }

  /** The first bot may not name the row `banned`. */
  play(banned?: number): Work<MatchRunner | Fault> {
    return this.replay.play((match) => this.botCommands(match, banned));
  }

  *shrink(): Work {
    for (let before = Infinity; this.length < before; ) {
      before = this.length;
      yield* dropSteps(this, 8);
    }
  }

  *tryWithout(from: number, count: number): Work<boolean> {
    const { accepted, lastStep, result: known } = this.replay;
    const shorter = new Replay(this.game, { seed: this.seed });
    const steps = [...accepted.toSpliced(from, count), ...(lastStep ? [lastStep] : [])];
    const result = yield* shorter.play((match) => this.fixedCommands(match, shorter, steps));
    // The engine adds a command's effort only when the next one begins.
    shorter.match?.engine.beginCommand();
    this.budget.effort -= shorter.match?.engine.effort ?? 0;
    this.budget.commands -= accepted.length;
    const isSameFault =
      result instanceof Fault &&
      known instanceof Fault &&
      (["file", "line", "column"] as const).every((key) => result[key] === known[key]);
    if (!isSameFault || shorter.accepted.length >= accepted.length) return false;
    this.replay = shorter;
    return true;
  }

  /** The bots decide as they did in the simulation: in the same seats, with the same random numbers and moves left. */
  private *botCommands(match: MatchRunner, banned: number | undefined): Generator<string | undefined> {
    const { plan, replay } = this;
    const { engine, played } = match;
    const lineup = new Lineup(engine, plan, (seat) => match.observe(seat).key);
    lineup.sit(this.number, banned);
    while (!engine.hasEnded && played.length < plan.moves) {
      this.evaluate(this.tracks, match, replay);
      const bot = lineup.bots[lineup.turn];
      replay.lastStep = bot.ponder ? undefined : { bot: lineup.names[lineup.turn] };
      try {
        while (bot.ponder?.(lineup.chance, plan.moves - played.length) === false) yield undefined;
        if (!bot.decide(lineup.chance)) break;
      } catch (error) {
        if (!bot.ponder || !(error instanceof RuleError)) throw error;
        // A searching bot fails in a copy of the game, so the match does not have the values to show.
        this.faultedInSearch = true;
        throw new Fault(error, [], null);
      }
      this.isTooLong = this.length >= MOST_COMMANDS || replay.printed > LIMITS.saveBytes;
      if (this.isTooLong) return;
      yield spell(engine.legal.selected());
    }
    this.measure(match, replay);
  }

  private *fixedCommands(match: MatchRunner, replay: Replay, steps: readonly ScriptStep[]): Generator<string> {
    for (const step of steps) {
      if (replay.printed > LIMITS.saveBytes) return;
      replay.lastStep = step;
      if (step.command !== undefined) yield step.command;
      else if (step.bot !== undefined) match.botMove(step.bot);
    }
    this.measure(match, replay);
  }

  /** An `expect` has no `it`, so there is no step for a measure whose name is a formula and a seat. */
  private stepFor(name: string, formula: Expression): ScriptStep | undefined {
    return [...this.plan.metrics, ...this.plan.tracks].includes(name) ? expectStep(name, formula) : undefined;
  }

  private evaluate(measures: ReadonlyMap<string, Expression>, match: MatchRunner, replay: Replay): void {
    for (const [name, formula] of measures) {
      replay.lastStep = this.stepFor(name, formula);
      match.evaluate(formula);
    }
  }

  /** A simulation evaluates the metrics and the scores as each game ends, and any of those may fault. */
  private measure(match: MatchRunner, replay: Replay): void {
    this.evaluate(this.tracks, match, replay);
    this.evaluate(this.metrics, match, replay);
    replay.lastStep = scoreStep(this.game);
    for (let seat = 0; seat < this.game.seatCount; seat++) match.engine.score(seat);
  }
}
