/** Adds up where the games come to rest. */
import { compileFormulas } from "../../compile/program.js";
import type { Expression } from "../../model/expression.js";
import { RuleError } from "../../runtime/rule-error.js";
import { endingNames, rankedWinners } from "../results.js";
import type { Work } from "../work.js";
import type { Chain } from "./chain.js";
import { type Routes, START, STOPPED, UNEXPLORED } from "./graph.js";
import type { Stepper } from "./stepper.js";

/** Odds are called exact when they are off by less than this. */
export const TOLERANCE = 1e-9;

/** A mean is null when there is no game to measure. */
export interface Figures {
  /** With `unresolved`, these add up to 1. */
  readonly endings: Record<string, number>;
  readonly winners: Record<string, number>;
  /** Over the games that do not go on for ever. */
  readonly moves: number | null;
  /** The first seat's. */
  readonly score: number | null;
  readonly metrics: Record<string, number | null>;
  readonly seats?: Record<string, { readonly bot: string; readonly wins: number; readonly score: number | null }>;
  /** In a game with seats, the chance that it ends with no winner. */
  readonly draws?: number;
  /** The part of `unfinished` that goes on for ever. In the rest, a bot has no move. */
  readonly endless: number;
  readonly unresolved: number;
}

class Mean {
  private sum = 0;
  private weight = 0;

  get value(): number | null {
    return this.weight > 0 ? this.sum / this.weight : null;
  }

  add(value: number, weight: number): void {
    this.sum += value * weight;
    this.weight += weight;
  }
}

class Totals {
  readonly winners = new Map<string, number>();
  moves: number | null = null;
  draws = 0;
  endless = 0;
  unresolved = 0;

  /** `means` has each seat's score, and then each metric. The last ending is `unfinished`. */
  constructor(
    readonly endings: Float64Array,
    readonly means: readonly Mean[],
  ) {}
}

export class Surveyor {
  /** The state being measured, if any. */
  measuring: number | undefined;
  private readonly measures: ReadonlyArray<() => unknown>;

  constructor(
    private readonly stepper: Stepper,
    private readonly metrics: ReadonlyMap<string, Expression>,
  ) {
    const { engine, players } = stepper;
    const formulas = compileFormulas([...metrics.values()], engine.game.layout, "quiet")(engine.machine);
    this.measures = [...players.names.map((_, seat) => () => engine.score(seat)), ...formulas];
  }

  /** For when nothing has been worked out. */
  blank(): Figures {
    return this.figuresOf(Object.assign(this.newTotals(), { unresolved: 1 }));
  }

  /** Also gives the weight of each state. */
  *survey(chain: Chain, routes: Routes): Work<{ figures: Figures; weights: Float64Array }> {
    const { stepper } = this;
    const { kinds, count } = chain.graph;
    const components = yield* chain.splitter.split(routes);
    const weights = new Float64Array(count);
    weights[START] = 1;
    const endless = yield* chain.flow(routes, components, weights);
    const totals = this.newTotals();
    const moves = new Float64Array(count);
    let [made, unmade, resting] = [0, 0, 0];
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
      this.count(totals, kinds[state], weight);
      this.measuring = undefined;
      if (stepper.isAbandoned) unmade += weight;
      if (!endless[state]) resting += weight;
      if (stepper.isDue()) yield;
    }
    if (totals.endless > 0) {
      // Each move is followed on from where it was made, and counts only if that game comes to rest.
      yield* chain.flow(routes, components, moves);
      made = moves.reduce((sum, weight, state) => (kinds[state] <= STOPPED ? sum + weight : sum), 0);
    }
    totals.moves = resting > 0 ? (made - unmade) / resting : null;
    // Weight that the arithmetic lost must show.
    const lost = Math.abs(1 - resting - totals.endless);
    if (!(lost < 1e-7)) totals.unresolved = Math.min(1, totals.unresolved + (lost || 1));
    return { figures: this.figuresOf(totals), weights };
  }

  private count(totals: Totals, kind: number, weight: number): void {
    const { machine, hasEnded } = this.stepper.engine;
    const { endings, winners, means } = totals;
    if (kind === UNEXPLORED) totals.unresolved += weight;
    else endings[hasEnded ? machine.ending : endings.length - 1] += weight;
    if (kind > STOPPED) totals.endless += weight;
    if (machine.winner !== null) winners.set(machine.winner, (winners.get(machine.winner) ?? 0) + weight);
    else if (hasEnded) totals.draws += weight;
    if (this.stepper.state === START) return;
    for (let i = 0; i < means.length; i++) {
      try {
        machine.begin();
        means[i].add(Number(this.measures[i]()), weight);
      } catch (error) {
        // A formula need not make sense in the middle of a game.
        if (kind === STOPPED || !(error instanceof RuleError)) throw error;
      }
    }
  }

  private newTotals(): Totals {
    const endings = new Float64Array(this.stepper.engine.game.model.endings.length + 1);
    const means = this.measures.map(() => new Mean());
    return new Totals(endings, means);
  }

  private figuresOf({ endings, winners, means, moves, draws, endless, unresolved }: Totals): Figures {
    const { model, seatNames } = this.stepper.engine.game;
    const { names } = this.stepper.players;
    const share = (weight = 0): number => Math.min(1, weight);
    const seats = seatNames.map((name, i) => [
      name,
      { bot: names[i], wins: share(winners.get(name)), score: means[i].value },
    ]);
    return {
      endings: Object.fromEntries(endingNames(model).map((name, i) => [name, share(endings[i])])),
      winners: Object.fromEntries(rankedWinners(winners).map(([name, weight]) => [name, share(weight)])),
      moves,
      score: means[0].value,
      metrics: Object.fromEntries([...this.metrics.keys()].map((name, i) => [name, means[names.length + i].value])),
      ...(seats.length > 0 && { seats: Object.fromEntries(seats), draws: share(draws) }),
      endless: share(endless),
      unresolved: share(unresolved),
    };
  }
}
