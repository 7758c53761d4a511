/**
 * Solves the linear equations of one strongly connected component. It factors them exactly where that is affordable,
 * and otherwise iterates with BiCGSTAB, using incomplete factors as the preconditioner. Plain sweeps will not do,
 * as one that changes little may still be far from the answer. No library is used, as the solvers must keep off the
 * heap and pause for Ctrl-C.
 */

import { withRoom } from "../../../engine/runtime/columns.js";
import { Random } from "../../../engine/runtime/random.js";
import type { Meter, Work } from "../../common/work.js";
import type { Graph, Policy } from "../graph.js";
import { Factors, type Unknown } from "./factors.js";
import { Matrix } from "./matrix.js";

/** A residual this small, relative to the solution, is all rounding. */
const ROUNDING = 1e-15;
/** The iteration gives up after this many restarts in a row with no gain. Each gets twice the steps of the last. */
const PATIENCE = 5;

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

function norm(a: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += Math.abs(a[i]);
  return sum;
}

function addMultiple(a: Float64Array, times: number, b: Float64Array): void {
  for (let i = 0; i < a.length; i++) a[i] += times * b[i];
}

export class Equations {
  /** Whether no edge leaves the component, so that a game that enters it never ends. */
  isClosed = false;
  private readonly moves = new Matrix();
  private readonly factors: Factors;
  /** For each state of the component, the probability that its next step leaves the component. */
  private leaks = new Float64Array(64);
  /** For each state of the graph, its place in the component plus 1, or 0 if it is outside. */
  private readonly places: Uint32Array;
  private states: Uint32Array = new Uint32Array(0);

  constructor(
    private readonly graph: Graph,
    private readonly meter: Meter,
  ) {
    this.factors = new Factors(meter);
    this.places = new Uint32Array(graph.count);
  }

  get isExact(): boolean {
    return this.factors.isExact;
  }

  has(state: number): boolean {
    return this.places[state] > 0;
  }

  /** It may put the states in another order. */
  *setUp(states: Uint32Array, policy: Policy): Work {
    const { places, factors, moves } = this;
    for (let i = 0; i < this.states.length; i++) places[this.states[i]] = 0;
    this.states = states;
    this.leaks = withRoom(this.leaks, states.length);
    // Depth-first order suits loops that all return through a few states. Otherwise breadth-first keeps rows short.
    for (const mayDrop of [false, true]) {
      if (mayDrop) yield* this.orderByBreadth();
      for (let i = 0; i < states.length; i++) places[states[i]] = i + 1;
      this.isClosed = !(yield* this.fill(policy, -1));
      // A closed component is cut open at its last state, so that it has one round trip from there to solve.
      if (this.isClosed) yield* this.fill(policy, states.length - 1);
      yield* factors.factor(moves, this.leaks, mayDrop);
      if (factors.isExact) return;
    }
  }

  /** Returns a closed component's stationary distribution: the share of time that is spent in each state. */
  *longRunShares(): Work<Float64Array> {
    const visits = new Float64Array(this.states.length);
    visits[visits.length - 1] = 1;
    yield* this.solve("visits", visits);
    const total = norm(visits);
    return visits.map((count) => count / total);
  }

  /** Replaces the right-hand side with the solution. */
  *solve(unknown: Unknown, x: Float64Array): Work {
    if (this.isExact) return this.factors.solve(unknown, x);
    const wanted = x.slice();
    const [trial, residual] = [new Float64Array(x.length), x.slice()];
    const random = new Random().seed("odds");
    let least = norm(residual);
    x.fill(0);
    for (let failures = 0; failures < PATIENCE && least > ROUNDING * norm(x); ) {
      const shadow = x.map(() => random.next());
      yield* this.improve(unknown, trial, residual, shadow, 200 << failures);
      if (!Number.isFinite(norm(trial))) trial.set(x);
      this.multiply(unknown, trial, residual);
      for (let i = 0; i < x.length; i++) residual[i] = wanted[i] - residual[i];
      const left = norm(residual);
      failures = left < least / 2 ? 0 : failures + 1;
      if (left >= least) continue;
      least = left;
      x.set(trial);
    }
  }

  /** Runs van der Vorst's BiCGSTAB from the guess `x`, whose residual is `r`. */
  private *improve(unknown: Unknown, x: Float64Array, r: Float64Array, shadow: Float64Array, steps: number): Work {
    const [p, v, y, t] = [0, 0, 0, 0].map(() => new Float64Array(x.length));
    const advance = (direction: Float64Array, image: Float64Array): void => {
      y.set(direction);
      this.factors.solve(unknown, y);
      this.multiply(unknown, y, image);
    };
    const isDone = (): boolean => !(norm(r) > (ROUNDING / 10) * norm(x));
    let [rho, alpha, omega] = [1, 1, 1];
    for (let step = 0; step < steps; step++) {
      const before = rho;
      rho = dot(shadow, r);
      const beta = (rho / before) * (alpha / omega);
      for (let i = 0; i < p.length; i++) p[i] = r[i] + beta * (p[i] - omega * v[i]);
      advance(p, v);
      alpha = rho / dot(shadow, v);
      if (!Number.isFinite(alpha)) return;
      addMultiple(x, alpha, y);
      addMultiple(r, -alpha, v);
      if (isDone()) return;
      yield;
      advance(r, t);
      omega = dot(t, r) / dot(t, t);
      if (!Number.isFinite(omega)) return;
      addMultiple(x, omega, y);
      addMultiple(r, -omega, t);
      if (isDone()) return;
      yield;
    }
  }

  /** Computes the left-hand side for `x`. It uses differences, so that a small leak is not lost in rounding. */
  private multiply(unknown: Unknown, x: Float64Array, result: Float64Array): void {
    const { starts, columns, values } = this.moves;
    for (let i = 0; i < x.length; i++) result[i] = this.leaks[i] * x[i];
    for (let i = 0; i < x.length; i++) {
      for (let at = starts[i]; at < starts[i + 1]; at++) {
        if (unknown === "values") result[i] += values[at] * (x[i] - x[columns[at]]);
        else {
          result[i] += values[at] * x[i];
          result[columns[at]] -= values[at] * x[i];
        }
      }
    }
  }

  /** Searches breadth first from the last state, which is the root of the component. */
  private *orderByBreadth(): Work {
    const { states, meter } = this;
    const { starts, columns } = this.moves;
    const isSeen = new Uint8Array(states.length);
    const order = new Uint32Array(states.length);
    order[0] = states.length - 1;
    isSeen[order[0]] = 1;
    for (let taken = 0, found = 1; taken < found; taken++) {
      const row = order[taken];
      for (let at = starts[row]; at < starts[row + 1]; at++) {
        if (!isSeen[columns[at]]) order[found++] = columns[at];
        isSeen[columns[at]] = 1;
      }
      if (meter.isDue(starts[row + 1] - starts[row])) yield;
    }
    states.set(order.reverse().map((place) => states[place]));
  }

  /** Fills the matrix, and tells whether any edge leaves. Edges to the state at the place `cut` count as leaving. */
  private *fill({ first, end }: Policy, cut: number): Work<boolean> {
    const { states, places, moves, leaks } = this;
    const { targets, chances } = this.graph;
    let isOpen = false;
    moves.clear();
    for (let i = 0; i < states.length; i++) {
      const state = states[i];
      leaks[i] = 0;
      for (let edge = first[state]; edge < end[state]; edge++) {
        const place = places[targets[edge]] - 1;
        if (place < 0 || place === cut) leaks[i] += chances[edge];
        else if (place !== i) moves.add(place, chances[edge]);
      }
      moves.closeRow();
      isOpen ||= leaks[i] > 0;
      if (this.meter.isDue(end[state] - first[state])) yield;
    }
    return isOpen;
  }
}
