/** Measures the formulas of `--track` after each move. */
import type { Value } from "../../../engine/model/types.js";
import { askedMetrics } from "../../explore/metrics.js";
import { MOST_MOVES } from "../options.js";
import type { Runner } from "./runner.js";

/** By the number of the move, these are the games that came so far, the sum of their values, and that of the squares. */
export type TrackTally = Map<number, [games: number, sum: number, squares: number]>;

export class TrackCounter {
  private readonly formulas: ReadonlyArray<() => Value>;
  /** Each formula's values in the game in play. They are added to the tallies only if it ends with no fault. */
  private readonly values: readonly number[][];
  private tallies: TrackTally[];

  constructor(runner: Runner, texts: readonly string[]) {
    const { engine } = runner;
    const tracks = [...askedMetrics(engine.game, texts, "--track").values()];
    this.formulas = tracks.length > 0 ? engine.compile(tracks) : [];
    this.values = tracks.map(() => []);
    this.tallies = tracks.map(() => new Map());
    if (tracks.length > 0) runner.afterMove.push(() => this.measure(runner.commands));
  }

  count(): void {
    for (let i = 0; i < this.values.length; i++) {
      const tally = this.tallies[i];
      this.values[i].forEach((value, move) => {
        const [games, sum, squares] = tally.get(move) ?? [0, 0, 0];
        tally.set(move, [games + 1, sum + value, squares + value ** 2]);
      });
    }
  }

  take(): TrackTally[] {
    const { tallies } = this;
    this.tallies = tallies.map(() => new Map());
    return tallies;
  }

  private measure(move: number): void {
    if (move > MOST_MOVES) return;
    this.formulas.forEach((formula, i) => {
      if (move === 0) this.values[i].length = 0;
      this.values[i].push(Number(formula()));
    });
  }
}
