/** Plays one game after another on one machine, with no text, and counts. This is the hot loop. */
import { Bot, botSeed } from "../../engine/bot.js";
import type { Game } from "../../engine/game.js";
import { Machine, NO_ENDING } from "../../engine/machine.js";
import { type Code, QUIET, read } from "../../formula/code.js";
import { Dice } from "../../formula/dice.js";
import { Failure } from "../../formula/frame.js";
import { NUMBER } from "../../formula/types.js";
import { choicesIn, metricsOf, type Plan, seedOf } from "./plan.js";
import { summarise } from "./summary.js";
import type { Count, Tally } from "./tally.js";

/** The most games in one batch. */
export const BATCH = 10_000;

export class Player {
  readonly machine: Machine;
  readonly metricNames: readonly string[];
  /** The number of moves, then each metric, by game of this batch. */
  readonly columns: readonly Float64Array[];
  /** Games of this batch that did not fault. */
  sound = 0;
  private readonly bot: Bot;
  private readonly botDice = new Dice("");
  private readonly metrics: readonly Code[];
  private readonly isWhole: readonly boolean[];
  private readonly choices: ReturnType<typeof choicesIn>;
  /** This game's moves: each one's id, then its outcome. */
  private readonly made: number[] = [];
  private commands = 0;
  /** For each choice, the last game that made it. */
  private readonly lastMade: Float64Array;
  private faults = 0;
  private fault: Tally["fault"];
  private readonly endings: Float64Array;
  private readonly firstOfEnding: Float64Array;
  private winners = new Map<string, number>();
  private readonly choiceOutcomes: Float64Array;
  private readonly choiceGames: Float64Array;

  constructor(
    readonly game: Game,
    private readonly plan: Plan,
  ) {
    const program = game.program(QUIET);
    const metrics = metricsOf(game, plan);
    this.metricNames = [...metrics.keys()];
    this.metrics = [...metrics.values()].map((term) => program.compiler.code(term));
    this.isWhole = [true, ...[...metrics.values()].map(({ type }) => type !== NUMBER)];
    this.columns = this.isWhole.map(() => new Float64Array(BATCH));
    this.bot = new Bot(program, plan.bot);
    this.choices = choicesIn(program.moves);
    this.machine = new Machine(program);
    this.endings = new Float64Array(program.endings.length + 1);
    this.firstOfEnding = this.endings.slice();
    this.lastMade = new Float64Array(this.choices.choices.length);
    this.choiceOutcomes = new Float64Array(this.choices.counts);
    this.choiceGames = new Float64Array(this.lastMade.length * (this.endings.length + 1));
  }

  /** Plays the game of this number, and tells whether it was free of faults. */
  play(number: number): boolean {
    const isSound = this.tryGame(number);
    if (isSound) this.count(number);
    else this.countFault(number);
    return isSound;
  }

  /** Gives the tally of the games since the last one. */
  take(): Tally {
    const { machine, endings, firstOfEnding, choiceOutcomes, choiceGames, faults, fault, winners, sound } = this;
    const tally = {
      games: sound + faults,
      faults,
      fault,
      endings: Array.from(endings, (games, i): Count => [games, firstOfEnding[i]]),
      winners,
      outcomes: machine.counts.slice(),
      series: this.columns.map((column, i) => summarise(column.subarray(0, sound), this.isWhole[i])),
      choiceOutcomes: choiceOutcomes.slice(),
      choiceGames: choiceGames.slice(),
    };
    for (const counts of [machine.counts, endings, firstOfEnding, choiceOutcomes, choiceGames]) counts.fill(0);
    this.winners = new Map();
    this.sound = 0;
    this.faults = 0;
    this.fault = undefined;
    return tally;
  }

  private tryGame(number: number): boolean {
    const { machine, bot, botDice, made, metrics, columns } = this;
    const seed = seedOf(this.plan, number);
    this.commands = 0;
    machine.reset(seed);
    try {
      machine.open();
      if (machine.ending === NO_ENDING) botDice.reseed(botSeed(seed));
      while (machine.ending === NO_ENDING && this.commands < this.plan.moves) {
        const move = bot.decide(machine, botDice);
        if (move === undefined) break;
        made[2 * this.commands] = move.id;
        made[2 * this.commands + 1] = machine.play(move);
        this.commands++;
      }
      columns[0][this.sound] = machine.moves;
      for (let i = 0; i < metrics.length; i++) {
        machine.begin();
        columns[i + 1][this.sound] = Number(read(machine, metrics[i]));
      }
      return true;
    } catch (error) {
      if (error instanceof Failure) return false;
      throw error;
    }
  }

  private count(number: number): void {
    const { machine, endings, made, lastMade, choiceOutcomes, choiceGames } = this;
    const { choices, ofMove } = this.choices;
    const ending = machine.ending === NO_ENDING ? endings.length - 1 : machine.ending;
    if (endings[ending]++ === 0) this.firstOfEnding[ending] = number;
    if (machine.winner !== null) this.winners.set(machine.winner, (this.winners.get(machine.winner) ?? 0) + 1);
    for (let i = 0; i < this.commands; i++) {
      for (const choice of ofMove[made[2 * i]]) {
        choiceOutcomes[choices[choice].firstCount + made[2 * i + 1]]++;
        if (lastMade[choice] === number) continue;
        lastMade[choice] = number;
        const row = choice * (endings.length + 1);
        choiceGames[row + ending]++;
        choiceGames[row + endings.length] += machine.moves;
      }
    }
    this.sound++;
  }

  /** The machine has counted the game's outcomes as they came. Playing it again shows how many to take back. */
  private countFault(number: number): void {
    const { counts } = this.machine;
    const once = counts.slice();
    this.tryGame(number);
    counts.set(counts.map((twice, i) => once[i] - (twice - once[i])));
    this.faults++;
    if (this.commands < (this.fault?.commands ?? Infinity)) this.fault = { game: number, commands: this.commands };
  }
}
