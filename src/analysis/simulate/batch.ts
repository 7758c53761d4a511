/** Plays batches of games: on one game, or on two with the same seeds, keeping the differences game by game. */
import type { Game } from "../../play/game.js";
import { GameCounter } from "./counter.js";
import type { Plan } from "./plan.js";
import { mergeTallies, type Paired, type Tallies } from "./tally.js";

/** Everything measured in the game just played, by the names of `Tallies.paired`. What is absent is 0. */
function observe(counter: GameCounter, shared: ReadonlySet<string>): Map<string, number> {
  const { engine, columns, metricNames, game, sound } = counter;
  const { machine } = engine;
  const { endings, outcomeNames } = game.model;
  const seen = new Map([
    [`ending ${endings[machine.ending]?.name ?? "unfinished"}`, 1],
    ["length moves", machine.moves],
  ]);
  if (machine.winner !== null) seen.set(`winner ${machine.winner}`, 1);
  metricNames.forEach((name, i) => {
    if (shared.has(name)) seen.set(`metric ${name}`, columns[i + 1][sound - 1]);
  });
  outcomeNames.forEach((name, id) => {
    if (name && machine.outcomes[id] > 0) seen.set(`outcome ${name}`, machine.outcomes[id]);
  });
  return seen;
}

/** Some tenths of a second of play. */
const PAUSES_BETWEEN_BANKING = 50;

export class Batches {
  private readonly counters: readonly GameCounter[];
  /** The metrics that both games have. */
  private readonly shared: ReadonlySet<string>;
  private pairs = 0;
  private paired = new Map<string, Paired>();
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

  constructor(games: readonly Game[], plan: Plan) {
    const counters = games.map((game) => new GameCounter(game, plan));
    this.counters = counters;
    this.shared = new Set(counters[0].metricNames.filter((name) => counters[1]?.metricNames.includes(name)));
  }

  /** Begins a batch of the games from `first` up to, but not including, `end`. */
  start(first: number, end: number): void {
    this.number = first;
    this.side = 0;
    this.end = end;
    this.pauses = 0;
    // Where sums are cut must not depend on what this thread played before.
    for (const { engine } of this.counters) {
      engine.machine.begin();
      engine.machine.effort = 0;
    }
  }

  /** Plays for a moment, however slow the game is, and tells whether the batch is done. */
  playOn(): boolean {
    const { counters } = this;
    for (; this.number < this.end; this.number++) {
      for (; this.side < counters.length; this.side++) {
        if (counters[this.side].play(this.number)) continue;
        this.pauses++;
        return false;
      }
      this.side = 0;
      if (counters.length === 1) continue;
      this.comparePair();
      if (this.pauses >= PAUSES_BETWEEN_BANKING) this.banked = this.take();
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
    const tallies = { sides: this.counters.map((counter) => counter.take()), pairs: this.pairs, paired: this.paired };
    this.pairs = 0;
    this.paired = new Map();
    return tallies;
  }

  private comparePair(): void {
    if (this.counters.some(({ hasFaulted }) => hasFaulted)) return;
    const [without, withMod] = this.counters.map((counter) => observe(counter, this.shared));
    this.pairs++;
    for (const name of withMod.keys()) if (!without.has(name)) without.set(name, 0);
    for (const [name, a] of without) {
      const b = withMod.get(name) ?? 0;
      const [sumA, sumB, squares] = this.paired.get(name) ?? [0, 0, 0];
      this.paired.set(name, [sumA + a, sumB + b, squares + (b - a) ** 2]);
    }
  }
}
