/**
 * Moves that several seats make at once. The seats are asked one after another, and each command is held, or *sealed*,
 * until the last is in. Then they all run, in the order of `turn`.
 *
 * The round is a part of the state, so undo, searches and exact odds need no code for it. It is a list with a slot for
 * each seat that decides. If seat 0 has sealed the game's second command with the argument 5, and seat 1 has yet to
 * choose, it is `[[0, 1, 5], [1]]`. On an ordinary turn it is empty.
 */
import type { GameFunctions } from "../compile/program.js";
import { type Command, SEALED_OUTCOME } from "../model/model.js";
import type { Value } from "../model/types.js";
import type { StateLayout, Stores } from "../runtime/state-layout.js";
import type { Move } from "./moves.js";

/** This stands in for the index of an outcome, while the command is held. */
export const SEALED = -1;

/** What the other seats are shown of a command in a sealed round, even after it has run. */
export const SHOWN_SEALED = "(sealed)";

type Slot = [seat: number, command: number, ...args: Value[]] | [seat: number];

export interface RevealedMove extends Move {
  readonly seat: number;
  readonly outcome: number;
}

export function outcomeName({ outcomes }: Command, outcome: number): string {
  return outcome === SEALED ? SEALED_OUTCOME : outcomes[outcome].name;
}

export class SealedRound {
  /** The moves that the last call of `seal` ran. There are none if it only held a command. */
  revealed: readonly RevealedMove[] = [];

  constructor(
    private readonly layout: StateLayout,
    private readonly state: Stores,
    private readonly functions: GameFunctions,
  ) {}

  /** Whether the seat to move is one of several that decide at once. */
  get isOpen(): boolean {
    return this.slots.length > 0;
  }

  /** Takes the move of the seat that is being asked. It gives `SEALED`, or that move's outcome if it was the last. */
  seal({ command, args }: Move): number {
    const { slots, layout } = this;
    const { numbers } = this.state;
    const seat = numbers[layout.turn];
    const own = slots.findIndex((slot) => slot[0] === seat);
    slots[own] = [seat, layout.model.commands.indexOf(command), ...args];
    const next = slots.find((slot) => slot.length === 1);
    this.revealed = next ? [] : this.reveal();
    if (!next) return this.revealed[own].outcome;
    numbers[layout.turn] = next[0];
    return SEALED;
  }

  /**
   * Drops the commands that are held, so that a searching bot must imagine them. The seat to move stays the same, and
   * the others are asked after it. This gives the number that it dropped.
   */
  forget(): number {
    const { slots } = this;
    this.state.objects[this.layout.round] = slots.map(([seat]) => [seat]);
    return slots.filter((slot) => slot.length > 1).length;
  }

  private get slots(): Slot[] {
    return this.state.objects[this.layout.round] as Slot[];
  }

  private reveal(): RevealedMove[] {
    const { slots, layout, state, functions } = this;
    state.objects[layout.round] = [];
    return slots.map(([seat, index = 0, ...args]) => {
      // The action reads this as its `mover`.
      state.numbers[layout.turn] = seat;
      return { seat, command: layout.model.commands[index], args, outcome: functions.commands[index].run(...args) };
    });
  }
}
