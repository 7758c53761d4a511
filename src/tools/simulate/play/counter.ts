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
import { type Counts, shorter, type Tally } from "../statistics/tally.js";
import { ChoiceCounter, zeros } from "./choices.js";
import { FairnessCounter } from "./fairness-counter.js";
import { OfferCounter } from "./offers.js";
import { Runner } from "./runner.js";
import { Standings } from "./standings.js";
import { TrackCounter } from "./tracks.js";

export class GameCounter {
  readonly runner: Runner;
  private readonly engine: Engine;
  readonly standings: Standings;
  private readonly metricNames: readonly string[];
  /** There is a column for each of `Tally.series`, with a row for each game of the batch that did not fault. */
  private readonly columns: readonly Float64Array[];
  /** Whether the game that was played last faulted. */
  hasFaulted = false;
  private readonly metrics: ReadonlyArray<() => Value>;
  private readonly isWhole: readonly boolean[];
  private readonly choices: ChoiceCounter;
  private readonly offers: OfferCounter;
  private readonly tracks: TrackCounter;
  private readonly clusters: ClusterCounter | undefined;
  private readonly fairness: FairnessCounter | undefined;
  private counts: Counts;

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
    this.isWhole = [true, ...this.standings.isWhole, ...[...metrics.values()].map(({ type }) => type !== NUMBER)];
    this.columns = this.isWhole.map(() => new Float64Array(MOST_IN_BATCH));
    this.choices = new ChoiceCounter(this.engine);
    this.offers = new OfferCounter(this.runner, plan.moves);
    this.tracks = new TrackCounter(this.runner, plan.tracks);
    this.clusters = ClusterCounter.for(plan);
    this.fairness = plan.fairness && game.model.seats ? new FairnessCounter(this.runner) : undefined;
    this.counts = this.noGames();
  }

  /**
   * Plays the game of this number for a moment, and returns true once it is over and counted. Call it again until then.
   */
  play(number: number): boolean {
    const { runner, counts } = this;
    if (runner.commands < 0) this.offers.begin(number);
    try {
      if (!runner.play(number, this.choices)) return false;
      this.measure();
      this.count(number);
      this.hasFaulted = false;
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      this.choices.discard();
      this.hasFaulted = true;
      counts.games++;
      counts.faults++;
      counts.fault = shorter(counts.fault, { game: number, commands: runner.commands });
    }
    this.offers.end(!this.hasFaulted);
    runner.close();
    return true;
  }

  /** Returns the figures of the game just played, by the keys of `ComparisonTally.paired`. One that is absent is 0. */
  figures(): Map<string, number> {
    const { engine, columns, metricNames, game, counts, standings, runner } = this;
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
        figures.set(`bot ${name}`, standings.scores[game.seatCount + bot]);
        if (standings.wins[game.seatCount + bot]) figures.set(`wins ${name}`, 1);
      }
    }
    const [first, row] = [1 + standings.scores.length, counts.games - counts.faults - 1];
    for (const [i, name] of metricNames.entries()) figures.set(`metric ${name}`, columns[first + i][row]);
    outcomeNames.forEach((name, id) => {
      if (name && state.outcomes[id] > 0) figures.set(`outcome ${name}`, state.outcomes[id]);
    });
    return figures;
  }

  /** Returns the tally of the games since the last call. A game that is not over is left out. */
  take(): Tally {
    const { counts, runner } = this;
    const measured = counts.games - counts.faults;
    const botMoves = [...runner.moves];
    this.counts = this.noGames();
    runner.moves.fill(0);
    runner.abandon();
    return {
      ...counts,
      botMoves,
      warnings: runner.takeWarnings(),
      series: this.columns.map((column, i) => summarise(column.subarray(0, measured), this.isWhole[i])),
      choices: this.choices.take(),
      offers: this.offers.take(),
      tracks: this.tracks.take(),
      clusters: this.clusters?.take(),
      fairness: this.fairness?.take(),
    };
  }

  private noGames(): Counts {
    const endings = this.game.model.endings.length + 1;
    return {
      games: 0,
      faults: 0,
      fault: undefined,
      endings: zeros(endings),
      samples: zeros(endings),
      winners: new Map(),
      draws: 0,
      wins: zeros(this.standings.wins.length),
      stalls: zeros(this.runner.moves.length),
      outcomes: zeros(this.engine.state.outcomes.length),
    };
  }

  private measure(): void {
    const { columns, metrics, standings, counts } = this;
    const { scores } = standings;
    const row = counts.games - counts.faults;
    columns[0][row] = this.engine.state.moves;
    for (let i = 0; i < metrics.length; i++) columns[1 + scores.length + i][row] = Number(metrics[i]());
    standings.measure();
    for (let i = 0; i < scores.length; i++) columns[1 + i][row] = scores[i];
  }

  private count(number: number): void {
    const { endings, samples, winners, wins, stalls, outcomes } = this.counts;
    const { state } = this.engine;
    const ending = state.ending === NO_ENDING ? endings.length - 1 : state.ending;
    if (endings[ending]++ === 0) samples[ending] = number;
    if (state.winner !== null) winners.set(state.winner, (winners.get(state.winner) ?? 0) + 1);
    else if (state.ending !== NO_ENDING) this.counts.draws++;
    if (this.runner.stalled >= 0) stalls[this.runner.stalled]++;
    for (let i = 0; i < wins.length; i++) wins[i] += this.standings.wins[i];
    for (let i = 0; i < outcomes.length; i++) outcomes[i] += state.outcomes[i];
    this.choices.count(ending, state.moves, this.standings.wins);
    this.tracks.count();
    this.fairness?.count();
    this.counts.games++;
    this.clusters?.count(number, this.figures());
  }
}
