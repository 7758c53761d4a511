/** Counts how each seat and each bot does. */
import { INT } from "../../../engine/model/types.js";
import { NO_ENDING } from "../../../engine/runtime/machine.js";
import { MOST_IN_BATCH } from "../plan.js";
import { summarise } from "../statistics/summary.js";
import type { Tally } from "../statistics/tally.js";
import type { Runner } from "./runner.js";

export class StandingsCounter {
  /** Each seat's score in the game that was measured last. */
  readonly scores: Float64Array;
  /**
   * Each seat and each bot has a column of scores, with a row for each game. A bot with several seats has their mean.
   */
  private readonly seatColumns: readonly Float64Array[];
  private readonly botColumns: readonly Float64Array[];
  private readonly seatsOfBot: readonly number[];
  private readonly seatWins: Float64Array;
  private readonly botWins: Float64Array;
  private readonly stalls: Float64Array;
  private draws = 0;

  constructor(private readonly runner: Runner) {
    const { seated, bots } = runner.lineup;
    this.scores = new Float64Array(seated.length);
    this.seatColumns = seated.map(() => new Float64Array(MOST_IN_BATCH));
    this.botColumns = seated.length > 1 ? bots.map(() => new Float64Array(MOST_IN_BATCH)) : this.seatColumns;
    this.seatsOfBot = bots.map((_, bot) => seated.filter((one) => one === bot).length);
    this.seatWins = this.scores.slice();
    this.botWins = new Float64Array(bots.length);
    this.stalls = this.botWins.slice();
  }

  /** Works out each seat's score. It throws a RuleError if the game's `score` fails. */
  measure(): void {
    const { scores } = this;
    for (let seat = 0; seat < scores.length; seat++) scores[seat] = this.runner.engine.score(seat);
  }

  /** Counts the game that was just measured. `game` is its index in the batch. */
  count(game: number): void {
    const { scores, seatColumns, botColumns, runner } = this;
    const { winningSeats, winner, ending } = runner.engine.state;
    for (const seat of winningSeats) this.seatWins[seat]++;
    for (let bot = 0; bot < this.botWins.length; bot++) if (this.hasWon(bot)) this.botWins[bot]++;
    if (winner === null && ending !== NO_ENDING) this.draws++;
    if (runner.stalled >= 0) this.stalls[runner.stalled]++;
    for (let seat = 0; seat < scores.length; seat++) seatColumns[seat][game] = scores[seat];
    if (scores.length === 1) return;
    for (let bot = 0; bot < botColumns.length; bot++) botColumns[bot][game] = this.scoreOfBot(bot);
  }

  /** A bot that sits in several winning seats has won one game. */
  hasWon(bot: number): boolean {
    const { engine, lineup } = this.runner;
    return engine.state.winningSeats.some((seat) => lineup.seated[seat] === bot);
  }

  scoreOfBot(bot: number): number {
    const { seated } = this.runner.lineup;
    let sum = 0;
    for (let seat = 0; seat < seated.length; seat++) if (seated[seat] === bot) sum += this.scores[seat];
    return sum / this.seatsOfBot[bot];
  }

  take(games: number): Pick<Tally, "seats" | "bots" | "draws"> {
    const { seatWins, botWins, stalls, draws, runner } = this;
    const { score, seats: declared } = runner.engine.game.model;
    const isWhole = score ? score.value.type === INT : !declared;
    const seats = this.seatColumns.map((column, i) => ({
      wins: seatWins[i],
      score: summarise(column.subarray(0, games), isWhole),
    }));
    const bots = this.botColumns.map((column, i) => ({
      wins: botWins[i],
      score:
        seats.length === 1 ? seats[0].score : summarise(column.subarray(0, games), isWhole && this.seatsOfBot[i] === 1),
      moves: runner.moves[i],
      stalls: stalls[i],
    }));
    for (const counts of [seatWins, botWins, stalls, runner.moves]) counts.fill(0);
    this.draws = 0;
    return { seats, bots, draws };
  }
}
