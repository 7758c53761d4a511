/**
 * How each *player* did in the game that was just played. The players are the seats, and then the bots in the order of
 * `botNamesOf`. A game with no `turn` has one seat.
 */
import { INT } from "../../../engine/model/types.js";
import type { Runner } from "./runner.js";

export class Standings {
  /** A bot with several seats has the mean of their scores. */
  readonly scores: Float64Array;
  /** This holds 1 for each player that won. A bot that sits in several winning seats has won one game. */
  readonly wins: Uint8Array;
  /** Whether each player's score is always a whole number. */
  readonly isWhole: readonly boolean[];
  private readonly seatCounts: readonly number[];

  constructor(private readonly runner: Runner) {
    const { seated, bots } = runner.lineup;
    const { score, seats } = runner.engine.game.model;
    this.seatCounts = [...seated.map(() => 1), ...bots.map((_, bot) => seated.filter((one) => one === bot).length)];
    this.isWhole = this.seatCounts.map((count) => count === 1 && (score ? score.value.type === INT : !seats));
    this.scores = new Float64Array(this.seatCounts.length);
    this.wins = new Uint8Array(this.seatCounts.length);
  }

  /** It throws a RuleError if the game's `score` fails. */
  measure(): void {
    const { scores, wins, seatCounts } = this;
    const { engine, lineup } = this.runner;
    const seats = lineup.seated.length;
    for (let i = 0; i < scores.length; i++) scores[i] = wins[i] = 0;
    for (let seat = 0; seat < seats; seat++) {
      scores[seat] = engine.score(seat);
      scores[seats + lineup.seated[seat]] += scores[seat];
    }
    for (let i = seats; i < scores.length; i++) scores[i] /= seatCounts[i];
    for (const seat of engine.state.winningSeats) wins[seat] = wins[seats + lineup.seated[seat]] = 1;
  }
}
