/**
 * Solves a game for the bot `best` to play, with `best` in every seat. A solution is plain data, so that a game is
 * solved once and workers are sent the result. The limits are fixed, so that every machine finds the same solution.
 */
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import type { Engine } from "../../engine/play/engine.js";
import { keyWith, NOTHING_SEEN } from "../../engine/play/observation-key.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import type { Snapshot } from "../../engine/runtime/machine.js";
import { RuleError } from "../../engine/runtime/rule-error.js";
import type { Work } from "../common/work.js";
import { Calculation, type OddsTask } from "./calculate.js";
import { HiddenCalculation } from "./equilibrium/calculate.js";
import { FIXED, STOPPED } from "./graph.js";

/**
 * A table of moves, sorted by key. The key is that of the seat's observation, or in a game that hides nothing, of the
 * state. A move is its position among the legal ones. `upTo` adds up the probabilities of a key's moves so far.
 */
export interface Solution {
  readonly keys: Float64Array;
  readonly positions: Uint32Array;
  readonly upTo: Float64Array;
}

/** The games that this thread has solved, or has been sent the solution of. */
export const solutions = new WeakMap<CompiledGame, Solution>();

export const MOST_STATES_FOR_PLAY = 2_000_000;
const TASK: OddsTask = { bots: ["best"], metrics: new Map(), states: MOST_STATES_FOR_PLAY, memory: 7e8 };

export function keyOfState({ state }: Engine): number {
  return keyWith(NOTHING_SEEN, JSON.stringify([state.numbers, state.objects]));
}

/** Returns the position of the move that a roll from 0 up to 1 picks, if the solution has the key. */
export function moveIn({ keys, positions, upTo }: Solution, key: number, roll: number): number | undefined {
  let [low, high] = [0, keys.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (keys[middle] < key) low = middle + 1;
    else high = middle;
  }
  while (keys[low + 1] === key && upTo[low] <= roll) low++;
  return keys[low] === key ? positions[low] : undefined;
}

class SolutionBuilder {
  private readonly keys: number[] = [];
  private readonly positions: number[] = [];
  private readonly upTo: number[] = [];

  add(key: number, position: number, chance: number): void {
    this.upTo.push(chance + (this.keys.at(-1) === key ? this.upTo[this.upTo.length - 1] : 0));
    this.keys.push(key);
    this.positions.push(position);
  }

  finish(): Solution {
    const { keys, positions, upTo } = this;
    const order = Uint32Array.from(keys.keys()).sort((a, b) => keys[a] - keys[b] || a - b);
    return {
      keys: Float64Array.from(order, (i) => keys[i]),
      positions: order.map((i) => positions[i]),
      upTo: Float64Array.from(order, (i) => upTo[i]),
    };
  }
}

function* addEquilibrium(calculation: HiddenCalculation, builder: SolutionBuilder): Work {
  yield* calculation.solve();
  if (!calculation.solved) return;
  const { tree, strategy } = calculation.solved;
  for (const { key, first, end } of tree.sets) {
    for (let move = first; move < end; move++) if (strategy[move] > 0) builder.add(key, move - first, strategy[move]);
  }
}

function* addPerfectPlay(calculation: Calculation, builder: SolutionBuilder): Work {
  const { stepper, explorer } = calculation;
  const { engine } = stepper;
  if ((yield* calculation.run()) !== "resolved" || !calculation.play) {
    throw new UsageError("the bot best cannot play this game, which has too many states to solve. Use the bot search.");
  }
  const provenChoice = yield* calculation.play.provenChoices();
  const { kinds, count } = explorer.graph;
  for (let state = 0; state < count; state++) {
    let position = kinds[state] > STOPPED ? provenChoice(state) : undefined;
    if (position === undefined) continue;
    if (stepper.isDue()) yield;
    stepper.load(state);
    if (stepper.seat < 0) continue;
    if (kinds[state] === FIXED) {
      // The state has one move, or only a sure win was explored.
      const [{ action, index }] = yield* stepper.options();
      position = engine.legal.positionOf(action, index);
    }
    builder.add(keyOfState(engine), position, 1);
  }
}

interface SolveOptions {
  /** A state to solve the game from, in a game that hides nothing. */
  readonly from?: Snapshot;
  readonly onProgress?: (states: number) => void;
}

/** It throws a UsageError if `best` cannot play the game. */
export function* solve(game: CompiledGame, { from, onProgress }: SolveOptions = {}): Work<Solution> {
  const builder = new SolutionBuilder();
  const calculation = game.layout.hidesState ? new HiddenCalculation(game, TASK) : new Calculation(game, TASK);
  calculation.stepper.from = from;
  const work =
    calculation instanceof Calculation ? addPerfectPlay(calculation, builder) : addEquilibrium(calculation, builder);
  try {
    while (!work.next().done) {
      onProgress?.(calculation.explorer.graph.count);
      yield;
    }
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
    throw new UsageError(
      "the bot best cannot play this game, as a rule fails on some line of play. 'rulebook odds' with --bot best shows the moves that lead there.",
    );
  }
  return builder.finish();
}

/** Puts a game's solution in `solutions`, unless it is there. */
export function* solveOnce(game: CompiledGame, onProgress?: (states: number) => void): Work {
  if (!solutions.has(game)) solutions.set(game, yield* solve(game, { onProgress }));
}
