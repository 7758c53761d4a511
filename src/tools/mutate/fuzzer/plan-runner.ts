/** Plays plans on one game. A start is put straight in the state, so no `given` is loaded for it. */
import type { Program } from "../../../engine/compile/program.js";
import { hasLiveChoices } from "../../../engine/model/model.js";
import { Opponents } from "../../../engine/play/bots/opponents.js";
import { commandOf, readCommand } from "../../../engine/play/commands/read-command.js";
import type { CompiledGame } from "../../../engine/play/compiled-game.js";
import { Engine } from "../../../engine/play/engine.js";
import { toLines } from "../../../engine/play/lines.js";
import { type MatchProbe, MatchRunner } from "../../../engine/play/match-runner.js";
import { type Move, spell } from "../../../engine/play/moves.js";
import { Fault } from "../../../engine/problems/fault.js";
import { labelledText } from "../../../engine/problems/source-text.js";
import type { Chance, Roll } from "../../../engine/runtime/chance.js";
import type { Stores } from "../../../engine/runtime/layout.js";
import type { Said } from "../../../engine/runtime/machine.js";
import { RuleError } from "../../../engine/runtime/rule-error.js";
import { type Plan, type PlanStep, type Recording, type Start, USUAL_START } from "./plan.js";

/** So many loop turns and calls take about as long as a plain step. */
const EFFORT_PER_STEP = 100;
/** What these cost, in plain steps. */
const OPENING_STEPS = 5;
const READING_STEPS = 4;

/** Gives nothing if a rule fails. */
export function unlessFaulty<T>(play: () => T): T | undefined {
  try {
    return play();
  } catch (error) {
    if (error instanceof Fault || error instanceof RuleError) return undefined;
    throw error;
  }
}

function toRoll(text: string): Roll {
  return labelledText("rolls", text);
}

interface Reading {
  readonly move: Move;
  readonly spelling: string;
}

export class PlanRunner {
  readonly engine: Engine;
  private steps = 0;
  private readonly stores: Stores;
  private start: Start = USUAL_START;
  private opponents: Opponents | undefined;
  /** Of the lines that mean the same in every state. */
  private readonly readings = new Map<string, Reading>();

  /** Every cell must be a part of the game's state. */
  constructor(
    readonly game: CompiledGame,
    program?: Program,
  ) {
    const { numbers, objects } = game.layout.start;
    this.stores = { numbers: numbers.slice(), objects: objects.slice() };
    this.engine = new Engine(game, "play", { start: this.stores, program });
  }

  /** The work done so far, in steps. */
  get work(): number {
    return this.steps + this.engine.effort / EFFORT_PER_STEP;
  }

  /** The match lasts until the next is opened. There is none if the opening faults, or leaves a roll over. */
  open({ start, seed, rolls }: Plan, probe?: MatchProbe, chance?: Chance): MatchRunner | undefined {
    const { game, engine } = this;
    for (const { store, index } of this.start.keys()) this.stores[store][index] = game.layout.start[store][index];
    for (const [{ store, index }, value] of start) this.stores[store][index] = value;
    this.start = start;
    this.opponents = undefined;
    this.steps += OPENING_STEPS;
    engine.clearWarnings();
    const match = unlessFaulty(() => new MatchRunner(game, { seed, engine, probe, chance, rolls: rolls.map(toRoll) }));
    return match?.chance.waiting.length === 0 ? match : undefined;
  }

  /**
   * The reply to a step, as lines: how the game has ended, the seat that moved, the outcome, and what was said.
   * There is none if the step faults, leaves a roll over, or its bot has no move.
   */
  play(match: MatchRunner, { command, bot, rolls }: PlanStep): string | undefined {
    this.steps++;
    const seat = match.turn ?? "";
    if (rolls.length > 0) match.chance.waiting = rolls.map(toRoll).reverse();
    const reply = unlessFaulty(() => (bot === undefined ? this.send(match, command) : this.sendFor(match, bot)));
    return reply === undefined || match.chance.waiting.length > 0 ? undefined : `${endOf(match)}\n${seat}\n${reply}`;
  }

  /** The command that a bot would send now, if it has any. */
  ask(match: MatchRunner, bot: string): string | undefined {
    const move = this.opponentsOf(match).ask(bot);
    return move && spell(move);
  }

  /** Gives nothing if the plan cannot be played to its end. */
  record(plan: Plan): Recording | undefined {
    const match = this.open(plan);
    if (!match) return undefined;
    const replies = [openingOf(match)];
    for (const step of plan.steps) {
      const reply = this.play(match, step);
      if (reply === undefined) return undefined;
      replies.push(reply);
    }
    return { plan, replies };
  }

  /** After how many steps this game first replies otherwise, if it does within `most`. */
  departure({ plan, replies }: Recording, most: number = plan.steps.length): number | undefined {
    const match = this.open(plan);
    if (!match || openingOf(match) !== replies[0]) return 0;
    for (let i = 0; i < Math.min(most, plan.steps.length); i++)
      if (this.play(match, plan.steps[i]) !== replies[i + 1]) return i + 1;
    return undefined;
  }

  private opponentsOf({ seed }: MatchRunner): Opponents {
    this.opponents ??= new Opponents(this.engine, seed);
    return this.opponents;
  }

  /** A bot's step names no outcome, so its reply has none. */
  private sendFor(match: MatchRunner, bot: string): string | undefined {
    const command = this.ask(match, bot);
    if (command === undefined) return undefined;
    const opponents = this.opponentsOf(match);
    const { state } = opponents.retrace(bot, false);
    const reply = this.send(match, command);
    opponents.state = state;
    return reply.slice(reply.indexOf("\n"));
  }

  /** Most of a match's time goes on its transcript and its history, so it is left only the built-in refusals. */
  private send(match: MatchRunner, line: string): string {
    const { engine } = this;
    engine.beginCommand();
    const read = this.read(line);
    if (!read) {
      const { outcome, command, said } = match.send(line);
      return `${outcome}\n${command}${saidText(said)}`;
    }
    const { move, spelling } = read;
    const refusal = engine.refuse(move);
    const { name } = refusal >= 0 ? move.command.refusals[refusal] : move.command.outcomes[engine.play(move)];
    return `${name}\n${spelling}${saidText(engine.state.said)}`;
  }

  private read(line: string): Reading | undefined {
    const { engine, readings } = this;
    const known = readings.get(line);
    if (engine.hasEnded && (known?.move.command ?? commandOf(this.game, line))?.role === "action") return undefined;
    if (known) return known;
    this.steps += READING_STEPS;
    const move = readCommand(engine, line);
    if ("refusal" in move) return undefined;
    const reading = { move, spelling: spell(move) };
    if (!hasLiveChoices(move.command)) readings.set(line, reading);
    return reading;
  }
}

/** Two replies are alike when their lines in a transcript are. */
function saidText(said: readonly Said[]): string {
  let all = "";
  for (const { text, to } of said)
    all += `\n${to ? `[${to}]` : ""}${text.includes("\n") ? toLines(text).join("\n") : text.trimEnd()}`;
  return all;
}

/** The reply of a match that has only been opened. */
export function openingOf(match: MatchRunner): string {
  return `${endOf(match)}\n${match.transcript.join("\n")}`;
}

/** A reply's first line. It is empty while the game goes on. */
function endOf({ ending, winner }: MatchRunner): string {
  return ending === null ? "" : JSON.stringify({ ending, winner: winner ?? undefined });
}

export function endIn(reply: string): { readonly ending: string | null; readonly winner?: string } {
  const [line] = reply.split("\n", 1);
  return line === "" ? { ending: null } : JSON.parse(line);
}

/** The index of the seat that was to move. There is none in a game with no seats, or after the end. */
export function seatIn(reply: string): number | undefined {
  const [, seat] = reply.split("\n", 2);
  return seat === "" ? undefined : Number(seat);
}

export function outcomeIn(reply: string): string {
  return reply.split("\n", 3)[2];
}
