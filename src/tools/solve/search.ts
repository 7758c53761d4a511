/** The hot loop of `solve`. It searches a game's states breadth first, or with `toward`, best first. */

import type { Expression } from "../../engine/model/expression.js";
import { hasChance } from "../../engine/model/facts.js";
import type { Value } from "../../engine/model/types.js";
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { Engine } from "../../engine/play/engine.js";
import { spell } from "../../engine/play/moves.js";
import type { Snapshot } from "../../engine/runtime/machine.js";
import { STEPS_BETWEEN_YIELDS, type Work } from "../common/work.js";
import { Packer } from "../explore/packer.js";
import { StateSet } from "../explore/state-set.js";
import { BestFirst, BreadthFirst, type Frontier } from "./frontier.js";

export interface SearchTask {
  /** A formula to make true, or the index of an ending to reach. */
  readonly goal: Expression | number;
  readonly toward?: Expression;
  readonly seed: string;
  readonly moves: number;
  readonly states: number;
  /** In bytes. */
  readonly memory: number;
}

/**
 * Why a search stopped. `exhausted` means that it saw every state, and `moves` that it saw every state within the limit
 * of moves. `states` and `memory` are limits that it met before that.
 */
export type Stop = "found" | "fault" | "exhausted" | "moves" | "states" | "memory" | "interrupted";

const NO_MOVE = -1;

export class Search {
  readonly states = new StateSet();
  readonly frontier: Frontier;
  readonly engine: Engine;
  /** The state that is being expanded, the position of the move that was tried last, and its number of moves. */
  private state = 0;
  private move = NO_MOVE;
  private moves = 0;
  private before: Snapshot;
  private readonly packer: Packer;
  private readonly isGoal: () => Value;
  private readonly toward: (() => Value) | undefined;
  /** Whether any state was left unexpanded because it is at the limit of moves. */
  private wasCut = false;

  constructor(
    game: CompiledGame,
    private readonly task: SearchTask,
  ) {
    const { goal, toward } = task;
    this.engine = new Engine(game, "quiet");
    this.engine.legal.checkListable();
    const { engine } = this;
    const compiled = (formula: Expression): (() => Value) => engine.compile([formula])[0];
    this.isGoal = typeof goal === "number" ? () => engine.state.ending === goal : compiled(goal);
    this.toward = toward && compiled(toward);
    this.frontier = toward ? new BestFirst() : new BreadthFirst();
    this.packer = new Packer(engine, hasChance(game.model));
    this.before = engine.save();
  }

  /** Plays the opening, which may already meet the goal. If it does not stop the search, call `run`. */
  begin(): Stop | undefined {
    this.open();
    return this.arrive(0);
  }

  *run(): Work<Stop> {
    for (;;) {
      const stop = this.advance();
      if (stop) return stop;
      yield;
    }
  }

  /** Searches for a moment, however slow the game is. */
  private advance(): Stop | undefined {
    const { engine } = this;
    engine.effort = 0;
    while (engine.effort < STEPS_BETWEEN_YIELDS) {
      const stop = this.move + 1 < this.moves ? this.tryNextMove() : this.takeNextState();
      if (stop) return stop;
    }
    return undefined;
  }

  /** Returns the commands up to the last move that was tried. That move is not made again, since it may fault. */
  commands(): string[] {
    const { engine } = this;
    const path = [...this.states.pathTo(this.state), ...(this.move === NO_MOVE ? [] : [this.move])];
    return path.map((position, i) => {
      if (i === 0) this.open();
      else engine.playSelected();
      engine.legal.list();
      engine.legal.select(position);
      return spell(engine.legal.selected());
    });
  }

  private open(): void {
    this.engine.state.random.seed(this.task.seed);
    this.engine.open();
  }

  private takeNextState(): Stop | undefined {
    const { engine, packer, states, frontier, task } = this;
    const state = frontier.next();
    if (state === undefined) return this.wasCut ? "moves" : "exhausted";
    if (states.size + frontier.size + packer.size > task.memory) return "memory";
    this.state = state;
    this.move = NO_MOVE;
    this.moves = 0;
    engine.effort++;
    packer.unpack(states.bytes, states.starts[state]);
    if (engine.hasEnded) return undefined;
    if (frontier.depth >= task.moves) {
      this.wasCut = true;
      return this.toward ? undefined : "moves";
    }
    this.moves = engine.legal.list();
    this.before = engine.save();
    return undefined;
  }

  private tryNextMove(): Stop | undefined {
    const { engine } = this;
    if (++this.move > 0) engine.restore(this.before);
    engine.legal.select(this.move);
    engine.playSelected();
    return this.arrive(this.frontier.depth + 1);
  }

  private arrive(depth: number): Stop | undefined {
    const { engine, packer, states, toward } = this;
    packer.pack();
    engine.effort += packer.length >> 3;
    const known = states.count;
    if (states.add(packer.bytes, packer.length, this.state, this.move) < known) return undefined;
    if (states.count > this.task.states) return "states";
    if (this.isGoal()) return "found";
    this.frontier.add(states.count - 1, depth, toward ? Number(toward()) : 0);
    return undefined;
  }
}
