/** One game in play: commands in, lines out, with a history that can be undone. */
import type { Mode } from "../formula/code.js";
import { Dice, type Roll } from "../formula/dice.js";
import { Failure } from "../formula/frame.js";
import type { Term } from "../formula/term.js";
import { sameValue, type Value } from "../formula/types.js";
import { valuesIn } from "../formula/values-in.js";
import { Fault, type NamedValue } from "../problems/fault.js";
import { printable } from "../problems/words.js";
import { Bot, botSeed } from "./bot.js";
import type { Game } from "./game.js";
import { Machine, NO_ENDING, type Snapshot } from "./machine.js";
import { type ListedMove, type Move, spell } from "./moves.js";
import { readCommand } from "./read-command.js";
import { BUILT_IN_REFUSALS, type BuiltInRefusal } from "./refusals.js";

/** A command and what came of it. */
export interface PlayedCommand {
  readonly command: string;
  readonly outcome: string;
  readonly refused: boolean;
  readonly lines: readonly string[];
  /** With a built-in refusal: for the person, and no part of the transcript. */
  readonly hint?: string;
  /** The bot that chose the command. */
  readonly by?: string;
}

/** How to take a move back: the state before it, with only the values that it changed. */
interface Undo extends Omit<Snapshot, "values"> {
  readonly turns: number;
  readonly lines: number;
  readonly changed: ReadonlyMap<number, Value>;
}

export interface MatchOptions {
  readonly seed: string;
  readonly mode?: Mode;
  /** Forced results, in place from before the opening. */
  readonly rolls?: readonly Roll[];
}

/** A transcript's lines have no control characters or trailing space, and one spelling of each accent. */
export function toLines(texts: readonly string[]): string[] {
  return texts
    .flatMap((text) => text.replace(/\r?\n$/, "").split(/\r?\n/))
    .map((line) => printable(line.trimEnd()).normalize("NFC"));
}

export class Match {
  readonly machine: Machine;
  readonly seed: string;
  readonly transcript: string[];
  readonly turns: PlayedCommand[] = [];
  private readonly undos: Undo[] = [];
  private readonly bots = new Map<string, Bot>();
  private readonly botDice: Dice;
  /** How many values `botDice` has given, and how many of the turns are bots'. Undo and faults part the two. */
  private drawn = 0;
  private botTurns = 0;

  /** Plays the opening. It throws a Fault if that fails. */
  constructor(
    readonly game: Game,
    { seed, mode, rolls = [] }: MatchOptions,
  ) {
    this.seed = seed.normalize("NFC");
    this.botDice = new Dice(botSeed(this.seed));
    this.machine = new Machine(game.program(mode));
    this.machine.reset(this.seed);
    this.machine.dice.rolls = rolls.toReversed();
    this.guard(null, () => this.machine.open());
    this.transcript = toLines(this.machine.said);
  }

  get ending(): string | null {
    return this.game.rules.endings[this.machine.ending]?.name ?? null;
  }

  /** Throws a Fault, having changed nothing, if a rule fails. `by` names the bot that chose the command. */
  send(line: string, by?: string): PlayedCommand {
    const { machine } = this;
    const typed = toLines([line.trim().replace(/\s*\n\s*/g, " ")])[0];
    const move = readCommand(machine.program, line.trim().normalize("NFC"));
    const command = "refusal" in move ? typed : toLines([spell(move)])[0];
    const refuse = (outcome: BuiltInRefusal, hint: string): PlayedCommand =>
      this.record({ command, outcome, refused: true, lines: [BUILT_IN_REFUSALS[outcome]], hint });
    if (machine.ending !== NO_ENDING && move.compiled?.command.isView === false) {
      return refuse("game_over", `It ended in ${this.ending}. Only views still answer.`);
    }
    if ("refusal" in move) return refuse(move.refusal, move.hint);
    const before = machine.save();
    const result = this.guard(command, () => this.attempt(move), before);
    if (!result.refused && !move.compiled.command.isView) this.remember(before);
    return this.record({ command, ...result, lines: toLines(machine.said), ...(by ? { by } : {}) });
  }

  /** Takes back the last move, and the views and refusals since. It gives that move, if there was one. */
  undo(): PlayedCommand | undefined {
    const undo = this.undos.pop();
    if (!undo) return undefined;
    const values = this.machine.save().values.map((value, i) => undo.changed.get(i) ?? value);
    this.machine.restore({ ...undo, values });
    this.transcript.length = undo.lines;
    const undone = this.turns.splice(undo.turns);
    this.botTurns -= undone.filter((turn) => turn.by).length;
    return undone[0];
  }

  /** The moves that `undo` can take back. */
  movesMade(): PlayedCommand[] {
    return this.undos.map((undo) => this.turns[undo.turns]);
  }

  legalMoves(): string[] {
    const { machine } = this;
    const legal: ListedMove[] = [];
    this.guard(null, () => machine.legal(machine.program.moves, legal));
    return legal.map(spell);
  }

  /** The command that a bot would send now, if it has any. Asking changes nothing. */
  botCommand(name: string): string | undefined {
    const { machine, botDice } = this;
    if (this.drawn > this.botTurns) {
      botDice.reseed(botSeed(this.seed));
      this.drawn = 0;
    }
    for (; this.drawn < this.botTurns; this.drawn++) botDice.next();
    return this.guard(null, () => {
      const bot = this.bots.get(name) ?? new Bot(machine.program, name);
      this.bots.set(name, bot);
      machine.catchUp();
      const move = bot.decide(machine, botDice);
      if (move) this.drawn++;
      return move && spell(move);
    });
  }

  /** The value of a formula that the game has checked. */
  evaluate(term: Term): Value {
    const { compiler } = this.game.plain;
    const { run } = compiler.once(term, () => compiler.code(term));
    this.machine.catchUp();
    this.machine.begin();
    return this.guard(null, () => run(this.machine));
  }

  valuesIn(terms: readonly Term[]): NamedValue[] {
    return valuesIn(terms, this.machine, this.game.plain.compiler);
  }

  private attempt(move: Move): Pick<PlayedCommand, "outcome" | "refused"> {
    const { machine } = this;
    machine.begin();
    const { command, excuses } = move.compiled;
    const refusal = machine.refusalOf(move);
    if (refusal < 0) return { outcome: command.outcomes[machine.play(move)].name, refused: false };
    excuses[refusal](machine);
    return { outcome: command.refusals[refusal].name, refused: true };
  }

  private remember({ values, ...rest }: Snapshot): void {
    const changed = new Map<number, Value>();
    this.game.rules.state.forEach(({ slot }, i) => {
      if (!sameValue(values[i], this.machine.slots[slot])) changed.set(i, values[i]);
    });
    this.undos.push({ ...rest, changed, turns: this.turns.length, lines: this.transcript.length });
  }

  private record(turn: PlayedCommand): PlayedCommand {
    this.turns.push(turn);
    if (turn.by) this.botTurns++;
    this.transcript.push(`> ${turn.command}`.trimEnd());
    for (const line of turn.lines) this.transcript.push(line);
    return turn;
  }

  /** Makes a Fault of a Failure, with the values as they were when it failed, then puts the state back. */
  private guard<T>(command: string | null, run: () => T, before?: Snapshot): T {
    try {
      return run();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      const values = this.valuesIn(error.involved);
      if (before) this.machine.restore(before);
      throw new Fault(error.at, error.reason, values, command);
    }
  }
}
