/** Plays random games on the original game, and records the coverage of each. */
import { hasChance } from "../../../engine/model/facts.js";
import { allNodes } from "../../../engine/model/walk.js";
import type { CompiledGame } from "../../../engine/play/compiled-game.js";
import type { MatchRunner } from "../../../engine/play/match-runner.js";
import { SeededChance } from "../../../engine/runtime/chance.js";
import { cellsOf, withConstantsInState } from "./cells.js";
import { CommandGenerator } from "./command-generator.js";
import { type Coverage, CoverageProbe } from "./coverage-probe.js";
import { NO_ROLLS, type Plan, type PlanStep, type Recording } from "./plan.js";
import { openingOf, PlanRunner, unlessFaulty } from "./plan-runner.js";
import type { RandomSource } from "./random-source.js";
import { BiasedChance, LoggedChance } from "./rolls.js";
import { Starts } from "./starts.js";

export interface FuzzCase extends Recording, Coverage {
  readonly endsAtOnce: boolean;
  readonly hasWarnings: boolean;
}

/**
 * The random settings for one game. This is swarm testing: games that each favour some actions reach more rules than
 * games that are all uniformly random.
 */
interface Style {
  /** How much each action is favoured. */
  readonly weights: readonly number[];
  /** These are the chances at each step of a view, of an action that may be illegal, and of `bot` choosing. */
  readonly views: number;
  readonly mistakes: number;
  readonly botShare: number;
  readonly bot?: string;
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

  /** The result is undefined if the plan cannot be played to its end. */
  coverageOf(plan: Plan): Coverage | undefined {
    const match = this.probedRunner.open(plan, this.probe);
    const isPlayable = plan.steps.every((step, i) => {
      this.probe.step = i + 1;
      return match && this.probedRunner.play(match, step) !== undefined;
    });
    return match && isPlayable ? this.probe.coverage : undefined;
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
    const biased = new LoggedChance(new BiasedChance(new SeededChance(random), this.interestingNumbers), hooks.seeded);
    const biasesOpening = isBiased && plan.steps.length === 0 && plan.rolls.length === 0;
    const match = probedRunner.open(plan, probe, biasesOpening ? biased : undefined);
    if (!match) return undefined;
    const rolls = biasesOpening ? biased.take() : plan.rolls;
    const endsAtOnce = match.ending !== null;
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
    const hasWarnings = probedRunner.engine.warnings.length > 0;
    return { plan: { ...plan, rolls, steps }, replies, endsAtOnce, hasWarnings, ...probe.coverage };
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

  private *stepsFor(match: MatchRunner, count: number, random: RandomSource, named?: string): Generator<PlanStep> {
    const { commands } = this;
    const style = this.style(random);
    const typed = (command: string): PlanStep => ({ command, rolls: NO_ROLLS });
    for (let made = 0; made < count && match.ending === null; made++) {
      if (commands.views.length > 0 && random.hits(style.views))
        yield typed(commands.attempt(random.pick(commands.views), random));
      const bot = named ?? style.bot;
      const chosen =
        bot && random.hits(style.botShare) ? unlessFaulty(() => this.probedRunner.ask(match, bot)) : undefined;
      if (chosen) yield { ...typed(chosen), bot: named };
      else
        yield typed(
          (!random.hits(style.mistakes) && commands.legalMove(style.weights, random)) || commands.anyAction(random),
        );
    }
    for (const view of commands.views)
      if (random.hits(MOST_LAST_VIEWS / commands.views.length)) yield typed(commands.attempt(view, random));
    if (match.ending !== null && random.hits(0.3)) yield typed(commands.anyAction(random));
  }

  private style(random: RandomSource): Style {
    const { actions, program } = this.probedRunner.engine;
    const bots = program.unlistable ? [] : [...this.game.model.bots.keys()];
    return {
      weights: actions.map(() => random.pick([1, 4, 4, 20])),
      views: random.pick([0, 0.1, 0.4]),
      mistakes: random.pick([0, 0.1, 0.4]),
      bot: random.hits(0.3) ? random.pick(bots) : undefined,
      botShare: random.pick([0.6, 0.9, 1]),
    };
  }
}
