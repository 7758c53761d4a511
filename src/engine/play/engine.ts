/**
 * A machine with a game's code bound to it: the one small interface on which matches, bots and analyses are written.
 * Whatever runs a rule throws a RuleError if that fails, and leaves the state as it was at that moment.
 */
import type { ArgumentFunctions, GameFunctions, Program } from "../compile/program.js";
import type { Mode } from "../compile/unit.js";
import { actionsOf, type Command } from "../model/model.js";
import { Fault } from "../problems/fault.js";
import { tooManyMovesReason } from "../runtime/arguments.js";
import type { Stores } from "../runtime/layout.js";
import { Machine, NO_ENDING } from "../runtime/machine.js";
import { type Ban, keepAllowed } from "./bots/ban.js";
import type { CompiledGame } from "./compiled-game.js";
import type { Move } from "./moves.js";

export class Engine {
  readonly machine: Machine;
  readonly program: Program;
  readonly functions: GameFunctions;
  /** Those that a player can choose. */
  readonly actions: readonly Command[];
  /** How many legal moves each action had, when they were last listed. */
  readonly counts: Int32Array;
  /** The selected move: the index of its action, and its own among that action's listed moves. */
  action = 0;
  index = 0;
  /** While a seat that it binds is to move, the moves that name its row are not listed, unless there is no other. */
  ban: Ban | undefined = undefined;
  /** The actions whose listed moves the ban has thinned. */
  private readonly thinned: number[] = [];
  private readonly commands: ReadonlyMap<Command, GameFunctions["commands"][number]>;

  constructor(
    readonly game: CompiledGame,
    mode: Mode,
    own: { readonly start?: Stores; readonly program?: Program } = {},
  ) {
    const { model, layout } = game;
    this.machine = new Machine(own.start ?? layout.start, model);
    this.program = own.program ?? game.program(mode);
    this.functions = this.program.bind(this.machine);
    this.actions = actionsOf(model);
    this.counts = new Int32Array(this.actions.length);
    this.commands = new Map(model.commands.map((command, i) => [command, this.functions.commands[i]]));
  }

  get hasEnded(): boolean {
    return this.machine.ending !== NO_ENDING;
  }

  /** The index of the seat that must decide now. It is 0 in a game of one seat, and once the game has ended. */
  get turn(): number {
    const { turn } = this.game.layout;
    return turn < 0 ? 0 : this.machine.numbers[turn];
  }

  /** Whether the ban binds the seat that must decide now. */
  get isBound(): boolean {
    return this.ban?.seats.includes(this.turn) ?? false;
  }

  /** The indexes of the seats that have won. */
  get winningSeats(): readonly number[] {
    return this.machine.winningSeats;
  }

  /** What the game as it stands is worth to a seat. */
  score(seat: number): number {
    const { seats } = this.game.model;
    this.machine.begin();
    if (this.functions.score) return this.functions.score(seats?.values[seat]);
    if (this.machine.winner === null) return seats ? 1 / seats.values.length : 0;
    return this.winningSeats.includes(seat) ? 1 : 0;
  }

  /** Changes the secrets that a seat cannot see to ones that it could believe, by the game's `guess`. Quiet play only. */
  guess(seat: number): void {
    this.machine.begin();
    this.machine.viewer = seat;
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

  /** Says the first refusal that holds, and gives its index, or -1. */
  refuse({ command, args }: Move): number {
    this.machine.begin();
    return this.commands.get(command)?.refuse(...args) ?? -1;
  }

  /** Makes a move that is not refused, and those that follow by themselves. It gives the index of the outcome. */
  play({ command, args }: Move): number {
    this.machine.begin();
    const outcome = this.commands.get(command)?.run(...args) ?? 0;
    if (command.role !== "view") this.finishMove();
    return outcome;
  }

  /** Throws a Fault if the game has too many moves to list. */
  checkListable(): void {
    const action = this.program.unlistable;
    if (action) throw new Fault({ code: "limit", at: action.key, reason: tooManyMovesReason(action.name) }, [], null);
  }

  /** Lists the legal moves, and gives their number. The list stands until the next, whatever becomes of the state. */
  listMoves(): number {
    if (this.hasEnded) return 0;
    const total = this.listAll();
    if (this.ban === undefined || !this.isBound) return total;
    let allowed = 0;
    for (let action = 0; action < this.counts.length; action++) allowed += this.dropBanned(action);
    return allowed > 0 ? allowed : this.listAll();
  }

  /** Lists one action's legal moves, without the banned ones if `obeysBan`. Call `machine.beginLooking` first. */
  listAction(action: number, obeysBan: boolean): void {
    if (this.thinned.length > 0) this.forgetThinned(action);
    this.machine.viewer = this.turn;
    this.counts[action] = this.functions.actions[action].list();
    if (obeysBan) this.dropBanned(action);
  }

  /** Selects a move by its position among all that were listed. */
  select(position: number): void {
    const { counts } = this;
    let action = 0;
    let index = position;
    while (index >= counts[action]) index -= counts[action++];
    this.action = action;
    this.index = index;
  }

  listed(action: number, index: number): Move {
    const command = this.actions[action];
    const { length } = command.takes;
    return { command, args: this.functions.actions[action].args.slice(index * length, (index + 1) * length) };
  }

  selected(): Move {
    return this.listed(this.action, this.index);
  }

  /** Like `play`, for the selected move. */
  playSelected(): number {
    this.machine.begin();
    const outcome = this.functions.runListed(this.action, this.index);
    this.finishMove();
    return outcome;
  }

  legalMoves(): Move[] {
    return Array.from({ length: this.listMoves() }, (_, position) => {
      this.select(position);
      return this.selected();
    });
  }

  private listAll(): number {
    while (this.thinned.length > 0) this.forgetThinned(this.thinned[0]);
    this.machine.beginLooking();
    this.machine.viewer = this.turn;
    return this.functions.listAll(this.counts);
  }

  private dropBanned(action: number): number {
    const { ban, counts } = this;
    const count = counts[action];
    if (ban) counts[action] = keepAllowed(ban, this.actions[action], this.functions.actions[action].args, count);
    if (counts[action] < count) this.thinned.push(action);
    return counts[action];
  }

  /** An action whose moves never change lists them only once, unless its list is emptied. */
  private forgetThinned(action: number): void {
    const at = this.thinned.indexOf(action);
    if (at < 0) return;
    this.thinned.splice(at, 1);
    this.functions.actions[action].args.length = 0;
  }

  private finishMove(): void {
    this.machine.moves++;
    this.functions.settle();
  }
}
