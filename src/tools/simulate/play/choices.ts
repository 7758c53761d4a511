/** Counts the values that bots give to arguments. A copy counts as its row, and a list as each of its items. */
import type { Parameter } from "../../../engine/model/expression.js";
import { isList, NO_ENTITY, rowOf, type Type, type Value } from "../../../engine/model/types.js";
import { showValue } from "../../../engine/model/values.js";
import type { Engine } from "../../../engine/play/engine.js";
import type { RevealedMove } from "../../../engine/play/sealed-round.js";
import { byCodePoint } from "../../../engine/problems/words.js";

/** A number, bool, word or entity is counted under a number. Any other value is counted under its text. */
export type ChoiceKey = number | string;

export interface ChoiceTally {
  /** Whether the argument's values are known only in play, as when `from` offers any number. */
  readonly isOpenEnded: boolean;
  /**
   * Each value that was chosen has one array of counts. It holds the moves with each outcome, then the games with each
   * ending, then the unfinished games, and the total length of all those games. The last two count the seats that chose
   * it, once in each game, and those of them that won.
   */
  readonly values: ReadonlyMap<ChoiceKey, readonly number[]>;
}

/** An open-ended argument keeps only this many values, the lowest. */
export const MOST_VALUES = 10_000;

export const zeros = (length: number): number[] => new Array(length).fill(0);

export function countedType({ type }: Parameter): Type {
  return isList(type) ? type.of : type;
}

/** An argument that the move did not ask for has no key. */
export function keyOf(value: Value, type: Type, parameter: Parameter): ChoiceKey | undefined {
  if (typeof value === "object") return showValue(value, type);
  if (typeof value === "string") return value;
  if (type.is !== "entity") return Number(value);
  return value === NO_ENTITY && parameter.test ? undefined : rowOf(type.table, Number(value));
}

export function isOpenEnded(parameter: Parameter): boolean {
  return parameter.from !== undefined && !["entity", "enum", "bool"].includes(countedType(parameter).is);
}

export function byChoiceKey(a: ChoiceKey, b: ChoiceKey): number {
  return typeof a === "number" && typeof b === "number" ? a - b : byCodePoint(String(a), String(b));
}

/** One value of one argument of an action, such as one card to play. */
interface Choice {
  /** Whether it has been chosen in the game in play. That game is added to `totals` only if it ends with no fault. */
  isMade: boolean;
  readonly outcomes: number[];
  /** This holds 1 for each seat that has chosen it in the game in play. */
  readonly choosers: number[];
  readonly totals: number[];
}

/** Small whole numbers are looked up by index, which is quicker than a map. */
const INDEXED = 1024;

class ArgumentCounter {
  readonly isList: boolean;
  /** Whether its values are their own keys. */
  readonly isPlain: boolean;
  readonly type: Type;
  private readonly indexed: Array<Choice | undefined> = [];
  private readonly all = new Map<ChoiceKey, Choice>();

  constructor(
    readonly parameter: Parameter,
    private readonly outcomes: number,
    private readonly endings: number,
    private readonly seats: number,
  ) {
    this.type = countedType(parameter);
    this.isList = isList(parameter.type);
    this.isPlain = !parameter.from && !parameter.test && this.type.is !== "bool";
  }

  choiceAt(key: ChoiceKey): Choice {
    const isIndex = typeof key === "number" && (key & (INDEXED - 1)) === key;
    return (isIndex ? this.indexed[key] : this.all.get(key)) ?? this.add(key, isIndex);
  }

  take(): ChoiceTally {
    const made = [...this.all].filter(([, { totals }]) => totals.some((count) => count > 0));
    this.all.clear();
    this.indexed.length = 0;
    return {
      isOpenEnded: isOpenEnded(this.parameter),
      values: new Map(made.map(([key, { totals }]) => [key, totals])),
    };
  }

  private add(key: ChoiceKey, isIndex: boolean): Choice {
    const choice = {
      isMade: false,
      outcomes: zeros(this.outcomes),
      choosers: zeros(this.seats),
      totals: zeros(this.outcomes + this.endings + 4),
    };
    this.all.set(key, choice);
    if (isIndex) this.indexed[Number(key)] = choice;
    return choice;
  }
}

export class ChoiceCounter {
  /** There is a counter for each argument of each action. */
  private readonly counters: ReadonlyArray<readonly ArgumentCounter[]>;
  private readonly made: Choice[] = [];
  private madeCount = 0;

  constructor(private readonly engine: Engine) {
    const endings = engine.game.model.endings.length;
    this.counters = engine.legal.actions.map(({ takes, outcomes }) =>
      takes.map((parameter) => new ArgumentCounter(parameter, outcomes.length, endings, engine.game.seatCount)),
    );
  }

  /** Notes the arguments of the move that was just made. */
  noteSelected(outcome: number, seat: number): void {
    const { legal, functions } = this.engine;
    const own = this.counters[legal.action];
    this.note(own, functions.actions[legal.action].args, legal.index * own.length, outcome, seat);
  }

  /** A sealed move is noted only once it has run, as it has no outcome before that. */
  noteRevealed({ command, args, outcome, seat }: RevealedMove): void {
    this.note(this.counters[this.engine.legal.actions.indexOf(command)], args, 0, outcome, seat);
  }

  /** Adds the finished game's choices to the totals. For an unfinished game, `ending` is the number of endings. */
  count(ending: number, moves: number, wins: Uint8Array): void {
    for (let i = 0; i < this.madeCount; i++) {
      const choice = this.made[i];
      const { outcomes, choosers, totals } = choice;
      for (let j = 0; j < outcomes.length; j++) {
        totals[j] += outcomes[j];
        outcomes[j] = 0;
      }
      totals[outcomes.length + ending]++;
      const last = totals.length - 1;
      totals[last - 2] += moves;
      for (let seat = 0; seat < choosers.length; seat++) {
        totals[last - 1] += choosers[seat];
        totals[last] += choosers[seat] & wins[seat];
        choosers[seat] = 0;
      }
      choice.isMade = false;
    }
    this.madeCount = 0;
  }

  /** Forgets the choices of a game that faulted. */
  discard(): void {
    for (const choice of this.made.slice(0, this.madeCount)) {
      choice.outcomes.fill(0);
      choice.choosers.fill(0);
      choice.isMade = false;
    }
    this.madeCount = 0;
  }

  /** Returns a tally for each argument of each action, in one list, and starts afresh. */
  take(): ChoiceTally[] {
    this.madeCount = 0;
    return this.counters.flat().map((counter) => counter.take());
  }

  /** The move's arguments are in `args`, from the index `first` on. */
  private note(
    counters: readonly ArgumentCounter[],
    args: readonly Value[],
    first: number,
    outcome: number,
    seat: number,
  ): void {
    for (let i = 0; i < counters.length; i++) {
      const counter = counters[i];
      const value = args[first + i];
      if (counter.isPlain) this.mark(counter.choiceAt(value as number), outcome, seat);
      else if (!counter.isList) this.noteValue(counter, value, outcome, seat);
      else for (const item of value as Value[]) this.noteValue(counter, item, outcome, seat);
    }
  }

  private noteValue(counter: ArgumentCounter, value: Value, outcome: number, seat: number): void {
    const key = keyOf(value, counter.type, counter.parameter);
    if (key !== undefined) this.mark(counter.choiceAt(key), outcome, seat);
  }

  private mark(choice: Choice, outcome: number, seat: number): void {
    choice.outcomes[outcome]++;
    choice.choosers[seat] = 1;
    if (choice.isMade) return;
    choice.isMade = true;
    this.made[this.madeCount++] = choice;
  }
}
