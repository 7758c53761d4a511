/** What generated code runs on. It holds one game's state, and the counters that keep a command within its limits. */
import type { Edition } from "../model/edition.js";
import type { Expression } from "../model/expression.js";
import type { Stored } from "../model/facts.js";
import type { Model } from "../model/model.js";
import type { Value } from "../model/types.js";
import { LIMITS } from "../problems/limits.js";
import type { Diagnostic } from "../problems/problems.js";
import type { Span } from "../problems/source-text.js";
import { grouped } from "../problems/words.js";
import { type Chance, SeededChance } from "./chance.js";
import type { Probe } from "./probe.js";
import { Random, type RandomState } from "./random.js";
import { fail } from "./rule-error.js";
import type { Stores } from "./state-layout.js";

export const NO_ENDING = -1;

export const NO_SEATS: readonly number[] = [];

/** Copying or scanning this many items is about as much work as one turn of a loop. */
export const ITEMS_PER_TURN = 32;

/** A copy of everything that play can change. */
export interface Snapshot extends Stores {
  readonly random: RandomState;
  readonly ending: number;
  readonly winner: string | null;
  readonly winningSeats: readonly number[];
}

/** A line that the game said. If it is not for everyone, `to` has the indexes of the seats that hear it. */
export interface Said {
  readonly text: string;
  readonly to?: readonly number[];
}

/** A call that `later` has queued. */
export interface QueuedCall {
  readonly routine: (...args: Value[]) => unknown;
  readonly args: Value[];
}

function copyOf(value: Value): Value {
  return typeof value === "object" ? value.slice() : value;
}

export class Machine implements Stores {
  readonly edition: Edition;
  readonly numbers: number[];
  readonly objects: Value[];
  readonly random = new Random();
  readonly seeded: Chance = new SeededChance(this.random);
  chance: Chance = this.seeded;
  /** The index of the ending that the game has reached, or `NO_ENDING`. */
  ending: number = NO_ENDING;
  /** The ending's `winner` as text, such as "Ann, Bob". It is null in a draw, and empty if all lose. */
  winner: string | null = null;
  /** The indexes of the seats that `winner` names. */
  winningSeats = NO_SEATS;
  /** Whether something that an invariant reads has changed since the invariants were last checked. */
  unchecked = true;
  /** The index of the seat whose bot, view, guess or list of moves is running. */
  viewer = 0;
  /** This is called for each variable, or entity's field, that `guess` changes. */
  onGuess: ((stored: Stored, entity: number) => void) | undefined = undefined;
  /** The number of moves made, including automatic ones. */
  moves = 0;
  /** How often each outcome has occurred, by its id. */
  readonly outcomes: Float64Array;

  /** How many more loop turns and calls this command may take. */
  work: number = LIMITS.work;
  private workLimit: number = LIMITS.work;
  /** The calls that this move has queued. Each move runs its own, so the queue is no part of the state. */
  queue: QueuedCall[] = [];
  /** The work done by earlier commands, which tells a long analysis when to pause. The code that reads it resets it. */
  effort = 0;
  /** The lines that this command has said, and their total length. */
  said: Said[] = [];
  saidLength = 0;
  /** How many more items may be stored before the state's size must be measured again. See size.ts. */
  itemsLeft: number = LIMITS.stateItems;
  /** The latest list of lists from each place in the rules during this command. They count towards the state's size. */
  nestedLists = new Map<Expression | Span, Value[]>();

  /**
   * Goes up each time the legal moves are listed, so that loop results cached for the last listing are not reused. It
   * is 0 while a command may change the state, which turns the cache off.
   */
  cacheEpoch = 0;
  private cacheEpochs = 0;

  /**
   * The locals' values, by id. No rule can call itself, so each local needs only one slot. Quiet play does not use it.
   */
  readonly locals: Value[] = [];
  probe: Probe | undefined;
  /** The warnings raised in play, one for each place in the rules. */
  readonly warnings = new Map<string, Diagnostic>();

  constructor(
    private readonly start: Stores,
    { edition, outcomeNames }: Model,
  ) {
    this.edition = edition;
    this.numbers = start.numbers.slice();
    this.objects = start.objects.map(copyOf);
    this.outcomes = new Float64Array(outcomeNames.length);
  }

  /** Goes back to the state before the opening. The random generator is left as it is. */
  reset(): void {
    this.load(this.start);
    this.ending = NO_ENDING;
    this.winner = null;
    this.winningSeats = NO_SEATS;
    this.moves = 0;
    this.unchecked = true;
    this.itemsLeft = LIMITS.stateItems;
  }

  save(): Snapshot {
    const { numbers, objects, random, ending, winner, winningSeats } = this;
    return {
      numbers: numbers.slice(),
      objects: objects.map(copyOf),
      random: random.state,
      ending,
      winner,
      winningSeats,
    };
  }

  restore(snapshot: Snapshot): void {
    this.load(snapshot);
    this.random.state = snapshot.random;
    this.ending = snapshot.ending;
    this.winner = snapshot.winner;
    this.winningSeats = snapshot.winningSeats;
  }

  /** Does what `begin` does, for work that cannot change the state and so may cache the results of loops. */
  beginReadOnly(): void {
    this.begin();
    this.cacheEpoch = ++this.cacheEpochs;
  }

  /** Resets the counters for a new command. */
  begin(): void {
    this.cacheEpoch = 0;
    this.effort += this.workLimit - this.work + (this.saidLength >> 5) + 1;
    this.work = this.workLimit;
    this.saidLength = 0;
    if (this.said.length > 0) this.said = [];
    // A fault may have left some calls waiting.
    if (this.queue.length > 0) this.queue = [];
    // To clear a long-lived map makes garbage that is slow to collect.
    if (this.nestedLists.size > 0) this.nestedLists = new Map();
  }

  /** Sets the work that each command may take. */
  limitWork(most: number): void {
    this.work += most - this.workLimit;
    this.workLimit = most;
  }

  /** The `effort`, with the work of the latest command. */
  get workDone(): number {
    return this.effort + this.workLimit - this.work;
  }

  spend(turns: number, at: Span): void {
    this.work -= turns;
    if (this.work < 0) tooMuchWork(at);
  }

  /** Counts the work of going through a list or a text of this length. */
  scan(length: number, at: Span): void {
    if (length >= ITEMS_PER_TURN) this.spend(Math.floor(length / ITEMS_PER_TURN), at);
  }

  private load({ numbers, objects }: Stores): void {
    for (let i = 0; i < numbers.length; i++) this.numbers[i] = numbers[i];
    for (let i = 0; i < objects.length; i++) this.objects[i] = copyOf(objects[i]);
  }
}

export function tooMuchWork(at: Span): never {
  return fail("limit", at, `this passes the limit of ${grouped(LIMITS.work)} loop turns and calls`);
}
