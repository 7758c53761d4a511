/** Builds a game's graph by expanding one state at a time. */
import { UsageError } from "../../engine/problems/usage-error.js";
import { RuleError } from "../../engine/runtime/rule-error.js";
import type { Work } from "../common/work.js";
import { Frontier } from "./frontier.js";
import { FIXED, Graph, MAXIMIZING, MINIMIZING, START, STOPPED, UNEXPLORED } from "./graph.js";
import { NO_STATE, type Stepper } from "./stepper.js";

export interface Limits {
  readonly states: number;
  /** In bytes. */
  readonly memory: number;
}

export class Explorer {
  readonly graph = new Graph();
  readonly frontier = new Frontier(this.graph);
  explored = 0;
  /** The state that is being expanded, and the index of the step from it. The index is -1 while a bot decides. */
  readonly trying = { state: START, stepIndex: -1 };
  /** When `best` plays itself, the constant to which the two seats' scores add up. */
  private total: number | undefined;

  constructor(
    private readonly stepper: Stepper,
    private readonly limits: Limits,
  ) {
    this.graph.addState(0);
    this.frontier.add(START, 1);
  }

  /** Explores until no state is left or `isEnough`. If it meets a limit first, it returns that. */
  *explore(isEnough: () => boolean): Work<"states" | "memory" | undefined> {
    const { stepper, graph, frontier, trying, limits } = this;
    const { draws, engine, players, states, packer } = stepper;
    while (!frontier.isEmpty && !isEnough()) {
      const state = frontier.next();
      trying.state = state;
      trying.stepIndex = -1;
      stepper.load(state);
      const side = players.bestSeats.indexOf(stepper.seat);
      const options = yield* stepper.options();
      if (options.length === 0) this.checkTotal();
      const share = frontier.remove(state) / (side < 0 ? 1 : options.length);
      const before = engine.save();
      for (const option of options) {
        draws.start();
        do {
          if (++trying.stepIndex > 0) engine.restore(before);
          const target = stepper.step(option, trying.stepIndex);
          if (target > limits.states) return "states";
          if (target === graph.count) this.addState();
          const chance = option.weight * draws.weight;
          if (chance > 0) graph.addEdge(target, chance);
          if (target !== NO_STATE && graph.kinds[target] === UNEXPLORED) frontier.add(target, share * chance);
          if (!stepper.isDue()) continue;
          if (states.size + packer.size + graph.size > limits.memory) return "memory";
          yield;
        } while (draws.next());
        if (side >= 0 || option === options.at(-1)) graph.closeChoice();
      }
      const chooser = side === 0 ? MAXIMIZING : MINIMIZING;
      graph.closeState(state, options.length === 0 ? STOPPED : side < 0 || options.length === 1 ? FIXED : chooser);
      this.explored++;
      if (stepper.isDue()) yield;
    }
    return undefined;
  }

  private addState(): void {
    const { graph, stepper } = this;
    const { engine, players } = stepper;
    graph.addState(players.bestSeats.length > 0 ? this.score() : 0);
    if (!engine.hasEnded) return;
    graph.kinds[graph.count - 1] = STOPPED;
    this.checkTotal();
  }

  /** A score need not make sense in the middle of a game. */
  private score(): number {
    const { engine, players } = this.stepper;
    try {
      return engine.score(players.bestSeats[0]);
    } catch (error) {
      if (error instanceof RuleError && !engine.hasEnded) return 0;
      throw error;
    }
  }

  private checkTotal(): void {
    const { engine, players } = this.stepper;
    if (players.bestSeats.length < 2) return;
    const [first, second] = [engine.score(0), engine.score(1)];
    this.total ??= first + second;
    if (Math.abs(first + second - this.total) <= 1e-9 * (1 + Math.abs(first) + Math.abs(second))) return;
    throw new UsageError(
      `the bot best plays itself only where the two seats' scores add up to a constant, and here they add up to ${this.total} in one game and ${first + second} in another. Give one seat another bot, or make the score a seat's lead over the other.`,
    );
  }
}
