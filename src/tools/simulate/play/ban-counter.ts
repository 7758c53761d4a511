/** Plays a seed again with each row of a table banned. One engine serves all rows, and only the score is kept. */
import { RuleError } from "../../../engine/runtime/rule-error.js";
import { bannedTable, type Plan } from "../plan.js";
import { ClusterCounter } from "../statistics/clusters.js";
import { type BanTally, shorter } from "../statistics/tally.js";
import type { GameCounter } from "./counter.js";
import { Runner } from "./runner.js";

const noGames = (): BanTally => ({ pairs: 0, sum: 0, squares: 0, unfinished: 0, faults: 0, fault: undefined });

export class BanCounter {
  readonly runner: Runner;
  /** There is one tally for each row of the table. */
  private tallies: BanTally[];
  private readonly clusters: ReadonlyArray<ClusterCounter | undefined>;

  /** `unbanned` must play each seed first, as a ban's score is compared with its score. */
  constructor(
    private readonly unbanned: GameCounter,
    plan: Plan,
  ) {
    this.runner = new Runner(unbanned.game, plan);
    this.tallies = bannedTable(unbanned.game, plan)?.keys.slice(1).map(noGames) ?? [];
    this.clusters = this.tallies.map(() => ClusterCounter.for(plan));
  }

  get rows(): number {
    return this.tallies.length;
  }

  /** Works like `GameCounter.play`, with the row of this index banned. */
  play(number: number, index: number): boolean {
    const { runner, unbanned } = this;
    const tally = this.tallies[index];
    try {
      if (!runner.play(number, undefined, index + 1)) return false;
      const { firstSeat } = runner.lineup;
      const difference = runner.engine.score(firstSeat) - unbanned.standings.scores[firstSeat];
      if (!unbanned.hasFaulted) {
        tally.pairs++;
        if (!runner.engine.hasEnded) tally.unfinished++;
        tally.sum += difference;
        tally.squares += difference ** 2;
        this.clusters[index]?.count(number, [["score", difference]]);
      }
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      tally.faults++;
      tally.fault = shorter(tally.fault, { game: number, commands: runner.commands, banned: index + 1 });
    }
    runner.close();
    return true;
  }

  take(): BanTally[] {
    const { tallies } = this;
    this.tallies = tallies.map(noGames);
    this.runner.abandon();
    return tallies.map((tally, i) => ({ ...tally, clusters: this.clusters[i]?.take() }));
  }
}
