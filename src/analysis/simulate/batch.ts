/** Plays batches of games: on one game, or on two with the same seeds, keeping the differences game by game. */
import type { Game } from "../../engine/game.js";
import type { Plan } from "./plan.js";
import { Player } from "./player.js";
import type { Paired, Tallies } from "./tally.js";

/** Everything measured in the game just played, by the names of `Tallies.paired`. What is absent is 0. */
function observe(player: Player, countsBefore: Float64Array, shared: ReadonlySet<string>): Map<string, number> {
  const { machine, columns, metricNames, game, sound } = player;
  const { endings, outcomeNames } = game.rules;
  const seen = new Map([
    [`ending ${endings[machine.ending]?.name ?? "unfinished"}`, 1],
    ["length moves", machine.moves],
  ]);
  if (machine.winner !== null) seen.set(`winner ${machine.winner}`, 1);
  metricNames.forEach((name, i) => {
    if (shared.has(name)) seen.set(`metric ${name}`, columns[i + 1][sound - 1]);
  });
  outcomeNames.forEach((name, id) => {
    if (name && machine.counts[id] > countsBefore[id])
      seen.set(`outcome ${name}`, machine.counts[id] - countsBefore[id]);
  });
  return seen;
}

export class Batches {
  private readonly players: readonly Player[];
  /** The metrics that both games have. */
  private readonly shared: ReadonlySet<string>;
  private pairs = 0;
  private paired = new Map<string, Paired>();

  constructor(games: readonly Game[], plan: Plan) {
    const players = games.map((game) => new Player(game, plan));
    this.players = players;
    this.shared = new Set(players[0].metricNames.filter((name) => players[1]?.metricNames.includes(name)));
  }

  /** Plays the games from `first` up to, but not including, `end`. A batch may be played in several parts. */
  play(first: number, end: number): void {
    const [player, other] = this.players;
    for (let number = first; number < end; number++) {
      if (other === undefined) player.play(number);
      else this.playPair(number);
    }
  }

  /** Ends the batch. */
  take(): Tallies {
    const tallies = { sides: this.players.map((player) => player.take()), pairs: this.pairs, paired: this.paired };
    this.pairs = 0;
    this.paired = new Map();
    return tallies;
  }

  private playPair(number: number): void {
    const [without, withMod] = this.players.map((player) => {
      const before = player.machine.counts.slice();
      return player.play(number) ? observe(player, before, this.shared) : undefined;
    });
    if (!without || !withMod) return;
    this.pairs++;
    for (const name of withMod.keys()) if (!without.has(name)) without.set(name, 0);
    for (const [name, a] of without) {
      const b = withMod.get(name) ?? 0;
      const [sumA, sumB, squares] = this.paired.get(name) ?? [0, 0, 0];
      this.paired.set(name, [sumA + a, sumB + b, squares + (b - a) ** 2]);
    }
  }
}
