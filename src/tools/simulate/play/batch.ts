/**
 * Plays batches of games. Each game is played in every *condition*: on each variant, and then with each row banned. It
 * is played in all of them before the next game begins, so that a run that is stopped has the same games in each.
 */
import type { Definition } from "../../../engine/content/merge/definition.js";
import { CompiledGame } from "../../../engine/play/compiled-game.js";
import type { Work } from "../../common/work.js";
import { type Solution, solutions } from "../../exact/solution.js";
import { gameRow } from "../csv.js";
import { gamesPerSeed, MOST_IN_BATCH, type Plan, planForVariant } from "../plan.js";
import { merge, type Tallies } from "../statistics/tally.js";
import { BanCounter } from "./ban-counter.js";
import { Comparison } from "./comparison.js";
import { GameCounter } from "./counter.js";

/** What a worker is sent as it starts. It compiles each variant's definition for itself. */
export interface BatchSetup {
  readonly definitions: readonly Definition[];
  readonly plan: Plan;
  /** Each variant's solution, if the bot `best` plays. */
  readonly solutions: ReadonlyArray<Solution | undefined>;
}

/** The games from `first` up to, but not including, `end`. */
export type BatchRange = readonly [first: number, end: number];

/** This many pauses are some tenths of a second of play. */
const PAUSES_BETWEEN_CHECKPOINTS = 50;
/**
 * Each condition pauses by its own effort. With many conditions that is too seldom, so the batch adds pauses of its
 * own.
 */
const CONDITIONS_BETWEEN_PAUSES = 8;

export class Batches {
  /** Whether a bot looks ahead. */
  readonly searches: boolean;
  private readonly counters: readonly GameCounter[];
  private readonly comparisons: readonly Comparison[];
  private readonly bans: BanCounter | undefined;
  /** How many conditions each game is played in. */
  private readonly conditions: number;
  private readonly gamesPerSeed: number;
  /** The condition that the game in play has reached. */
  private condition = 0;
  /**
   * A counter cannot take a game back. If the run stops when a game has been played in only some conditions, all that
   * the counters hold must be thrown away. To lose little, a slow batch moves its finished games here now and then.
   */
  private checkpoint: Tallies | undefined;
  private rows = "";

  constructor(
    games: readonly CompiledGame[],
    private readonly plan: Plan,
  ) {
    const counters = games.map((game, variant) => new GameCounter(game, planForVariant(plan, variant)));
    this.counters = counters;
    this.comparisons = counters.slice(1, 1 + plan.compared).map((other) => new Comparison(counters[0], other, plan));
    this.bans = plan.ban === undefined ? undefined : new BanCounter(counters[0], planForVariant(plan, 0));
    this.conditions = counters.length + (this.bans?.rows ?? 0);
    this.gamesPerSeed = gamesPerSeed(plan);
    this.searches = counters.some(({ runner }) => runner.lineup.searches);
  }

  /**
   * Returns how many games make a batch, in whole seeds. The size does not depend on the number of workers, so that
   * sums are rounded alike on every machine.
   */
  sizeFor(games: number): number {
    const { gamesPerSeed } = this;
    if (this.searches) return gamesPerSeed;
    const size = Math.min(
      this.plan.csv ? Math.ceil(MOST_IN_BATCH / this.counters.length) : MOST_IN_BATCH,
      Math.max(Math.min(50, Math.ceil(100 / this.conditions)), Math.ceil(games / 100)),
    );
    return Math.max(gamesPerSeed, size - (size % gamesPerSeed));
  }

  /** Plays a batch, and yields every moment, however slow the game is. */
  *play([first, end]: BatchRange): Work {
    const { counters, bans, conditions } = this;
    for (const { runner } of bans ? [...counters, bans] : counters) runner.resetEffort();
    let pauses = 0;
    for (let number = first; number < end; number++) {
      while (this.condition < conditions) {
        for (; !this.playOn(number); pauses++) yield;
        if (++this.condition % CONDITIONS_BETWEEN_PAUSES === 0 && this.condition < conditions) yield;
      }
      this.condition = 0;
      if (this.plan.csv) this.rows += counters.map((counter, i) => gameRow(this.plan, i, counter, number)).join("");
      if (conditions === 1) continue;
      for (const comparison of this.comparisons) comparison.count(number);
      if (pauses < PAUSES_BETWEEN_CHECKPOINTS || number % this.gamesPerSeed !== 0) continue;
      this.checkpoint = this.take();
      pauses = 0;
    }
  }

  /** Returns the tallies since the last call, which cover the same games in every condition. */
  take(): Tallies {
    const { checkpoint } = this;
    if (this.condition > 0) this.emptyCounters();
    const latest = this.emptyCounters();
    this.checkpoint = undefined;
    this.condition = 0;
    return checkpoint ? merge(checkpoint, latest) : latest;
  }

  /** Plays a game in the present condition for a moment, and tells whether it is over. */
  private playOn(number: number): boolean | undefined {
    const { counters, bans, condition } = this;
    if (condition < counters.length) return counters[condition].play(number);
    return bans?.play(number, condition - counters.length);
  }

  private emptyCounters(): Tallies {
    const { rows } = this;
    this.rows = "";
    return {
      rows,
      variants: this.counters.map((counter) => counter.take()),
      comparisons: this.comparisons.map((comparison) => comparison.take()),
      bans: this.bans?.take() ?? [],
      warnings: this.bans?.runner.takeWarnings() ?? [],
    };
  }
}

/** Compiles a worker's games, and gives them the solutions that it was sent. */
export function batchesOf(setup: BatchSetup): Batches {
  const games = setup.definitions.map((definition) => new CompiledGame(definition));
  for (const [i, solution] of setup.solutions.entries()) if (solution) solutions.set(games[i], solution);
  return new Batches(games, setup.plan);
}
