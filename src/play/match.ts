/** One game in play: commands in, lines out, with a history that can be undone. */
import type { Expression } from "../model/expression.js";
import { BUILT_IN_REFUSALS, type BuiltInRefusal } from "../model/model.js";
import type { Value } from "../model/types.js";
import { Fault, type NamedValue } from "../problems/fault.js";
import { distinct, type Problem } from "../problems/problem.js";
import { warningOf } from "../problems/problems.js";
import { printable } from "../problems/words.js";
import { ForcedChance, type Roll } from "../runtime/chance.js";
import type { Probe } from "../runtime/probe.js";
import { Random } from "../runtime/random.js";
import { RuleError } from "../runtime/rule-error.js";
import { type Bot, botFor, botSeed } from "./bot.js";
import { Engine } from "./engine.js";
import type { Game } from "./game.js";
import { History } from "./history.js";
import { type Move, spell } from "./moves.js";
import { readCommand } from "./read-command.js";
import { valuesIn } from "./values-in.js";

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

export interface MatchOptions {
  readonly seed: string;
  readonly probe?: Probe<Engine>;
  /** Forced results, in place from before the opening. */
  readonly rolls?: readonly Roll[];
}

export interface SendOptions {
  /** The bot that chose the command. */
  readonly by?: string;
  /** Takes `\u202e` in a name as six characters, and never as the one that a transcript spells so. */
  readonly isLiteral?: boolean;
}

/** A transcript's lines have no control characters or trailing space, and one spelling of each accent. */
export function toLines(texts: readonly string[]): string[] {
  return texts
    .flatMap((text) => text.replace(/\r?\n$/, "").split(/\r?\n/))
    .map((line) => printable(line.trimEnd()).normalize("NFC"));
}

export class Match {
  readonly engine: Engine;
  readonly seed: string;
  readonly chance: ForcedChance;
  readonly transcript: string[];
  readonly played: PlayedCommand[] = [];
  /** The last command, if it faulted. */
  faulted: string | undefined;
  private readonly history: History;
  /** For each move, the lengths of `played` and of the transcript before it. */
  private readonly marks: Array<readonly [played: number, lines: number]> = [];
  private readonly bots = new Map<string, Bot>();
  private readonly botRandom: Random;
  /** How many values `botRandom` has given, and how many of the commands are bots'. Undo and faults part the two. */
  private drawn = 0;
  private botCommands = 0;

  /** Plays the opening. It throws a Fault if that fails. */
  constructor(
    readonly game: Game,
    { seed, probe, rolls = [] }: MatchOptions,
  ) {
    this.seed = seed.normalize("NFC");
    this.botRandom = new Random().seed(botSeed(this.seed));
    this.engine = new Engine(game, probe ? "probed" : "play");
    const { machine, program } = this.engine;
    this.chance = new ForcedChance(machine.seeded);
    this.chance.waiting = rolls.toReversed();
    machine.random.seed(this.seed);
    machine.chance = this.chance;
    machine.probe = probe;
    probe?.start(program.sites, this.engine);
    this.guard(null, () => this.engine.open());
    this.transcript = toLines(machine.said);
    this.history = new History(this.engine);
  }

  get ending(): string | null {
    return this.game.model.endings[this.engine.machine.ending]?.name ?? null;
  }

  get winner(): string | null {
    return this.engine.machine.winner;
  }

  /** What has looked wrong in play so far, once for each place. */
  get warnings(): Problem[] {
    return distinct([...this.engine.machine.warnings.values()].map(warningOf));
  }

  /** Throws a Fault, having changed nothing, if a rule fails. */
  send(line: string, { by, isLiteral }: SendOptions = {}): PlayedCommand {
    const typed = toLines([line.trim().replace(/\s*\n\s*/g, " ")])[0];
    const move = readCommand(this.game, line.trim().normalize("NFC"), isLiteral);
    const command = "refusal" in move ? typed : toLines([spell(move)])[0];
    const refuse = (outcome: BuiltInRefusal, hint: string): PlayedCommand =>
      this.record({ command, outcome, refused: true, lines: [BUILT_IN_REFUSALS[outcome]], hint });
    if (this.engine.hasEnded && move.command?.role === "action") {
      return refuse("game_over", `It ended in ${this.ending}. Only views still answer.`);
    }
    if ("refusal" in move) return refuse(move.refusal, move.hint);
    const result = this.guard(command, () => this.attempt(move));
    return this.record({ command, ...result, lines: toLines(this.engine.machine.said), ...(by ? { by } : {}) });
  }

  /** Takes back the last move, and the views and refusals since. It gives that move, if there was one. */
  undo(): PlayedCommand | undefined {
    const mark = this.marks.pop();
    if (!mark) return undefined;
    this.history.rewind(this.marks.length);
    this.transcript.length = mark[1];
    this.faulted = undefined;
    const undone = this.played.splice(mark[0]);
    this.botCommands -= undone.filter(({ by }) => by).length;
    return undone[0];
  }

  /** The moves that `undo` can take back. */
  movesMade(): PlayedCommand[] {
    return this.marks.map(([index]) => this.played[index]);
  }

  legalMoves(): string[] {
    this.engine.checkListable();
    return this.guard(null, () => this.engine.legalMoves()).map(spell);
  }

  /** The command that a bot would send now, if it has any. Asking changes nothing. */
  botCommand(name: string): string | undefined {
    const { engine, botRandom } = this;
    if (this.drawn > this.botCommands) {
      botRandom.seed(botSeed(this.seed));
      this.drawn = 0;
    }
    for (; this.drawn < this.botCommands; this.drawn++) botRandom.next();
    const bot = this.bots.get(name) ?? botFor(engine, name);
    this.bots.set(name, bot);
    if (!this.guard(null, () => bot.decide(botRandom))) return undefined;
    this.drawn++;
    return spell(engine.selected());
  }

  /** The value of a formula that the game has checked. */
  evaluate(formula: Expression): Value {
    const { machine } = this.engine;
    machine.begin();
    return this.guard(null, () => this.game.evaluate(formula, machine));
  }

  valuesIn(formulas: readonly Expression[]): NamedValue[] {
    return valuesIn(this.engine, formulas);
  }

  private attempt(move: Move): Pick<PlayedCommand, "outcome" | "refused"> {
    const { engine, chance } = this;
    const { command } = move;
    const refusal = engine.refuse(move);
    if (refusal >= 0) return { outcome: command.refusals[refusal].name, refused: true };
    chance.used.length = 0;
    const outcome = command.outcomes[engine.play(move)].name;
    if (command.role === "action") {
      this.history.add(move, chance.used.slice());
      this.marks.push([this.played.length, this.transcript.length]);
    }
    return { outcome, refused: false };
  }

  private record(played: PlayedCommand): PlayedCommand {
    this.faulted = undefined;
    this.played.push(played);
    if (played.by) this.botCommands++;
    this.transcript.push(`> ${played.command}`.trimEnd());
    for (const line of played.lines) this.transcript.push(line);
    return played;
  }

  /** Makes a Fault of a RuleError, with the values as they were when it failed, then takes the command back. */
  private guard<T>(command: string | null, run: () => T): T {
    try {
      return run();
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      const values = this.valuesIn(error.involved);
      if (command !== null) {
        this.history.rewind(this.history.length);
        this.faulted = command;
      }
      throw new Fault(error, values, command);
    }
  }
}
