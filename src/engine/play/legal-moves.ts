/**
 * The legal moves of the seat to move. Bots list them once for each decision, so no object is made for a move: it is known
 * by the index of its action, and its index among that action's listed moves.
 */

import type { GameFunctions, Program } from "../compile/program.js";
import { actionsOf, type Command } from "../model/model.js";
import { Fault } from "../problems/fault.js";
import { tooManyMovesReason } from "../runtime/arguments.js";
import type { BotChance } from "../runtime/chance.js";
import { type Ban, keepAllowed } from "./bots/ban.js";
import type { CompiledGame } from "./compiled-game.js";
import type { Move } from "./moves.js";

/** What listing needs of an engine. */
interface Lister {
  readonly game: CompiledGame;
  readonly program: Program;
  readonly functions: GameFunctions;
  readonly hasEnded: boolean;
  readonly turn: number;
  beginListing(): void;
}

export class LegalMoves {
  /** The actions that a player can choose, which leaves out the automatic ones. */
  readonly actions: readonly Command[];
  /** How many legal moves each action had, when they were last listed. */
  readonly counts: Int32Array;
  /** The selected move. */
  action = 0;
  index = 0;
  /** While a banned seat is to move, the moves that name the banned row are not listed, unless there is no other. */
  ban: Ban | undefined = undefined;
  private readonly functions: GameFunctions;
  /** The actions from whose listed moves the ban has taken some. */
  private readonly filteredByBan = new Set<number>();

  constructor(private readonly engine: Lister) {
    this.functions = engine.functions;
    this.actions = actionsOf(engine.game.model);
    this.counts = new Int32Array(this.actions.length);
  }

  /** Whether the ban applies to the seat that must decide now. */
  get isBanned(): boolean {
    return this.ban?.seats.includes(this.engine.turn) ?? false;
  }

  /** Throws a Fault if the game has too many moves to list. */
  checkListable(): void {
    const action = this.engine.program.unlistable;
    if (action) throw new Fault({ code: "limit", at: action.key, reason: tooManyMovesReason(action.name) }, [], null);
  }

  /**
   * Lists the legal moves, and gives their number. The list stays as it is until the next call, even if the state
   * changes.
   */
  list(): number {
    if (this.engine.hasEnded) return 0;
    const total = this.listAll();
    return this.ban === undefined || !this.isBanned ? total : this.listAllowed();
  }

  /**
   * Selects the move that `list` and `select` would at a random position, and tells whether there is one. The other
   * moves may not have been listed.
   */
  pick(chance: BotChance): boolean {
    if (this.engine.hasEnded) return false;
    const onlyCounts = this.ban === undefined || !this.isBanned;
    const count = onlyCounts ? this.listAll(true) : this.list();
    if (count === 0) return false;
    this.select(chance.below(count));
    const { args, counted } = this.functions.actions[this.action];
    if (counted !== undefined && onlyCounts) args[this.index] = counted.at(this.index);
    return true;
  }

  /** Lists one action's legal moves, without the banned ones if `obeysBan`. Call the engine's `beginListing` first. */
  listAction(action: number, obeysBan: boolean): void {
    if (this.filteredByBan.size > 0) this.clearFilteredList(action);
    this.counts[action] = this.functions.actions[action].list(false);
    if (obeysBan) this.dropBanned(action);
  }

  /** Like `list` with no ban, but selections that can be counted without being listed are only counted. */
  listCheaply(): number {
    return this.listAll(true);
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

  /** Gives the position for which `select` would select this move. */
  positionOf(action: number, index: number): number {
    return this.counts.subarray(0, action).reduce((sum, count) => sum + count, index);
  }

  listed(action: number, index: number): Move {
    const command = this.actions[action];
    const { length } = command.takes;
    return { command, args: this.functions.actions[action].args.slice(index * length, (index + 1) * length) };
  }

  selected(): Move {
    return this.listed(this.action, this.index);
  }

  /** Lists the legal moves, and gives each as an object. */
  all(): Move[] {
    return Array.from({ length: this.list() }, (_, position) => {
      this.select(position);
      return this.selected();
    });
  }

  private listAll(onlyCounts = false): number {
    if (this.filteredByBan.size > 0) for (const action of this.filteredByBan) this.clearFilteredList(action);
    this.engine.beginListing();
    return this.functions.listAll(this.counts, onlyCounts);
  }

  /** Drops the banned moves from those that are listed, unless no other is left. */
  private listAllowed(): number {
    let allowed = 0;
    for (let action = 0; action < this.counts.length; action++) allowed += this.dropBanned(action);
    return allowed > 0 ? allowed : this.listAll();
  }

  private dropBanned(action: number): number {
    const { ban, counts } = this;
    const count = counts[action];
    if (ban) counts[action] = keepAllowed(ban, this.actions[action], this.functions.actions[action].args, count);
    if (counts[action] < count) this.filteredByBan.add(action);
    return counts[action];
  }

  /** An action whose moves never change lists them only once. So after a ban has taken some, its list is emptied. */
  private clearFilteredList(action: number): void {
    if (this.filteredByBan.delete(action)) this.functions.actions[action].args.length = 0;
  }
}
