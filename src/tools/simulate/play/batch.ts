/** Plays batches of games. Each seed is played on every side before the next, so that a stop leaves them all alike. */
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

/** Some tenths of a second of play. */
const PAUSES_BETWEEN_BANKING = 50;
/** Each side pauses by its own effort, which among many sides would be too seldom. */
const SIDES_BETWEEN_PAUSES = 8;

export class Batches {
  /** Whether a bot looks ahead. */
  readonly searches: boolean;
  private readonly counters: readonly GameCounter[];
  private readonly comparisons: readonly Comparison[];
  private readonly bans: BanCounter | undefined;
  /** How often each game is played: on each game, and then with each row banned. */
  private readonly sides: number;
  private readonly gamesPerSeed: number;
  /** The game in play, the side that is playing it, and the number past the batch's last. */
  private number = 0;
  private side = 0;
  private end = 0;
  /**
   * A counter cannot take a game back, so a stop when only some sides have played a game loses all that the counters
   * hold. To keep that little, a slow batch moves its games here now and then.
   */
  private banked: Tallies | undefined;
  private pauses = 0;

  constructor(games: readonly CompiledGame[], plan: Plan) {
    const counters = games.map((game, variant) => new GameCounter(game, planForVariant(plan, variant)));
    this.counters = counters;
    this.comparisons = counters.slice(1, 1 + plan.compared).map((other) => new Comparison(counters[0], other, plan));
    this.bans = plan.ban === undefined ? undefined : new BanCounter(counters[0], planForVariant(plan, 0));
    this.sides = counters.length + (this.bans?.rows ?? 0);
    this.gamesPerSeed = gamesPerSeed(plan);
    this.searches = counters.some(({ runner }) => runner.lineup.searches);
  }

  /** How many games make a batch, in whole seeds. Workers have no part in it, so that sums are rounded alike. */
  sizeFor(games: number): number {
    const { gamesPerSeed } = this;
    if (this.searches) return gamesPerSeed;
    const size = Math.min(MOST_IN_BATCH, Math.max(Math.min(50, Math.ceil(100 / this.sides)), Math.ceil(games / 100)));
    return Math.max(gamesPerSeed, size - (size % gamesPerSeed));
  }

  /** Begins a batch of the games from `first` up to, but not including, `end`. */
  start(first: number, end: number): void {
    this.number = first;
    this.side = 0;
    this.end = end;
    this.pauses = 0;
    for (const { runner } of this.counters) runner.rest();
    this.bans?.runner.rest();
  }

  *play(): Work {
    while (!this.playOn()) yield;
  }

  /** Plays for a moment, however slow the game is, and tells whether the batch is done. */
  playOn(): boolean {
    const { counters, bans, sides } = this;
    for (; this.number < this.end; this.number++) {
      while (this.side < sides) {
        const { number, side } = this;
        if (!(side < counters.length ? counters[side].play(number) : bans?.play(number, side - counters.length))) {
          this.pauses++;
          return false;
        }
        if (++this.side % SIDES_BETWEEN_PAUSES === 0 && this.side < sides) return false;
      }
      this.side = 0;
      if (sides === 1) continue;
      for (const comparison of this.comparisons) comparison.count(this.number);
      if (this.pauses >= PAUSES_BETWEEN_BANKING && this.number % this.gamesPerSeed === 0) this.banked = this.take();
    }
    return true;
  }

  /** Gives the games so far, which are the same ones on every side. */
  take(): Tallies {
    const { banked } = this;
    if (this.side > 0) this.emptyCounters();
    const latest = this.emptyCounters();
    this.banked = undefined;
    this.pauses = 0;
    return banked ? mergeTallies(banked, latest) : latest;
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
