/** Plays one game after another on one engine, with no text, and counts. This is the hot loop. */
import { compileFormulas } from "../../compile/program.js";
import { hasChance } from "../../model/facts.js";
import { NUMBER, type Value } from "../../model/types.js";
import { type Bot, botSeed } from "../../play/bot.js";
import { botFor } from "../../play/bot-names.js";
import { Engine } from "../../play/engine.js";
import type { Game } from "../../play/game.js";
import { warningOf } from "../../problems/problems.js";
import { SeededChance } from "../../runtime/chance.js";
import { NO_ENDING } from "../../runtime/machine.js";
import { Random } from "../../runtime/random.js";
import { RuleError } from "../../runtime/rule-error.js";
import { type Choices, choicesIn } from "./choices.js";
import { metricsOf, type Plan, seedOf } from "./plan.js";
import { summarise } from "./summary.js";
import type { Count, Tally } from "./tally.js";

/** The most games in one batch. */
export const BATCH = 10_000;

/** About a hundredth of a second of play, after which a game pauses, so that it can be stopped. */
const EFFORT = 200_000;

export class GameCounter {
  readonly engine: Engine;
  readonly metricNames: readonly string[];
  /** The number of moves, then each metric, by game of this batch. */
  readonly columns: readonly Float64Array[];
  /** Games of this batch that did not fault. */
  sound = 0;
  /** Whether the game that was played last faulted. */
  hasFaulted = false;
  private readonly bot: Bot;
  private readonly botRandom = new Random();
  private readonly botChance = new SeededChance(this.botRandom);
  private readonly draws: boolean;
  private readonly metrics: ReadonlyArray<() => Value>;
  private readonly isWhole: readonly boolean[];
  private readonly choices: Choices;

  /** The game in play, and its commands so far. It has not opened while that is -1. */
  private number = 0;
  private commands = -1;
  /** Its choices, which count only once it has ended with no fault: each one made, and how those moves turned out. */
  private readonly made: Int32Array;
  private madeCount = 0;
  private readonly lastMadeIn: Float64Array;
  private readonly madeOutcomes: Float64Array;

  private faults = 0;
  private fault: Tally["fault"];
  private winners = new Map<string, number>();
  private readonly endings: Float64Array;
  private readonly firstOfEnding: Float64Array;
  private readonly outcomes: Float64Array;
  private readonly choiceOutcomes: Float64Array;
  private readonly choiceGames: Float64Array;

  constructor(
    readonly game: Game,
    private readonly plan: Plan,
  ) {
    const metrics = metricsOf(game, plan);
    this.engine = new Engine(game, "quiet");
    this.bot = botFor(this.engine, plan.bot);
    this.draws = hasChance(game.model);
    this.metricNames = [...metrics.keys()];
    this.metrics = compileFormulas([...metrics.values()], game.layout, "quiet")(this.engine.machine);
    this.isWhole = [true, ...[...metrics.values()].map(({ type }) => type !== NUMBER)];
    this.columns = this.isWhole.map(() => new Float64Array(BATCH));
    this.choices = choicesIn(this.engine.actions);
    this.made = new Int32Array(this.choices.all.length);
    this.lastMadeIn = new Float64Array(this.made.length);
    this.madeOutcomes = new Float64Array(this.choices.counts);
    this.endings = new Float64Array(game.model.endings.length + 1);
    this.firstOfEnding = this.endings.slice();
    this.outcomes = this.engine.machine.outcomes.slice();
    this.choiceOutcomes = this.madeOutcomes.slice();
    this.choiceGames = new Float64Array(this.made.length * (this.endings.length + 1));
  }

  /** Plays the game of this number, and tells whether it is over and counted. If not, ask again to go on with it. */
  play(number: number): boolean {
    const { machine } = this.engine;
    if (machine.effort > EFFORT) {
      machine.effort = 0;
      return false;
    }
    try {
      if (this.commands < 0) this.open(number);
      if (!this.playOn()) return false;
      this.measure();
      this.count();
      this.hasFaulted = false;
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      this.countFault();
    }
    this.commands = -1;
    return true;
  }

  /** Gives the tally of the games since the last one. A game that is not over is left out. */
  take(): Tally {
    const { endings, firstOfEnding, outcomes, choiceOutcomes, choiceGames, faults, fault, winners, sound } = this;
    const tally = {
      games: sound + faults,
      faults,
      fault,
      warnings: [...this.engine.machine.warnings.values()].map(warningOf),
      endings: Array.from(endings, (games, i): Count => [games, firstOfEnding[i]]),
      winners,
      outcomes: outcomes.slice(),
      series: this.columns.map((column, i) => summarise(column.subarray(0, sound), this.isWhole[i])),
      choiceOutcomes: choiceOutcomes.slice(),
      choiceGames: choiceGames.slice(),
    };
    for (const counts of [endings, firstOfEnding, outcomes, choiceOutcomes, choiceGames, this.madeOutcomes])
      counts.fill(0);
    this.engine.machine.warnings.clear();
    this.winners = new Map();
    this.sound = 0;
    this.faults = 0;
    this.fault = undefined;
    this.commands = -1;
    return tally;
  }

  private open(number: number): void {
    const { engine } = this;
    const { outcomes, random } = engine.machine;
    const seed = seedOf(this.plan, number);
    this.number = number;
    this.commands = 0;
    this.madeCount = 0;
    for (let i = 0; i < outcomes.length; i++) outcomes[i] = 0;
    if (this.draws) random.seed(seed);
    engine.open();
    if (!engine.hasEnded) this.botRandom.seed(botSeed(seed));
  }

  /** Tells whether the game is over. */
  private playOn(): boolean {
    const { engine, bot, botChance } = this;
    const { machine } = engine;
    const most = this.plan.moves;
    while (machine.ending === NO_ENDING && this.commands < most) {
      if (machine.effort > EFFORT) return false;
      if (bot.ponder && !bot.ponder(botChance, most - this.commands)) return false;
      if (!bot.decide(botChance)) break;
      this.noteChoices(engine.playSelected());
      this.commands++;
    }
    return true;
  }

  private noteChoices(outcome: number): void {
    const { engine, choices, lastMadeIn, number } = this;
    const own = choices.indexes[engine.action];
    const { args } = engine.functions.actions[engine.action];
    for (let i = 0; i < own.length; i++) {
      const choice = own[i].indexes[Number(args[engine.index * own.length + i]) - own[i].lowest];
      if (engine.actions[engine.action].takes[i].from || choice === undefined) continue;
      this.madeOutcomes[choices.all[choice].firstCount + outcome]++;
      if (lastMadeIn[choice] === number) continue;
      lastMadeIn[choice] = number;
      this.made[this.madeCount++] = choice;
    }
  }

  private measure(): void {
    const { columns, metrics, sound } = this;
    const { machine } = this.engine;
    columns[0][sound] = machine.moves;
    for (let i = 0; i < metrics.length; i++) {
      machine.begin();
      columns[i + 1][sound] = Number(metrics[i]());
    }
  }

  private count(): void {
    const { endings, outcomes, madeOutcomes, choiceOutcomes, choiceGames } = this;
    const { machine } = this.engine;
    const ending = machine.ending === NO_ENDING ? endings.length - 1 : machine.ending;
    if (endings[ending]++ === 0) this.firstOfEnding[ending] = this.number;
    if (machine.winner !== null) this.winners.set(machine.winner, (this.winners.get(machine.winner) ?? 0) + 1);
    for (let i = 0; i < outcomes.length; i++) outcomes[i] += machine.outcomes[i];
    for (let i = 0; i < this.madeCount; i++) {
      const choice = this.made[i];
      const { firstCount, action } = this.choices.all[choice];
      for (let j = firstCount; j < firstCount + action.outcomes.length; j++) {
        choiceOutcomes[j] += madeOutcomes[j];
        madeOutcomes[j] = 0;
      }
      const row = choice * (endings.length + 1);
      choiceGames[row + ending]++;
      choiceGames[row + endings.length] += machine.moves;
    }
    this.sound++;
  }

  private countFault(): void {
    const { number: game, commands } = this;
    this.madeOutcomes.fill(0);
    this.hasFaulted = true;
    this.faults++;
    if (commands < (this.fault?.commands ?? Infinity)) this.fault = { game, commands };
  }
}
