/** Plays varied games on the game as it is, and notes what each one reaches. */
import { hasChance } from "../../../engine/model/facts.js";
import { allNodes } from "../../../engine/model/walk.js";
import type { CompiledGame } from "../../../engine/play/compiled-game.js";
import type { MatchRunner } from "../../../engine/play/match-runner.js";
import { SeededChance } from "../../../engine/runtime/chance.js";
import { cellsOf, withLooseConstants } from "./cells.js";
import { CommandGenerator } from "./command-generator.js";
import { CoverageProbe, type Sights } from "./coverage-probe.js";
import { NO_ROLLS, type Plan, type PlanStep, type Recording } from "./plan.js";
import { openingOf, PlanRunner, unlessFaulty } from "./plan-runner.js";
import type { RandomSource } from "./random-source.js";
import { NotedChance, TiltedChance } from "./rolls.js";
import { Starts } from "./starts.js";

export interface FuzzCase extends Recording, Sights {
  readonly endsAtOnce: boolean;
  readonly hasWarnings: boolean;
}

/** How one game is played. Games that each lean one way reach more than games that are all evenly random. */
interface Style {
  readonly weights: readonly number[];
  readonly views: number;
  readonly slips: number;
  readonly bot?: string;
  readonly botShare: number;
}

const MOST_LAST_VIEWS = 6;
/** A step that is made up and watched takes about as long as this many plain ones. */
const WATCHING_COST = 2;
/** A walk cannot be stopped halfway, so where each move is slow it makes up no more after this much work, in steps. */
const MOST_WORK = 100_000;

/** 0, and the whole numbers at and beside those that the rules name. */
function landmarksOf({ model }: CompiledGame): number[] {
  const named = allNodes(model).flatMap((node) =>
    node.is === "literal" && node.type.is === "int" ? [Number(node.value)] : [],
  );
  return [...new Set([0, ...named].flatMap((number) => [number - 1, number, number + 1]))];
}

export class CaseGenerator {
  /** For plans that need no watching. */
  readonly stage: PlanRunner;
  readonly watcher: CoverageProbe;
  readonly starts: Starts;
  readonly hasChance: boolean;
  private readonly watched: PlanRunner;
  private readonly typist: CommandGenerator;
  private readonly landmarks: readonly number[];

  constructor(readonly game: CompiledGame) {
    const loose = withLooseConstants(game);
    this.landmarks = landmarksOf(game);
    this.hasChance = hasChance(game.model);
    this.watcher = new CoverageProbe(loose);
    this.stage = new PlanRunner(loose);
    this.watched = new PlanRunner(loose, this.watcher.program);
    this.typist = new CommandGenerator(this.watched.engine, this.landmarks);
    this.starts = new Starts(cellsOf(game, loose), loose.layout.start, this.landmarks);
  }

  get work(): number {
    return this.stage.work + WATCHING_COST * this.watched.work;
  }

  /** What a plan reaches, if it can be played to its end. */
  watch(plan: Plan): Sights | undefined {
    const match = this.watched.open(plan, this.watcher);
    const isSound = plan.steps.every((step, i) => {
      this.watcher.step = i + 1;
      return match && this.watched.play(match, step) !== undefined;
    });
    return match && isSound ? this.watcher.sights : undefined;
  }

  /**
   * Plays as much of a plan as can be played, then up to `more` steps of its own, and then looks at the views.
   * With `bot`, most of its own steps are left to that bot.
   */
  walk(plan: Plan, more: number, dice: RandomSource, bot?: string): FuzzCase | undefined {
    const { watched, watcher } = this;
    const { state, hooks } = watched.engine;
    const mostWork = watched.work + MOST_WORK;
    const isTilted = this.hasChance && dice.hits(0.5);
    const tilted = new NotedChance(new TiltedChance(new SeededChance(dice), this.landmarks), hooks.seeded);
    const tiltsOpening = isTilted && plan.steps.length === 0 && plan.rolls.length === 0;
    const match = watched.open(plan, watcher, tiltsOpening ? tilted : undefined);
    if (!match) return undefined;
    const rolls = tiltsOpening ? tilted.take() : plan.rolls;
    const endsAtOnce = match.ending !== null;
    const [steps, replies]: [PlanStep[], string[]] = [[], [openingOf(match)]];
    const take = (step: PlanStep, isNew: boolean): boolean => {
      watcher.step = steps.length + 1;
      hooks.probe = watcher;
      hooks.chance = isNew && isTilted ? tilted : match.chance;
      const reply = watched.play(match, step);
      // Making up the next command is no part of the game.
      hooks.probe = undefined;
      if (reply === undefined) return false;
      steps.push(isNew && isTilted ? { ...step, rolls: tilted.take() } : step);
      replies.push(reply);
      for (const [field, rows] of this.starts.changedRows(state).entries()) watcher.progress(field, rows);
      if (plan.start.size === 0) this.starts.learn(state);
      return true;
    };
    hooks.probe = undefined;
    if (plan.start.size === 0) this.starts.learn(state);
    if (plan.steps.every((step) => take(step, false)))
      for (const step of this.stepsFor(match, more, dice, bot)) if (!take(step, true) || watched.work > mostWork) break;
    const hasWarnings = watched.engine.warnings.length > 0;
    return { plan: { ...plan, rolls, steps }, replies, endsAtOnce, hasWarnings, ...watcher.sights };
  }

  /** The same game with its draws written as rolls, so that steps can be taken out and the rest go as before. */
  withRolls(plan: Plan): Plan | undefined {
    const { stage } = this;
    const { hooks } = stage.engine;
    const noted = new NotedChance(hooks.seeded, hooks.seeded);
    const match = stage.open(plan, undefined, plan.rolls.length === 0 ? noted : undefined);
    if (!match) return undefined;
    const rolls = [...plan.rolls, ...noted.take()];
    const steps: PlanStep[] = [];
    for (const step of plan.steps) {
      hooks.chance = step.rolls.length === 0 ? noted : match.chance;
      if (stage.play(match, step) === undefined) return undefined;
      steps.push({ ...step, rolls: [...step.rolls, ...noted.take()] });
    }
    return { ...plan, rolls, steps };
  }

  /** The plan from after so many steps, with a start in place of those. */
  resumed(plan: Plan, skipped: number): Plan | undefined {
    if (skipped === 0) return plan;
    if (!this.stage.record({ ...plan, steps: plan.steps.slice(0, skipped) })) return undefined;
    const start = this.starts.resumed(plan.start, this.stage.engine.state);
    return { ...plan, start, steps: plan.steps.slice(skipped) };
  }

  private *stepsFor(match: MatchRunner, count: number, dice: RandomSource, named?: string): Generator<PlanStep> {
    const { typist } = this;
    const style = this.style(dice);
    const typed = (command: string): PlanStep => ({ command, rolls: NO_ROLLS });
    for (let made = 0; made < count && match.ending === null; made++) {
      if (typist.views.length > 0 && dice.hits(style.views)) yield typed(typist.attempt(dice.pick(typist.views), dice));
      const bot = named ?? style.bot;
      const chosen = bot && dice.hits(style.botShare) ? unlessFaulty(() => this.watched.ask(match, bot)) : undefined;
      if (chosen) yield { ...typed(chosen), bot: named };
      else yield typed((!dice.hits(style.slips) && typist.legalMove(style.weights, dice)) || typist.anyAction(dice));
    }
    for (const view of typist.views)
      if (dice.hits(MOST_LAST_VIEWS / typist.views.length)) yield typed(typist.attempt(view, dice));
    if (match.ending !== null && dice.hits(0.3)) yield typed(typist.anyAction(dice));
  }

  private style(dice: RandomSource): Style {
    const { actions, program } = this.watched.engine;
    const bots = program.unlistable ? [] : [...this.game.model.bots.keys()];
    return {
      weights: actions.map(() => dice.pick([1, 4, 4, 20])),
      views: dice.pick([0, 0.1, 0.4]),
      slips: dice.pick([0, 0.1, 0.4]),
      bot: dice.hits(0.3) ? dice.pick(bots) : undefined,
      botShare: dice.pick([0.6, 0.9, 1]),
    };
  }
}
