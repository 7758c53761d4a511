/** Computes the report's figures from the probability that the game stops in each state. */
import type { Expression } from "../../engine/model/expression.js";
import { RuleError } from "../../engine/runtime/rule-error.js";
import type { Work } from "../common/work.js";
import { endingNames, rankedWinners } from "../explore/results.js";
import type { BestPlay } from "./best.js";
import { Policy, START, STOPPED, UNEXPLORED } from "./graph.js";
import type { Chain } from "./markov/chain.js";
import { type Distribution, isSettled, Mean } from "./mean.js";
import type { Stepper } from "./stepper.js";

/** A mean is null when there is no game to measure. */
export interface Figures {
  /** With `unresolved`, these add up to 1. */
  readonly endings: Record<string, number>;
  readonly winners: Record<string, number>;
  /** The mean number of moves, over the games that do not go on for ever. */
  readonly moves: number | null;
  /** The first seat's mean score. */
  readonly score: number | null;
  readonly metrics: Record<string, number | null>;
  readonly seats?: Record<string, { readonly bot: string; readonly wins: number; readonly score: number | null }>;
  /** The whole distribution behind each mean of a score or a metric. `seats` has each seat's score. */
  readonly distribution: {
    readonly score: Distribution;
    readonly metrics: Record<string, Distribution>;
    readonly seats?: Record<string, Distribution>;
  };
  /** In a game with seats, the chance that it ends with no winner. */
  readonly draws?: number;
  /** The part of `unfinished` that goes on for ever. In the rest, a bot has no move. */
  readonly endless: number;
  readonly unresolved: number;
  /** The figures that the unresolved games could still move: "chances", "moves", "score", "score SEAT" or "metric NAME". */
  readonly unsettled: readonly string[];
}

/** To tell whether a mean is still moving, this share of the states is looked at: those that were found last. */
const LATEST = 0.1;

class Totals {
  readonly winners = new Map<string, number>();
  moves: number | null = null;
  draws = 0;
  endless = 0;
  unresolved = 0;
  /** Whether more exploring could not improve the choices of `best`. If it could, no figure is settled. */
  isProven = true;

  /** `means` has each seat's score, and then each metric. The last ending is `unfinished`. */
  constructor(
    readonly endings: Float64Array,
    readonly means: readonly Mean[],
    readonly seatWins: Float64Array,
  ) {}
}

export class Evaluator {
  /** The state whose metrics are being evaluated, which is where a fault in one has happened. */
  measuring: number | undefined;
  private readonly measures: ReadonlyArray<() => unknown>;

  constructor(
    private readonly stepper: Stepper,
    private readonly metrics: ReadonlyMap<string, Expression>,
  ) {
    const { engine, players } = stepper;
    const formulas = engine.compile([...metrics.values()]);
    this.measures = [...players.names.map((_, seat) => () => engine.score(seat)), ...formulas];
  }

  /** Returns the figures for a calculation that has explored nothing. */
  blank(): Figures {
    return this.figuresOf(Object.assign(this.newTotals(), { unresolved: 1 }));
  }

  /** Also returns the weight of each state, as `Chain.flow` defines it. */
  *evaluate(chain: Chain, play?: BestPlay): Work<{ figures: Figures; weights: Float64Array }> {
    const policy = play?.policy ?? new Policy(chain.graph);
    const { stepper } = this;
    const { kinds, count } = chain.graph;
    const components = yield* chain.finder.split(policy);
    const weights = new Float64Array(count);
    weights[START] = 1;
    const endless = yield* chain.flow(policy, components, weights);
    const totals = this.newTotals();
    const moves = new Float64Array(count);
    let [made, unmade, stopped] = [0, 0, 0];
    for (let state = 0; state < count; state++) {
      const weight = weights[state];
      if (!(weight > 0)) continue;
      if (kinds[state] > STOPPED && !endless[state]) {
        moves[state] = state === START ? 0 : weight;
        made += moves[state];
        continue;
      }
      stepper.load(state);
      this.measuring = state;
      this.count(totals, kinds[state], weight, state >= (1 - LATEST) * count);
      this.measuring = undefined;
      if (stepper.isAbandoned) unmade += weight;
      if (!endless[state]) stopped += weight;
      if (stepper.isDue()) yield;
    }
    if (totals.endless > 0) {
      // Some games never stop. So each move is followed on from its state, and counts only if that game stops.
      yield* chain.flow(policy, components, moves);
      made = moves.reduce((sum, weight, state) => (kinds[state] <= STOPPED ? sum + weight : sum), 0);
    }
    totals.moves = stopped > 0 ? (made - unmade) / stopped : null;
    totals.unresolved += (stepper.merger?.dropped ?? 0) * (1 + made);
    // Any probability that was lost to rounding must be reported as unresolved.
    const lost = Math.abs(1 - stopped - totals.endless);
    if (!(lost < 1e-7)) totals.unresolved = Math.min(1, totals.unresolved + (lost || 1));
    totals.isProven = play?.isProven(totals.unresolved) ?? true;
    return { figures: this.figuresOf(totals), weights };
  }

  private count(totals: Totals, kind: number, weight: number, isLatest: boolean): void {
    const { state, hasEnded } = this.stepper.engine;
    const { endings, winners, means } = totals;
    if (kind === UNEXPLORED) totals.unresolved += weight;
    else endings[hasEnded ? state.ending : endings.length - 1] += weight;
    if (kind > STOPPED) totals.endless += weight;
    if (state.winner !== null) winners.set(state.winner, (winners.get(state.winner) ?? 0) + weight);
    else if (hasEnded) totals.draws += weight;
    for (const seat of state.winningSeats) totals.seatWins[seat] += weight;
    if (this.stepper.state === START) return;
    for (let i = 0; i < means.length; i++) {
      try {
        means[i].add(Number(this.measures[i]()), weight, isLatest || kind === UNEXPLORED);
      } catch (error) {
        // A formula need not make sense in the middle of a game.
        if (kind === STOPPED || !(error instanceof RuleError)) throw error;
      }
    }
  }

  private newTotals(): Totals {
    const endings = new Float64Array(this.stepper.engine.game.model.endings.length + 1);
    const means = this.measures.map(() => new Mean());
    return new Totals(endings, means, new Float64Array(this.stepper.players.names.length));
  }

  private unsettledIn({ means, moves, unresolved, isProven }: Totals): string[] {
    const { seatNames, seatCount } = this.stepper.engine.game;
    const uncertainty = isProven ? unresolved : 1;
    const figures: Array<[name: string, isSettled: boolean]> = [
      ["chances", isSettled(uncertainty)],
      ["moves", isSettled(uncertainty * Math.max(1, moves ?? 0))],
      ["score", means[0].isSettled(uncertainty)],
    ];
    for (const [i, name] of seatNames.entries()) figures.push([`score ${name}`, means[i].isSettled(uncertainty)]);
    for (const [i, name] of [...this.metrics.keys()].entries())
      figures.push([`metric ${name}`, means[seatCount + i].isSettled(uncertainty)]);
    return figures.flatMap(([name, settled]) => (settled ? [] : [name]));
  }

  private figuresOf(totals: Totals): Figures {
    const { endings, winners, seatWins, means, moves, draws, endless, unresolved } = totals;
    const { model, seatNames } = this.stepper.engine.game;
    const { names } = this.stepper.players;
    const share = (weight: number): number => Math.min(1, weight);
    const seats = seatNames.map((name, i) => [
      name,
      { bot: names[i], wins: share(seatWins[i]), score: means[i].value },
    ]);
    const distributions = (labels: Iterable<string>, first: number): Record<string, Distribution> =>
      Object.fromEntries([...labels].map((label, i) => [label, means[first + i].distribution]));
    return {
      endings: Object.fromEntries(endingNames(model).map((name, i) => [name, share(endings[i])])),
      winners: Object.fromEntries(rankedWinners(winners).map(([name, weight]) => [name, share(weight)])),
      moves,
      score: means[0].value,
      metrics: Object.fromEntries([...this.metrics.keys()].map((name, i) => [name, means[names.length + i].value])),
      ...(seats.length > 0 && { seats: Object.fromEntries(seats), draws: share(draws) }),
      distribution: {
        score: means[0].distribution,
        metrics: distributions(this.metrics.keys(), names.length),
        ...(seats.length > 0 && { seats: distributions(seatNames, 0) }),
      },
      endless: share(endless),
      unresolved: share(unresolved),
      unsettled: this.unsettledIn(totals),
    };
  }
}
