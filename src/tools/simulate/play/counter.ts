/** Plays one variant's games, and counts everything that the report says about them. */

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
import { StandingsCounter } from "./standings.js";

export class GameCounter {
  readonly runner: Runner;
  private readonly engine: Engine;
  readonly standings: StandingsCounter;
  private readonly metricNames: readonly string[];
  /**
   * There is a column for the number of moves, and then one for each metric. Each has a row for each game of the batch.
   */
  private readonly columns: readonly Float64Array[];
  /** How many games of this batch were measured. A game that faults is not. */
  private measured = 0;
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
    this.standings = new StandingsCounter(this.runner);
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

  /**
   * Plays the game of this number for a moment, and returns true once it is over and counted. Call it again until then.
   */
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

  /**
   * Returns every figure of the game just played, by the keys of `ComparisonTally.paired`. A figure that is absent is
   * 0.
   */
  figures(): Map<string, number> {
    const { engine, columns, metricNames, game, measured, standings, runner } = this;
    const { state } = engine;
    const { endings, outcomeNames, score } = game.model;
    const figures = new Map([
      [`ending ${endings[state.ending]?.name ?? UNFINISHED}`, 1],
      ["length moves", state.moves],
    ]);
    if (state.winner !== null) figures.set(`winner ${state.winner}`, 1);
    else if (game.model.seats && engine.hasEnded) figures.set("draws draws", 1);
    // A seat's figure counts the wins that it shares, too.
    if (game.model.seats) for (const seat of state.winningSeats) figures.set(`winner ${game.seatNames[seat]}`, 1);
    const scored = game.seatNames.length > 0 ? game.seatNames : score ? ["score"] : [];
    for (const [seat, name] of scored.entries()) figures.set(`score ${name}`, standings.scores[seat]);
    const { names } = runner.lineup;
    if (names.length > 1) {
      for (const [bot, name] of names.entries()) {
        figures.set(`bot ${name}`, standings.scoreOfBot(bot));
        if (standings.hasWon(bot)) figures.set(`wins ${name}`, 1);
      }
    }
    for (const [i, name] of metricNames.entries()) figures.set(`metric ${name}`, columns[i + 1][measured - 1]);
    outcomeNames.forEach((name, id) => {
      if (name && state.outcomes[id] > 0) figures.set(`outcome ${name}`, state.outcomes[id]);
    });
    return figures;
  }

  /** Returns the tally of the games since the last call. A game that is not over is left out. */
  take(): Tally {
    const { endings, firstOfEnding, outcomes, faults, fault, winners, measured } = this;
    const tally = {
      games: measured + faults,
      faults,
      fault,
      warnings: this.runner.takeWarnings(),
      endings: Array.from(endings, (games, i): Count => [games, firstOfEnding[i]]),
      winners,
      ...this.standings.take(measured),
      outcomes: outcomes.slice(),
      series: this.columns.map((column, i) => summarise(column.subarray(0, measured), this.isWhole[i])),
      choices: this.choices.take(),
      clusters: this.clusters?.take(),
    };
    for (const counts of [endings, firstOfEnding, outcomes]) counts.fill(0);
    this.winners = new Map();
    this.measured = 0;
    this.faults = 0;
    this.fault = undefined;
    this.runner.abandon();
    return tally;
  }

  private measure(): void {
    const { columns, metrics, measured } = this;
    const { state } = this.engine;
    columns[0][measured] = state.moves;
    for (let i = 0; i < metrics.length; i++) columns[i + 1][measured] = Number(metrics[i]());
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
    this.standings.count(this.measured++);
    this.clusters?.count(number, this.figures());
  }
}
