/** Plays a seed again with each row banned, or forced. One engine serves all rows, and only the score is kept. */
import { coveredArguments, namesRow } from "../../../engine/play/bots/ban.js";
import { RuleError } from "../../../engine/runtime/rule-error.js";
import { bannedRows } from "../bans.js";
import type { Plan } from "../plan.js";
import { ClusterCounter } from "../statistics/clusters.js";
import { type BanTally, shorter } from "../statistics/tally.js";
import type { GameCounter } from "./counter.js";
import { Runner } from "./runner.js";

const noGames = (): BanTally => ({
  pairs: 0,
  sum: 0,
  squares: 0,
  chosen: 0,
  chosenSquares: 0,
  products: 0,
  unfinished: 0,
  faults: 0,
  fault: undefined,
});

export class BanCounter {
  readonly runner: Runner;
  private readonly banned: readonly number[];
  /** For each action, these are the arguments that the ban covers. */
  private readonly covered: ReadonlyArray<readonly number[]>;
  /** How often the seat that the ban binds has named each row, in the game with no ban. */
  private readonly chosen: number[];
  /** There is one tally for each row. */
  private tallies: BanTally[];
  private readonly clusters: ReadonlyArray<ClusterCounter | undefined>;

  /** `unbanned` must play each seed first, as a ban's score is compared with its score. */
  constructor(
    private readonly unbanned: GameCounter,
    plan: Plan,
  ) {
    this.runner = new Runner(unbanned.game, plan);
    const { ban } = plan;
    this.banned = bannedRows(unbanned.game.model, ban).map(({ row }) => row);
    this.covered = this.runner.engine.legal.actions.map((action) => (ban ? coveredArguments(ban, action) : []));
    this.chosen = this.banned.map(() => 0);
    unbanned.runner.beforeMove.push(() => this.noteChoice());
    this.tallies = this.banned.map(noGames);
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
      if (!runner.play(number, undefined, this.banned[index])) return false;
      const { firstSeat } = runner.lineup;
      const difference = runner.engine.score(firstSeat) - unbanned.standings.scores[firstSeat];
      if (!unbanned.hasFaulted) {
        const chosen = runner.lineup.forcing?.count ?? this.chosen[index];
        tally.pairs++;
        if (!runner.engine.hasEnded) tally.unfinished++;
        tally.sum += difference;
        tally.squares += difference ** 2;
        tally.chosen += chosen;
        tally.chosenSquares += chosen ** 2;
        tally.products += chosen * difference;
        this.clusters[index]?.count(number, [["score", difference]]);
      }
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      tally.faults++;
      tally.fault = shorter(tally.fault, { game: number, commands: runner.commands, banned: this.banned[index] });
    }
    this.chosen[index] = 0;
    runner.close();
    return true;
  }

  take(): BanTally[] {
    const { tallies } = this;
    this.tallies = tallies.map(noGames);
    this.chosen.fill(0);
    this.runner.abandon();
    return tallies.map((tally, i) => ({ ...tally, clusters: this.clusters[i]?.take() }));
  }

  private noteChoice(): void {
    const { engine, lineup } = this.unbanned.runner;
    const covered = this.covered[engine.legal.action];
    if (engine.turn !== lineup.firstSeat || covered.length === 0) return;
    const { command, args } = engine.legal.selected();
    this.banned.forEach((row, index) => {
      if (covered.some((i) => namesRow(args[i], command.takes[i].type, row))) this.chosen[index]++;
    });
  }
}
