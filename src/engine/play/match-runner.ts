/** Runs one match: it takes commands, gives the game's replies, and keeps a history that can be undone. */

import type { Expression } from "../model/expression.js";
import { BUILT_IN_REFUSALS, type BuiltInRefusal, hasLiveChoices } from "../model/model.js";
import type { Value } from "../model/types.js";
import { Fault, type NamedValue } from "../problems/fault.js";
import type { Problem } from "../problems/problem.js";
import { type Chance, type DrawListener, ForcedChance, type Roll, watchedChance } from "../runtime/chance.js";
import type { Said } from "../runtime/machine.js";
import type { Probe } from "../runtime/probe.js";
import type { RandomState } from "../runtime/random.js";
import { RuleError } from "../runtime/rule-error.js";
import type { Decision } from "./bots/bot.js";
import { Opponents } from "./bots/opponents.js";
import { commandOf, type Misread, readCommand } from "./commands/read-command.js";
import type { CompiledGame } from "./compiled-game.js";
import { Engine } from "./engine.js";
import { valuesIn } from "./explain/values-in.js";
import { History } from "./history.js";
import { toLines, transcriptLines } from "./lines.js";
import { type Move, spell } from "./moves.js";
import { moveForSeat, Observation, shownToOthers } from "./observation.js";
import type { PlayedCommand } from "./played-command.js";
import { outcomeName } from "./sealed-round.js";

export interface MatchOptions {
  readonly seed: string;
  readonly probe?: MatchProbe;
  /** Forced results for the game's first draws, those of the opening included. */
  readonly rolls?: readonly Roll[];
  /** An engine to use in place of a new one. No other match may still be using it. */
  readonly engine?: Engine;
  /** What the game draws from, in place of `rolls` and the seed. Such a match cannot be undone, or go on after a fault. */
  readonly chance?: Chance;
  /** This is called with the result of each of the game's draws, whether it is forced or seeded. */
  readonly onDraw?: DrawListener;
}

/** A probe that is also told why each declared bot chose its command. */
export interface MatchProbe extends Probe<Engine> {
  decided?(bot: string, decision: Decision): void;
}

function asTyped(line: string): string {
  return toLines(line.trim().replace(/\s*\n\s*/g, " "))[0];
}

export class MatchRunner {
  readonly engine: Engine;
  readonly seed: string;
  readonly chance: ForcedChance;
  readonly transcript: string[];
  /** What the opening said. */
  readonly opening: readonly Said[];
  readonly played: PlayedCommand[] = [];
  readonly opponents: Opponents;
  /** The last command, if it faulted. */
  faulted: string | undefined;
  private readonly history: History;
  /** For each move, what `undo` must go back to. */
  private readonly marks: Array<{ played: number; lines: number; botState: RandomState }> = [];
  private readonly probe: MatchProbe | undefined;
  private readonly canRewind: boolean;

  /** Plays the opening. It throws a Fault if that fails. */
  constructor(
    readonly game: CompiledGame,
    { seed, probe, rolls = [], engine, chance, onDraw }: MatchOptions,
  ) {
    this.seed = seed.normalize("NFC");
    this.probe = probe;
    this.canRewind = chance === undefined;
    this.engine = engine ?? new Engine(game, probe ? "probed" : "play");
    this.opponents = new Opponents(this.engine, this.seed);
    const { state, hooks, program } = this.engine;
    this.chance = new ForcedChance(hooks.seeded);
    this.chance.waiting = rolls.toReversed();
    state.random.seed(this.seed);
    hooks.chance = chance ?? (onDraw ? watchedChance(this.chance, onDraw) : this.chance);
    hooks.probe = probe;
    probe?.start(program.sites, this.engine);
    this.guard(null, () => this.engine.open());
    this.opening = [...state.said];
    this.transcript = transcriptLines(game, state.said);
    this.history = new History(this.engine);
  }

  get ending(): string | null {
    return this.game.model.endings[this.engine.state.ending]?.name ?? null;
  }

  get winner(): string | null {
    return this.engine.state.winner;
  }

  get warnings(): Problem[] {
    return this.engine.warnings;
  }

  /** The index of the seat that must decide now. There is none in a game with no `turn`, or one that has ended. */
  get turn(): number | undefined {
    return this.game.model.seats && !this.engine.hasEnded ? this.engine.turn : undefined;
  }

  /**
   * Sends a typed line, or one of the legal moves. A view is asked by the seat whose turn it is.
   * `by` is the bot that chose the command. If a rule fails, this throws a Fault, and the match is as it was.
   */
  send(input: string | Move, { by }: { by?: string } = {}): PlayedCommand {
    const { engine, opponents, probe, turn: seat } = this;
    const typed = asTyped(typeof input === "string" ? input : spell(input));
    // A bot's command moves the bots' generator on, even when it comes from a save and no bot was asked.
    const retraced =
      by === undefined ? undefined : this.guard(null, () => opponents.retrace(by, probe?.decided !== undefined));
    if (by !== undefined && retraced?.decision) probe?.decided?.(by, retraced.decision);
    engine.beginCommand();
    const move = typeof input === "string" ? this.guard(typed, () => this.read(input, engine.turn)) : input;
    const command = "refusal" in move ? typed : toLines(spell(move))[0];
    const isOver = engine.hasEnded && move.command?.role === "action";
    if (isOver || "refusal" in move) {
      const hint = "hint" in move && !isOver ? move.hint : `It ended in ${this.ending}. Only views still answer.`;
      const outcome = "refusal" in move && !isOver ? move.refusal : "game_over";
      const said = this.guard(command, () => this.sayBuiltIn(outcome, move, engine.turn));
      return this.record({ command, outcome, refused: true, hint, seat, said });
    }
    const shown = shownToOthers(engine, move.command, command);
    const result = this.guard(command, () => this.attempt(move, engine.turn));
    if (retraced) opponents.state = retraced.state;
    const isMove = !result.refused && move.command.role === "action";
    return this.record({ command, ...result, by, seat, shown: isMove ? shown : undefined, said: engine.state.said });
  }

  /**
   * Like `send`, for a line that names copies by position. The move is recorded with the engine's names. A line that is
   * not understood is only answered, as a replay might read it as a move.
   */
  sendByPosition(line: string): PlayedCommand {
    const { turn } = this.engine;
    const move = this.guard(null, () => this.read(line, turn, true));
    return "refusal" in move ? this.guard(null, () => this.answer(line, move, turn)) : this.send(move);
  }

  /** Adds a line that was not understood, with the reply that it got, and does not read it again. */
  addMisread(line: string, outcome: Misread["refusal"], reply: readonly string[]): PlayedCommand {
    const said = reply.map((text) => ({ text }));
    const hint = "It was not understood when it was typed.";
    return this.record({ command: asTyped(line), outcome, refused: true, hint, seat: this.turn, said });
  }

  /**
   * Answers a view for a seat, whoever's turn it is, and keeps no record of that. For an action, this gives nothing.
   */
  look(line: string, seat: number, byPosition = false): PlayedCommand | undefined {
    if (commandOf(this.game, line.trim().normalize("NFC"))?.role === "action") return undefined;
    return this.guard(null, () => this.answer(line, this.read(line, seat, byPosition), seat));
  }

  /** What a seat knows of the match as it stands. With no seat, that is everything. */
  observe(seat: number | undefined): Observation {
    return new Observation(this, seat);
  }

  replay(): Iterable<Engine> {
    return this.history.replay(new Engine(this.game, "quiet"));
  }

  /** Takes back the last move, and the views and refusals since. It gives that move, if there was one. */
  undo(): PlayedCommand | undefined {
    const mark = this.marks.pop();
    if (!mark) return undefined;
    this.history.rewind(this.marks.length);
    this.transcript.length = mark.lines;
    this.opponents.state = mark.botState;
    this.faulted = undefined;
    return this.played.splice(mark.played)[0];
  }

  /** The moves that `undo` can take back. */
  movesMade(): PlayedCommand[] {
    return this.marks.map(({ played }) => this.played[played]);
  }

  legalMoves(): Move[] {
    this.engine.legal.checkListable();
    return this.guard(null, () => this.engine.legal.all());
  }

  /** The legal moves as they would be typed. */
  legalCommands(): string[] {
    return this.legalMoves().map(spell);
  }

  /** The move that a bot would make now, if it has any. Asking changes nothing. */
  botMove(name: string, movesLeft = Infinity): Move | undefined {
    return this.guard(null, () => this.opponents.ask(name, movesLeft));
  }

  /** Like `botMove`, a moment at a time, as a searching bot may be slow. Do nothing else with the match meanwhile. */
  *botThinking(name: string): Generator<void, Move | undefined> {
    let isReady = false;
    try {
      while (!this.guard(null, () => this.opponents.ponder(name, Infinity))) yield;
      isReady = true;
    } finally {
      if (!isReady) this.opponents.interrupt(name);
    }
    return this.botMove(name);
  }

  /** The value of a formula that the game has checked. */
  evaluate(formula: Expression): Value {
    this.engine.beginCommand();
    return this.guard(null, () => this.engine.evaluate(formula));
  }

  valuesIn(formulas: readonly Expression[]): NamedValue[] {
    return valuesIn(this.engine, formulas);
  }

  /** Replies to a view, or to a line that was not understood, and keeps no record of it. */
  private answer(line: string, move: Move | Misread, seat: number): PlayedCommand {
    const typed = asTyped(line);
    const result =
      "refusal" in move
        ? { command: typed, byPosition: typed, outcome: move.refusal, refused: true, hint: move.hint }
        : { command: toLines(spell(move))[0], ...this.attempt(move, seat) };
    const said = [...("refusal" in move ? this.sayBuiltIn(move.refusal, move, seat) : this.engine.state.said)];
    return { ...result, seat, said, lines: transcriptLines(this.game, said) };
  }

  /** Once the game is over, an action's `from` is not worked out, as it may no longer make sense. */
  private read(line: string, seat: number, byPosition = false): Move | Misread {
    const text = line.trim().normalize("NFC");
    const command = this.engine.hasEnded ? commandOf(this.game, text) : undefined;
    if (command?.role === "action" && hasLiveChoices(command)) return { refusal: "bad_argument", hint: "", command };
    return readCommand(this.engine, text, seat, byPosition);
  }

  /**
   * Says a built-in refusal: by the bad argument's own `say`, or else by the game's `messages`, or else in the usual
   * words.
   */
  private sayBuiltIn(outcome: BuiltInRefusal, move: Move | Misread, seat: number): readonly Said[] {
    const { state, functions } = this.engine;
    const earlier = outcome === "bad_argument" && "earlier" in move ? move.earlier : undefined;
    const own = move.command && earlier && this.engine.argumentsOf(move.command)[earlier.length]?.say;
    const reworded = functions.messages[[...this.game.model.messages.keys()].indexOf(outcome)];
    this.engine.beginCommand(seat);
    if (own) own(...earlier);
    else if (reworded) reworded();
    else return [{ text: BUILT_IN_REFUSALS[outcome] }];
    return state.said;
  }

  private attempt(move: Move, seat: number): Pick<PlayedCommand, "outcome" | "refused" | "byPosition"> {
    const { engine, chance } = this;
    const { command } = move;
    const byPosition = this.game.hidesCopyNumbers ? toLines(spell(moveForSeat(engine, move, seat)))[0] : undefined;
    const refusal = engine.refuse(move);
    if (refusal >= 0) return { outcome: command.refusals[refusal].name, refused: true, byPosition };
    chance.used.length = 0;
    const outcome = outcomeName(command, engine.play(move));
    if (command.role === "action") {
      this.history.add(move, chance.used.slice());
      this.marks.push({ played: this.played.length, lines: this.transcript.length, botState: this.opponents.state });
    }
    return { outcome, refused: false, byPosition };
  }

  private record(made: Omit<PlayedCommand, "lines">): PlayedCommand {
    // The list is copied, as the engine reuses an empty one for the next command.
    const played = { ...made, said: [...made.said], lines: transcriptLines(this.game, made.said) };
    this.faulted = undefined;
    this.played.push(played);
    this.transcript.push(`> ${played.command}`.trimEnd());
    for (const line of played.lines) this.transcript.push(line);
    return played;
  }

  /**
   * Runs some rules. If one fails, this takes the command back, and throws a Fault with the values as they were then.
   */
  private guard<T>(command: string | null, run: () => T): T {
    try {
      return run();
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      const values = this.valuesIn(error.involved);
      if (command !== null) {
        if (this.canRewind) this.history.rewind(this.history.length);
        this.faulted = command;
      }
      throw new Fault(error, values, command);
    }
  }
}
