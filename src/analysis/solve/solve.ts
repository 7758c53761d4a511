/** Searches a game's states for a way to a goal, on the same machine as play. */
import { setImmediate as breathe } from "node:timers/promises";
import type { Game } from "../../engine/game.js";
import { Machine, NO_ENDING } from "../../engine/machine.js";
import { type ListedMove, spell } from "../../engine/moves.js";
import { type Code, holds, QUIET, read } from "../../formula/code.js";
import { Failure } from "../../formula/frame.js";
import type { Term } from "../../formula/term.js";
import { BestFirst, BreadthFirst, type Frontier } from "./frontier.js";
import { Packer } from "./packer.js";
import { States } from "./states.js";

export interface Question {
  /** A formula to make true, or the index of an ending to reach. */
  readonly goal: Term | number;
  readonly toward?: Term;
  readonly seed: string;
  readonly moves: number;
  readonly states: number;
  /** In bytes. */
  readonly memory: number;
  readonly signal: AbortSignal;
  onProgress(states: number, depth: number): void;
}

/**
 * `exhausted`: every state was looked at. `moves`: every state within the moves was.
 * The others are stops before that.
 */
export type Stop = "found" | "fault" | "exhausted" | "moves" | "states" | "memory" | "interrupted";

export interface Answer {
  readonly stop: Stop;
  /** The way to the goal, or to the fault. */
  readonly commands: readonly string[];
  readonly states: number;
  /** No way is shorter than this many moves. */
  readonly atLeast: number;
}

const BREATHE_MS = 50;

/** Whether the answer can depend on the seed. */
export function hasChance({ rules }: Game): boolean {
  return [rules.opening, ...rules.commands, ...rules.endings.map(({ effect }) => effect)].some(({ draws }) => draws);
}

class Search {
  readonly states = new States();
  readonly frontier: Frontier;
  /** The state that is being looked at, and the move that is being tried from it. */
  state = 0;
  move: ListedMove | undefined;
  private readonly machine: Machine;
  private readonly moves: readonly ListedMove[];
  private readonly packer: Packer;
  private readonly goal: Code | number;
  private readonly toward: Code | undefined;
  private readonly legal: ListedMove[] = [];
  /** Whether some state was left alone because it is at the limit of moves. */
  private wasCut = false;

  constructor(
    game: Game,
    private readonly question: Question,
  ) {
    const program = game.program(QUIET);
    const { goal, toward } = question;
    this.moves = program.moves;
    this.goal = typeof goal === "number" ? goal : program.compiler.code(goal);
    this.toward = toward && program.compiler.code(toward);
    this.frontier = toward ? new BestFirst() : new BreadthFirst();
    this.machine = new Machine(program);
    this.packer = new Packer(this.machine, hasChance(game));
  }

  begin(): Stop | undefined {
    this.machine.reset(this.question.seed);
    this.machine.open();
    return this.arrive(0, 0);
  }

  /** Tries every move from the next state. */
  advance(): Stop | undefined {
    const { machine, packer, states, frontier, legal, question } = this;
    const state = frontier.next();
    if (state === undefined) return this.wasCut ? "moves" : "exhausted";
    if (states.size + frontier.size + packer.textSize > question.memory) return "memory";
    this.state = state;
    this.move = undefined;
    packer.unpack(states.bytes, states.starts[state]);
    if (machine.ending !== NO_ENDING) return undefined;
    if (frontier.depth >= question.moves) {
      this.wasCut = true;
      return this.toward ? undefined : "moves";
    }
    const count = machine.legal(this.moves, legal);
    const before = machine.save();
    for (let i = 0; i < count; i++) {
      if (i > 0) machine.restore(before);
      this.move = legal[i];
      machine.play(legal[i]);
      const stop = this.arrive(legal[i].id, frontier.depth + 1);
      if (stop) return stop;
    }
    return undefined;
  }

  commands(): string[] {
    return [...this.states.pathTo(this.state).map((id) => this.moves[id]), ...(this.move ? [this.move] : [])].map(
      spell,
    );
  }

  private arrive(move: number, depth: number): Stop | undefined {
    const { machine, packer, states, goal, toward } = this;
    packer.pack();
    if (!states.add(packer.bytes, packer.length, this.state, move)) return undefined;
    if (states.count > this.question.states) return "states";
    machine.begin();
    if (typeof goal === "number" ? machine.ending === goal : holds(machine, goal)) return "found";
    this.frontier.add(states.count - 1, depth, toward ? Number(read(machine, toward)) : 0);
    return undefined;
  }
}

export async function solve(game: Game, question: Question): Promise<Answer> {
  const search = new Search(game, question);
  let stop: Stop | undefined;
  try {
    stop = search.begin();
    for (let paused = performance.now(), steps = 0; !stop; stop ??= search.advance()) {
      if (++steps % 64 > 0 || performance.now() - paused < BREATHE_MS) continue;
      question.onProgress(search.states.count, search.frontier.depth + 1);
      await breathe();
      paused = performance.now();
      if (question.signal.aborted) stop = "interrupted";
    }
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    stop = "fault";
  }
  const commands = stop === "found" || stop === "fault" ? search.commands() : [];
  const atLeast = stop === "found" && commands.length === 0 ? 0 : question.toward ? 1 : search.frontier.depth + 1;
  return { stop, commands, states: Math.min(search.states.count, question.states), atLeast };
}
