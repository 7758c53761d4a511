/**
 * Plays batches of games. Each game is played in every *condition*: on each variant, and then with each row banned. It
 * is played in all of them before the next game begins, so that a run that is stopped has the same games in each.
 */
import type { Definition } from "../../../engine/content/merge/definition.js";
import type { CompiledGame } from "../../../engine/play/compiled-game.js";
import type { Work } from "../../common/work.js";
import { gamesPerSeed, MOST_IN_BATCH, type Plan, planForVariant } from "../plan.js";
import { mergeTallies, type Tallies } from "../statistics/tally.js";
import { BanCounter } from "./ban-counter.js";
import { Comparison } from "./comparison.js";
import { GameCounter } from "./counter.js";

/** What a worker is sent as it starts. It compiles each variant's definition for itself. */
export interface BatchSetup {
  readonly definitions: readonly Definition[];
  readonly plan: Plan;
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
  /** The number of the game in play, the condition that it has reached, and the number after the batch's last game. */
  private number = 0;
  private condition = 0;
  private end = 0;
  /**
   * A counter cannot take a game back. If the run stops when a game has been played in only some conditions, all that
   * the counters hold must be thrown away. To lose little, a slow batch moves its finished games here now and then.
   */
  private checkpoint: Tallies | undefined;
  private pauses = 0;

  constructor(games: readonly CompiledGame[], plan: Plan) {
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
      MOST_IN_BATCH,
      Math.max(Math.min(50, Math.ceil(100 / this.conditions)), Math.ceil(games / 100)),
    );
    return Math.max(gamesPerSeed, size - (size % gamesPerSeed));
  }

  /** Begins a batch of the games from `first` up to, but not including, `end`. */
  start(first: number, end: number): void {
    this.number = first;
    this.condition = 0;
    this.end = end;
    this.pauses = 0;
    for (const { runner } of this.counters) runner.resetEffort();
    this.bans?.runner.resetEffort();
  }

  *play(): Work {
    while (!this.playOn()) yield;
  }

  /** Plays for a moment, however slow the game is, and tells whether the batch is done. */
  playOn(): boolean {
    const { counters, bans, conditions } = this;
    for (; this.number < this.end; this.number++) {
      while (this.condition < conditions) {
        const { number, condition } = this;
        if (
          !(condition < counters.length
            ? counters[condition].play(number)
            : bans?.play(number, condition - counters.length))
        ) {
          this.pauses++;
          return false;
        }
        if (++this.condition % CONDITIONS_BETWEEN_PAUSES === 0 && this.condition < conditions) return false;
      }
      this.condition = 0;
      if (conditions === 1) continue;
      for (const comparison of this.comparisons) comparison.count(this.number);
      if (this.pauses >= PAUSES_BETWEEN_CHECKPOINTS && this.number % this.gamesPerSeed === 0)
        this.checkpoint = this.take();
    }
    return true;
  }

  /** Returns the tallies since the last call, which cover the same games in every condition. */
  take(): Tallies {
    const { checkpoint } = this;
    if (this.condition > 0) this.emptyCounters();
    const latest = this.emptyCounters();
    this.checkpoint = undefined;
    this.pauses = 0;
    return checkpoint ? mergeTallies(checkpoint, latest) : latest;
  }

  private emptyCounters(): Tallies {
    return {
      variants: this.counters.map((counter) => counter.take()),
      comparisons: this.comparisons.map((comparison) => comparison.take()),
      bans: this.bans?.take() ?? [],
      banWarnings: this.bans?.runner.takeWarnings() ?? [],
    };
  }
}
