/** The state of one game, and the steps of a move. A match adds commands and a history; the analyses use it bare. */
import { holds, read } from "../formula/code.js";
import type { DiceState } from "../formula/dice.js";
import { Frame, fail } from "../formula/frame.js";
import { showValue } from "../formula/literals.js";
import { NO_ENTITY, type Value } from "../formula/types.js";
import { LIMITS, megabytes } from "../problems/limits.js";
import { grouped, quote } from "../problems/words.js";
import type { Span } from "../problems/written.js";
import type { ListedMove, Move } from "./moves.js";
import type { Program } from "./program.js";

export const NO_ENDING = -1;

/** Everything that play can change, copied. */
export interface Snapshot {
  /** In the order of the rulebook's `state`. */
  readonly values: readonly Value[];
  readonly dice: DiceState | undefined;
  readonly ending: number;
  readonly winner: string | null;
}

function copy(value: Value | undefined): Value {
  return typeof value === "object" ? value.slice() : (value as Value);
}

export class Machine extends Frame {
  /** An index of the program's endings. */
  ending: number = NO_ENDING;
  winner: string | null = null;
  /** The index of the outcome of the block that finished last. */
  outcome = 0;
  /** Whether something that an invariant reads has changed since they were checked. */
  unchecked = true;
  /** Moves made, automatic ones too. */
  moves = 0;
  /** How often each outcome has occurred, by its id. */
  readonly counts: Float64Array;
  /** What the current command has said. */
  said: string[] = [];
  private saidLength = 0;

  constructor(readonly program: Program) {
    super(program.rules.layout);
    this.counts = new Float64Array(program.rules.outcomeNames.length);
    this.reset("");
  }

  /** Back to before the opening. */
  reset(seed: string): void {
    const { state, layout } = this.program.rules;
    for (let i = 0; i < state.length; i++) this.slots[state[i].slot] = copy(layout.slots[state[i].slot]);
    this.dice.reseed(seed);
    this.ending = NO_ENDING;
    this.winner = null;
    this.moves = 0;
    this.unchecked = true;
  }

  save(): Snapshot {
    const values = this.program.rules.state.map(({ slot }) => copy(this.slots[slot]));
    return { values, dice: this.dice.save(), ending: this.ending, winner: this.winner };
  }

  restore({ values, dice, ending, winner }: Snapshot): void {
    const { state } = this.program.rules;
    for (let i = 0; i < state.length; i++) this.slots[state[i].slot] = copy(values[i]);
    this.dice.restore(dice);
    this.ending = ending;
    this.winner = winner;
  }

  /** Starts the count of work and of text for a new command. */
  begin(): void {
    this.work = LIMITS.work;
    this.saidLength = 0;
    if (this.said.length > 0) this.said = [];
  }

  say(text: string, at: Span): void {
    this.countSaid(text.length, at);
    this.said.push(text);
  }

  countSaid(length: number, at: Span): void {
    this.saidLength += length + 1;
    if (this.saidLength > LIMITS.saidCharacters) {
      fail(at, `this passes the limit of ${megabytes(LIMITS.saidCharacters)} of text for one command`);
    }
  }

  open(): void {
    this.begin();
    this.program.opening(this);
    this.settle();
  }

  /** Puts the move's arguments in their cells, and gives the index of the first refusal that holds, or -1. */
  refusalOf(move: Move): number {
    this.bind(move);
    const { refusals } = move.compiled;
    for (let i = 0; i < refusals.length; i++) if (holds(this, refusals[i])) return i;
    return -1;
  }

  /** Puts the legal ones among some moves at the start of a list, and gives their number. */
  legal(moves: readonly ListedMove[], into: ListedMove[]): number {
    if (this.ending !== NO_ENDING) return 0;
    this.work = LIMITS.work;
    let count = 0;
    for (let i = 0; i < moves.length; i++) {
      const move = moves[i];
      if (move.isRefused === undefined || move.isRefused(this) === false) into[count++] = move;
    }
    return count;
  }

  /** Makes a move that is not refused, and those that follow by themselves. It gives the index of the outcome. */
  play(move: Move): number {
    this.begin();
    this.bind(move);
    move.compiled.run(this);
    const outcome = move.compiled.command.outcomes.length > 1 ? this.outcome : 0;
    if (move.compiled.command.isView) return outcome;
    this.moves++;
    this.settle();
    return outcome;
  }

  private bind({ compiled: { slots }, args }: Move): void {
    for (let i = 0; i < slots.length; i++) this.slots[slots[i]] = args[i];
  }

  /** Invariants, endings and automatic moves, until the game ends or waits for a command. */
  private settle(): void {
    const { invariants, automatic } = this.program;
    for (let made = 0; ; made++) {
      for (let i = 0; this.unchecked && i < invariants.length; i++) {
        const { invariant, holds: test } = invariants[i];
        if (!holds(this, test))
          fail(invariant.test.at, `the invariant ${quote(invariant.name)} is broken`, [invariant.test]);
      }
      this.unchecked = false;
      if (this.end()) return;
      let next = 0;
      while (next < automatic.length && read(this, automatic[next].due) === false) next++;
      if (next === automatic.length) return;
      const { test, run } = automatic[next];
      if (made === LIMITS.automaticMoves) {
        fail(test.at, `this still holds after the limit of ${grouped(LIMITS.automaticMoves)} automatic moves`, [test]);
      }
      run(this);
      this.moves++;
    }
  }

  private end(): boolean {
    const { endings } = this.program;
    for (let i = 0; i < endings.length; i++) {
      if (!holds(this, endings[i].holds)) continue;
      const { ending, winner, run } = endings[i];
      if (winner !== undefined && ending.winner !== undefined) {
        const { type } = ending.winner;
        const value = read(this, winner);
        const isNone = (type.is === "entity" || type.is === "none") && value === NO_ENTITY;
        this.winner = isNone ? null : showValue(value, type);
      }
      this.ending = i;
      run(this);
      return true;
    }
    return false;
  }
}
