/** Counts all that the report tells of one variant's games. */

import { NUMBER, type Value } from "../../../engine/model/types.js";
import type { CompiledGame } from "../../../engine/play/compiled-game.js";
import type { Engine } from "../../../engine/play/engine.js";
import { NO_ENDING } from "../../../engine/runtime/machine.js";
import { RuleError } from "../../../engine/runtime/rule-error.js";
import { metricsOf } from "../../explore/metrics.js";
import { UNFINISHED } from "../../explore/results.js";
import { MOST_IN_BATCH, type Plan } from "../plan.js";
import { ClusterCounter } from "../statistics/clusters.js";
import { summarise } from "../statistics/summary.js";
import { type Count, type Faulted, shorter, type Tally } from "../statistics/tally.js";
import { ChoiceCounter } from "./choices.js";
import { Runner } from "./runner.js";
import { Standings } from "./standings.js";

export class GameCounter {
  readonly runner: Runner;
  private readonly engine: Engine;
  readonly standings: Standings;
  private readonly metricNames: readonly string[];
  /** The number of moves, then each metric, by game of this batch. */
  private readonly columns: readonly Float64Array[];
  /** Games of this batch that did not fault. */
  private sound = 0;
  /** Whether the game that was played last faulted. */
  hasFaulted = false;
  private readonly metrics: ReadonlyArray<() => Value>;
  private readonly isWhole: readonly boolean[];
  private readonly choices: ChoiceCounter;
  private readonly clusters: ClusterCounter | undefined;

  private faults = 0;
  private fault: Faulted | undefined;
  private winners = new Map<string, number>();
  private readonly endings: Float64Array;
  private readonly firstOfEnding: Float64Array;
  private readonly outcomes: Float64Array;

  constructor(
    readonly game: CompiledGame,
    plan: Plan,
  ) {
    const metrics = metricsOf(game, plan.metrics);
    this.runner = new Runner(game, plan);
    this.engine = this.runner.engine;
    this.standings = new Standings(this.runner);
    this.metricNames = [...metrics.keys()];
    this.metrics = this.engine.compile([...metrics.values()]);
    this.isWhole = [true, ...[...metrics.values()].map(({ type }) => type !== NUMBER)];
    this.columns = this.isWhole.map(() => new Float64Array(MOST_IN_BATCH));
    this.choices = new ChoiceCounter(this.engine);
    this.clusters = ClusterCounter.for(plan);
    this.endings = new Float64Array(game.model.endings.length + 1);
    this.firstOfEnding = this.endings.slice();
    this.outcomes = this.engine.state.outcomes.slice();
  }

  /** Plays the game of this number, and tells whether it is over and counted. If not, ask again to go on with it. */
  play(number: number): boolean {
    const { runner } = this;
    try {
      if (!runner.play(number, this.choices)) return false;
      this.measure();
      this.count(number);
      this.hasFaulted = false;
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      this.choices.discard();
      this.hasFaulted = true;
      this.faults++;
      this.fault = shorter(this.fault, { game: number, commands: runner.commands });
    }
    runner.close();
    return true;
  }

  /** Everything measured in the game just played, by the names of `ComparisonTally.paired`. What is absent is 0. */
  figures(): Map<string, number> {
    const { engine, columns, metricNames, game, sound, standings, runner } = this;
    const { state } = engine;
    const { endings, outcomeNames, score } = game.model;
    const seen = new Map([
      [`ending ${endings[state.ending]?.name ?? UNFINISHED}`, 1],
      ["length moves", state.moves],
    ]);
    if (state.winner !== null) seen.set(`winner ${state.winner}`, 1);
    else if (game.model.seats && engine.hasEnded) seen.set("draws draws", 1);
    // A seat's figure counts the wins that it shares, too.
    if (game.model.seats) for (const seat of state.winningSeats) seen.set(`winner ${game.seatNames[seat]}`, 1);
    const scored = game.seatNames.length > 0 ? game.seatNames : score ? ["score"] : [];
    for (const [seat, name] of scored.entries()) seen.set(`score ${name}`, standings.scores[seat]);
    const { names } = runner.lineup;
    if (names.length > 1) {
      for (const [bot, name] of names.entries()) {
        seen.set(`bot ${name}`, standings.scoreOfBot(bot));
        if (standings.hasWon(bot)) seen.set(`wins ${name}`, 1);
      }
    }
    for (const [i, name] of metricNames.entries()) seen.set(`metric ${name}`, columns[i + 1][sound - 1]);
    outcomeNames.forEach((name, id) => {
      if (name && state.outcomes[id] > 0) seen.set(`outcome ${name}`, state.outcomes[id]);
    });
    return seen;
  }

  /** Gives the tally of the games since the last one. A game that is not over is left out. */
  take(): Tally {
    const { endings, firstOfEnding, outcomes, faults, fault, winners, sound } = this;
    const tally = {
      games: sound + faults,
      faults,
      fault,
      warnings: this.runner.takeWarnings(),
      endings: Array.from(endings, (games, i): Count => [games, firstOfEnding[i]]),
      winners,
      ...this.standings.take(sound),
      outcomes: outcomes.slice(),
      series: this.columns.map((column, i) => summarise(column.subarray(0, sound), this.isWhole[i])),
      choices: this.choices.take(),
      clusters: this.clusters?.take(),
    };
    for (const counts of [endings, firstOfEnding, outcomes]) counts.fill(0);
    this.winners = new Map();
    this.sound = 0;
    this.faults = 0;
    this.fault = undefined;
    this.runner.abandon();
    return tally;
  }

  private measure(): void {
    const { columns, metrics, sound } = this;
    const { state } = this.engine;
    columns[0][sound] = state.moves;
    for (let i = 0; i < metrics.length; i++) columns[i + 1][sound] = Number(metrics[i]());
    this.standings.measure();
  }

  private count(number: number): void {
    const { endings, outcomes } = this;
    const { state } = this.engine;
    const ending = state.ending === NO_ENDING ? endings.length - 1 : state.ending;
    if (endings[ending]++ === 0) this.firstOfEnding[ending] = number;
    if (state.winner !== null) this.winners.set(state.winner, (this.winners.get(state.winner) ?? 0) + 1);
    for (let i = 0; i < outcomes.length; i++) outcomes[i] += state.outcomes[i];
    this.choices.count(ending, state.moves);
    this.standings.count(this.sound++);
    this.clusters?.count(number, this.figures());
  }
}
