/** Counts what the option `fairness` asks for: split wins, ties for the top score, and the leader at half time. */
import type { Expression } from "../../../engine/model/expression.js";
import { listOf, type Value } from "../../../engine/model/types.js";
import type { Engine } from "../../../engine/play/engine.js";
import { unlessRuleFails } from "../../../engine/runtime/rule-error.js";
import { type FairnessTally, noFairness } from "../statistics/fairness.js";
import type { Runner } from "./runner.js";

const NOBODY = -1;

/** Turns a winner `best(L, F)` into `leaders(L, F)`, which lists all who tied. */
function leadersFor(winner: Expression | undefined): Expression | undefined {
  if (winner?.is === "call" && winner.args.length === 0) return leadersFor(winner.rule.body);
  if (winner?.is !== "best" || winner.keepsTies) return undefined;
  return { ...winner, type: listOf(winner.type), keepsTies: true };
}

export class FairnessCounter {
  private readonly engine: Engine;
  private tally: FairnessTally;
  /** For each ending whose winner is a `best`, this lists the seats that tied. */
  private readonly tiedAt: ReadonlyArray<(() => Value) | undefined>;
  /** The sole leader before each move of the game in play. */
  private readonly leaders: number[] = [];
  private starter = NOBODY;

  constructor(private readonly runner: Runner) {
    this.engine = runner.engine;
    const formulas = this.engine.game.model.endings.map(({ winner }) => leadersFor(winner));
    this.tiedAt = formulas.map((formula) => formula && this.engine.compile([formula])[0]);
    this.tally = noFairness(this.engine.game.seatCount);
    runner.beforeMove.push(() => this.noteMove());
  }

  /** Counts the game that was just played. */
  count(): void {
    const { tally, engine } = this;
    const { commands } = this.runner;
    if (commands > 0 && this.starter !== NOBODY) tally.starts[this.starter]++;
    const winners = this.winners();
    if (!winners) return;
    tally.games++;
    if (winners.length === 0) tally.draws++;
    for (const seat of winners) {
      tally.wins[seat] += 1 / winners.length;
      tally.squares[seat] += 1 / winners.length ** 2;
    }
    if (winners.length === 1 && engine.state.winner !== null) this.countTie(winners[0]);
    const leader = commands > 1 ? this.leaders[commands >> 1] : NOBODY;
    if (leader === NOBODY) return;
    tally.leads++;
    if (winners.includes(leader)) tally.leadsKept++;
  }

  take(): FairnessTally {
    const { tally } = this;
    this.tally = noFairness(tally.wins.length);
    return tally;
  }

  private noteMove(): void {
    const { engine } = this;
    const { commands } = this.runner;
    if (commands === 0) this.starter = engine.round?.isOpen ? NOBODY : engine.turn;
    this.tally.moves[engine.turn]++;
    const top = this.topScorers();
    this.leaders[commands] = top.length === 1 ? top[0] : NOBODY;
  }

  /** Where no ending names a winner, the top score wins. Otherwise a game that did not end has no result. */
  private winners(): readonly number[] | undefined {
    const { game, state, hasEnded } = this.engine;
    if (game.model.score && !game.model.endings.some(({ winner }) => winner)) return this.topScorers();
    return hasEnded ? state.winningSeats : undefined;
  }

  /** A score need not make sense in the middle of a game, so one that fails means that nobody leads. */
  private topScorers(): number[] {
    const { engine } = this;
    if (!engine.game.model.score) return [];
    const scores = unlessRuleFails(() => engine.game.seatNames.map((_, seat) => engine.score(seat))) ?? [];
    const top = Math.max(...scores);
    return [...scores.keys()].filter((seat) => scores[seat] === top);
  }

  private countTie(winner: number): void {
    const { tally, engine } = this;
    const seats = engine.game.model.seats?.values ?? [];
    const listTied = this.tiedAt[engine.state.ending];
    const listed = listTied && (unlessRuleFails(listTied) as Value[] | undefined);
    const tied = listed?.map((seat) => seats.indexOf(seat)) ?? this.topScorers();
    if (tied.length < 2 || !tied.includes(winner)) return;
    tally.ties++;
    if (winner === Math.min(...tied)) tally.tiesToFirst++;
    if (winner === Math.max(...tied)) tally.tiesToLast++;
  }
}
