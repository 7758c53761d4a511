/**
 * The one interface on which matches, bots and tools run a game. It binds the game's generated code to a machine, which
 * nothing else touches: callers get only its `state` and its `hooks`. A method that runs a rule throws a RuleError if
 * that fails, and leaves the state as it then was.
 */
import {
  type ArgumentFunctions,
  compileFormulas,
  compilePanels,
  type GameFunctions,
  type Program,
} from "../compile/program.js";
import type { Access, Mode } from "../compile/unit.js";
import type { Expression } from "../model/expression.js";
import type { Stored } from "../model/facts.js";
import type { Command } from "../model/model.js";
import type { Value } from "../model/types.js";
import { LIMITS } from "../problems/limits.js";
import { distinct, type Problem } from "../problems/problem.js";
import { type Diagnostic, warningOf } from "../problems/problems.js";
import { Machine, NO_ENDING, type Snapshot } from "../runtime/machine.js";
import { unlessRuleFails } from "../runtime/rule-error.js";
import type { Stores } from "../runtime/state-layout.js";
import type { CompiledGame } from "./compiled-game.js";
import { LegalMoves } from "./legal-moves.js";
import type { Move } from "./moves.js";
import { SEALED, SealedRound } from "./sealed-round.js";

/** A game as it stands, with what its last command said and the counts of its moves and outcomes. */
type GameState = Stores &
  Pick<
    Machine,
    | "ending"
    | "winner"
    | "winningSeats"
    | "random"
    | "moves"
    | "outcomes"
    | "queue"
    | "said"
    | "locals"
    | "workDone"
    | "viewer"
  >;

/** What a caller can attach to a game: the source of its draws, which is `seeded` by default, a probe and a limit. */
type Hooks = Pick<Machine, "chance" | "seeded" | "probe" | "limitWork">;

export class Engine {
  readonly state: GameState;
  readonly hooks: Hooks;
  readonly program: Program;
  readonly functions: GameFunctions;
  readonly legal: LegalMoves;
  /** Only a game whose `turn` is a list has this. */
  readonly round: SealedRound | undefined;
  private readonly machine: Machine;
  private readonly hasSecrets: boolean;
  private readonly commands: ReadonlyMap<Command, GameFunctions["commands"][number]>;
  private readonly secrets: ReadonlyMap<Stored, GameFunctions["secrets"][number]>;

  constructor(
    readonly game: CompiledGame,
    readonly mode: Mode,
    own: { readonly start?: Stores; readonly program?: Program } = {},
  ) {
    const { model, layout } = game;
    this.machine = new Machine(own.start ?? layout.start, model);
    this.state = this.machine;
    this.hooks = this.machine;
    this.program = own.program ?? game.program(mode);
    this.functions = this.program.bind(this.machine);
    this.hasSecrets = model.secrets.size > 0;
    this.legal = new LegalMoves(this);
    this.round = layout.round < 0 ? undefined : new SealedRound(layout, this.machine, this.functions);
    this.commands = new Map(model.commands.map((command, i) => [command, this.functions.commands[i]]));
    this.secrets = new Map([...model.secrets.keys()].map((stored, i) => [stored, this.functions.secrets[i]]));
  }

  get hasEnded(): boolean {
    return this.machine.ending !== NO_ENDING;
  }

  /** The index of the seat that must decide now. It is 0 in a game of one seat, and once the game has ended. */
  get turn(): number {
    const { turn } = this.game.layout;
    return turn < 0 ? 0 : this.machine.numbers[turn];
  }

  /** The work of the commands so far, in loop turns, by which a long analysis knows when to pause. Callers may reset it. */
  get effort(): number {
    return this.machine.effort;
  }

  set effort(effort: number) {
    this.machine.effort = effort;
  }

  /** What has looked wrong in play so far, once for each place. */
  get warnings(): Problem[] {
    return distinct([...this.machine.warnings.values()].map(warningOf));
  }

  warn(warning: Diagnostic): void {
    const place = `${warning.at.source.file}:${warning.at.start}`;
    if (!this.machine.warnings.has(place)) this.machine.warnings.set(place, warning);
  }

  clearWarnings(): void {
    this.machine.warnings.clear();
  }

  save(): Snapshot {
    return this.machine.save();
  }

  restore(snapshot: Snapshot): void {
    this.machine.restore(snapshot);
  }

  /** A variable's value, or an entity's field. There is none if the entity lacks the field. */
  read(stored: Stored, entity = 0): Value | undefined {
    return this.game.layout.read(this.machine, stored, entity);
  }

  /**
   * Whether `seen_by` lets a seat see a variable or a field. If `seen_by` faults, the value is hidden. This begins a new
   * command for that seat. Only `ObservedState` should call it.
   */
  isSeenBy(seat: number, stored: Stored, entity: number): boolean {
    const isSeen = this.secrets.get(stored);
    if (!isSeen) return !this.secrets.has(stored);
    // A copy that is made later has no value in this state.
    if (this.game.layout.readCell(this.machine, stored, entity) === undefined) return false;
    this.beginCommand(seat);
    return unlessRuleFails(() => isSeen(entity)) ?? false;
  }

  /** Starts the limits anew, for a command that a seat is about to send. Its arguments see what that seat sees. */
  beginCommand(seat: number = this.turn): void {
    this.machine.begin();
    this.machine.viewer = seat;
  }

  /** Like `beginCommand`, for listing or ranking the moves of the seat to move, during which the state stands still. */
  beginListing(): void {
    this.machine.beginReadOnly();
    if (this.hasSecrets) this.machine.viewer = this.turn;
  }

  /** The value of a formula that the game has checked. It can read the current locals. */
  evaluate(formula: Expression): Value {
    return this.game.evaluator.evaluate(formula, this.machine);
  }

  /** Runs something that only looks at the game in the middle of a command, and does not count against that command. */
  withoutCounting<T>(look: () => T): T {
    const { machine } = this;
    const { work, itemsLeft } = machine;
    machine.work = LIMITS.work;
    try {
      return look();
    } finally {
      machine.work = work;
      machine.itemsLeft = itemsLeft;
    }
  }

  /** Formulas, such as metrics, as functions that are quick to call for state after state. */
  compile(formulas: readonly Expression[]): Array<() => Value> {
    const bind = compileFormulas(formulas, this.game.layout);
    return bind(this.machine).map((run) => () => {
      this.machine.begin();
      return run();
    });
  }

  /** The panels' formulas as functions. They see what the seat of the last `beginCommand` sees, or with `rules`, all. */
  compilePanels(access: Access): Map<Expression, (...locals: Value[]) => Value> {
    return compilePanels(this.game.layout, access)(this.machine);
  }

  /** What the game as it stands is worth to a seat. */
  score(seat: number): number {
    const { seats } = this.game.model;
    if (this.functions.score) {
      this.machine.begin();
      return this.functions.score(seats?.values[seat]);
    }
    if (this.machine.winner === null) return seats ? 1 / seats.values.length : 0;
    return this.machine.winningSeats.includes(seat) ? 1 : 0;
  }

  /**
   * Runs the game's `guess`, which changes the secrets that a seat cannot see to ones that it could believe. It tells
   * `onAssigned` of each. Only a quiet engine can guess.
   */
  guess(seat: number, onAssigned?: Machine["onGuess"]): void {
    this.beginCommand(seat);
    this.machine.onGuess = onAssigned;
    this.functions.guess?.(this.game.model.seats?.values[seat]);
  }

  argumentsOf(command: Command): readonly ArgumentFunctions[] {
    return this.commands.get(command)?.takes ?? [];
  }

  /** Starts a new game, with the generator as it is. */
  open(): void {
    this.machine.reset();
    this.machine.begin();
    this.functions.opening();
    this.functions.settle();
  }

  /** Goes back to a snapshot and runs `playOn`, to make moves that were made before. No probe is told, and nothing is said. */
  rewind(snapshot: Snapshot, playOn: () => void): void {
    const { machine } = this;
    const { chance, probe, said } = machine;
    machine.restore(snapshot);
    machine.probe = undefined;
    // These moves have already passed the limit on size, so the state is not measured until the next new one.
    machine.itemsLeft = Infinity;
    playOn();
    machine.chance = chance;
    machine.probe = probe;
    machine.said = said;
    machine.itemsLeft = 0;
  }

  /** Says the first refusal that holds, and gives its index, or -1. */
  refuse({ command, args }: Move): number {
    this.machine.begin();
    return this.commands.get(command)?.refuse(...args) ?? -1;
  }

  /** Makes a move that is not refused, and those that follow by themselves. It gives the index of the outcome, or `SEALED`. */
  play({ command, args }: Move): number {
    this.machine.begin();
    if (this.round?.isOpen && command.role !== "view") return this.seal(this.round, { command, args });
    const outcome = this.commands.get(command)?.run(...args) ?? 0;
    if (command.role !== "view") this.finishMove();
    return outcome;
  }

  /** Like `play`, for the selected move. */
  playSelected(): number {
    this.machine.begin();
    if (this.round?.isOpen) return this.seal(this.round, this.legal.selected());
    const outcome = this.functions.runListed(this.legal.action, this.legal.index);
    this.finishMove();
    return outcome;
  }

  /** Runs the opening's effects alone, for a caller that makes each automatic move a step of its own. */
  runOpening(): void {
    this.machine.unchecked = true;
    this.functions.opening();
  }

  private seal(round: SealedRound, move: Move): number {
    const outcome = round.seal(move);
    if (outcome === SEALED) this.machine.moves++;
    else this.finishMove();
    return outcome;
  }

  private finishMove(): void {
    this.machine.moves++;
    this.functions.settle();
  }
}
