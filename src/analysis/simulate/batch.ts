/** Plays batches of games: on one game, or on two with the same seeds, keeping the differences game by game. */
import type { Game } from "../../play/game.js";
import { GameCounter } from "./counter.js";
import type { Plan } from "./plan.js";
import type { Paired, Tallies } from "./tally.js";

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
  }

  /** Plays for a moment, however slow the game is, and tells whether the batch is done. */
  playOn(): boolean {
    const { counters } = this;
    for (; this.number < this.end; this.number++) {
      for (; this.side < counters.length; this.side++) if (!counters[this.side].play(this.number)) return false;
      this.side = 0;
      if (counters.length > 1) this.comparePair();
    }
    return true;
  }

  /** Ends the batch, done or not. */
  take(): Tallies {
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
