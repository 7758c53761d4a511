/** Plays random games on the original game, and records the coverage of each. */
import { hasChance } from "../../../engine/model/facts.js";
import { allNodes } from "../../../engine/model/walk.js";
import type { CompiledGame } from "../../../engine/play/compiled-game.js";
import type { MatchRunner } from "../../../engine/play/match-runner.js";
import { cellsOf, withConstantsInState } from "./cells.js";
import { CommandGenerator } from "./command-generator.js";
import { type Coverage, CoverageProbe } from "./coverage-probe.js";
import { NO_ROLLS, type Plan, type PlanStep, type Recording } from "./plan.js";
import { endIn, openingOf, PlanRunner, unlessFaulty } from "./plan-runner.js";
import type { RandomSource } from "./random-source.js";
import { BiasedChance, LoggedChance } from "./rolls.js";
import { Starts } from "./starts.js";

export interface FuzzCase extends Recording, Coverage {
  readonly endsAtOnce: boolean;
  readonly hasWarnings: boolean;
}

/** Each game ends with about this many views, at most, since a view may be all that reveals a wrong state. */
const MOST_LAST_VIEWS = 6;
/** A step that is generated and probed takes about as long as this many plain ones. */
const PROBING_COST = 2;
/** A case cannot be interrupted, so in a game with slow moves it is cut off after this much work, counted in steps. */
const MOST_WORK = 100_000;

/** Returns 0 and each whole number in the rules, with their neighbours. For `gold >= 100` that adds 99, 100 and 101. */
function interestingNumbersOf({ model }: CompiledGame): number[] {
  const named = allNodes(model).flatMap((node) =>
    node.is === "literal" && node.type.is === "int" ? [Number(node.value)] : [],
  );
  return [...new Set([0, ...named].flatMap((number) => [number - 1, number, number + 1]))];
}

export class CaseGenerator {
  /** Plays plans whose coverage is not needed. */
  readonly runner: PlanRunner;
  readonly probe: CoverageProbe;
  readonly starts: Starts;
  readonly hasChance: boolean;
  private readonly probedRunner: PlanRunner;
  private readonly commands: CommandGenerator;
  private readonly interestingNumbers: readonly number[];

  constructor(readonly game: CompiledGame) {
    const editable = withConstantsInState(game);
    this.interestingNumbers = interestingNumbersOf(game);
    this.hasChance = hasChance(game.model);
    this.probe = new CoverageProbe(editable);
    this.runner = new PlanRunner(editable);
    this.probedRunner = new PlanRunner(editable, this.probe.program);
    this.commands = new CommandGenerator(this.probedRunner.engine, this.interestingNumbers);
    this.starts = new Starts(cellsOf(game, editable), editable.layout.start, this.interestingNumbers);
  }

  get work(): number {
    return this.runner.work + PROBING_COST * this.probedRunner.work;
  }

  /** Plays a plan with no steps added. The result is undefined if it cannot be played to its end. */
  replay(plan: Plan): FuzzCase | undefined {
    const recording = this.probedRunner.record(plan, this.probe);
    return recording && this.caseOf(recording);
  }

  /**
   * Plays as much of a plan as it can, then up to `more` random steps, and then some views. With `bot`, that bot
   * chooses most of the added steps.
   */
  generate(plan: Plan, more: number, random: RandomSource, bot?: string): FuzzCase | undefined {
    const { probedRunner, probe } = this;
    const { state, hooks } = probedRunner.engine;
    const mostWork = probedRunner.work + MOST_WORK;
    const isBiased = this.hasChance && random.hits(0.5);
    const biased = new LoggedChance(new BiasedChance(random, this.interestingNumbers), hooks.seeded);
    const biasesOpening = isBiased && plan.steps.length === 0 && plan.rolls.length === 0;
    const before = state.workDone;
    const match = probedRunner.open(plan, probe, biasesOpening ? biased : undefined);
    if (!match) return undefined;
    const rolls = biasesOpening ? biased.take() : plan.rolls;
    const [steps, replies]: [PlanStep[], string[]] = [[], [openingOf(match)]];
    const take = (step: PlanStep, isNew: boolean): boolean => {
      probe.step = steps.length + 1;
      hooks.probe = probe;
      hooks.chance = isNew && isBiased ? biased : match.chance;
      const reply = probedRunner.play(match, step);
      // Generating the next command runs some rules too, and that must not count as coverage.
      hooks.probe = undefined;
      if (reply === undefined) return false;
      steps.push(isNew && isBiased ? { ...step, rolls: biased.take() } : step);
      replies.push(reply);
      for (const [field, rows] of this.starts.changedRows(state).entries()) probe.noteChangedRows(field, rows);
      if (plan.start.size === 0) this.starts.learn(state);
      return true;
    };
    hooks.probe = undefined;
    if (plan.start.size === 0) this.starts.learn(state);
    if (plan.steps.every((step) => take(step, false)))
      for (const step of this.stepsFor(match, more, random, bot))
        if (!take(step, true) || probedRunner.work > mostWork) break;
    return this.caseOf({ plan: { ...plan, rolls, steps }, replies, work: state.workDone - before });
  }

  /** Writes a plan's draws out as rolls, so that steps can be removed without changing the draws of the others. */
  withRolls(plan: Plan): Plan | undefined {
    const { runner } = this;
    const { hooks } = runner.engine;
    const logged = new LoggedChance(hooks.seeded, hooks.seeded);
    const match = runner.open(plan, undefined, plan.rolls.length === 0 ? logged : undefined);
    if (!match) return undefined;
    const rolls = [...plan.rolls, ...logged.take()];
    const steps: PlanStep[] = [];
    for (const step of plan.steps) {
      hooks.chance = step.rolls.length === 0 ? logged : match.chance;
      if (runner.play(match, step) === undefined) return undefined;
      steps.push({ ...step, rolls: [...step.rolls, ...logged.take()] });
    }
    return { ...plan, rolls, steps };
  }

  /** Replaces the first steps of a plan with the start state that they lead to. */
  resumed(plan: Plan, skipped: number): Plan | undefined {
    if (skipped === 0) return plan;
    if (!this.runner.record({ ...plan, steps: plan.steps.slice(0, skipped) })) return undefined;
    const start = this.starts.resumed(plan.start, this.runner.engine.state);
    return { ...plan, start, steps: plan.steps.slice(skipped) };
  }

  /** Adds what the probe saw to the game that was played last. */
  private caseOf(recording: Recording): FuzzCase {
    const endsAtOnce = endIn(recording.replies[0]).ending !== null;
    const hasWarnings = this.probedRunner.engine.warnings.length > 0;
    return { ...recording, endsAtOnce, hasWarnings, ...this.probe.coverage };
  }

  /** This is swarm testing: games that each favour some actions reach more rules than games that are all alike. */
  private *stepsFor(match: MatchRunner, count: number, random: RandomSource, named?: string): Generator<PlanStep> {
    const { commands, probedRunner } = this;
    const weights = probedRunner.engine.legal.actions.map(() => random.pick([1, 4, 4, 20]));
    // These are the chances at each step of a view, of an action that may be illegal, and of the bot choosing.
    const viewChance = random.pick([0, 0.1, 0.4]);
    const mistakeChance = random.pick([0, 0.1, 0.4]);
    const botChance = random.pick([0.6, 0.9, 1]);
    const bots = probedRunner.engine.program.unlistable ? [] : [...this.game.model.bots.keys()];
    const bot = named ?? (random.hits(0.3) ? random.pick(bots) : undefined);
    const typed = (command: string): PlanStep => ({ command, rolls: NO_ROLLS });
    for (let made = 0; made < count && match.ending === null; made++) {
      if (commands.views.length > 0 && random.hits(viewChance))
        yield typed(commands.attempt(random.pick(commands.views), random));
      const chosen = bot && random.hits(botChance) && unlessFaulty(() => probedRunner.ask(match, bot));
      if (chosen) yield { ...typed(chosen), bot: named };
      else
        yield typed((!random.hits(mistakeChance) && commands.legalMove(weights, random)) || commands.anyAction(random));
    }
    for (const view of commands.views)
      if (random.hits(MOST_LAST_VIEWS / commands.views.length)) yield typed(commands.attempt(view, random));
    if (match.ending !== null && random.hits(0.3)) yield typed(commands.anyAction(random));
  }
}
