/** Plays plans on one game. It writes a plan's start straight into the state, since loading a `given` is slow. */

import type { Program } from "../../../engine/compile/program.js";
import { hasLiveChoices } from "../../../engine/model/model.js";
import { Opponents } from "../../../engine/play/bots/opponents.js";
import { commandOf, readCommand } from "../../../engine/play/commands/read-command.js";
import type { CompiledGame } from "../../../engine/play/compiled-game.js";
import { Engine } from "../../../engine/play/engine.js";
import { toLines } from "../../../engine/play/lines.js";
import { type MatchProbe, MatchRunner } from "../../../engine/play/match-runner.js";
import { type Move, spell } from "../../../engine/play/moves.js";
import { outcomeName } from "../../../engine/play/sealed-round.js";
import { Fault } from "../../../engine/problems/fault.js";
import { labelledText } from "../../../engine/problems/source-text.js";
import type { Chance, Roll } from "../../../engine/runtime/chance.js";
import type { Said } from "../../../engine/runtime/machine.js";
import { RuleError } from "../../../engine/runtime/rule-error.js";
import type { Stores } from "../../../engine/runtime/state-layout.js";
import { type Plan, type PlanStep, type Recording, type Start, USUAL_START } from "./plan.js";

/** This much of the engine's effort takes about as long as a plain step. */
const EFFORT_PER_STEP = 100;
/** Opening a game and parsing a command cost about this many plain steps. */
const OPENING_STEPS = 5;
const PARSING_STEPS = 4;

/** The work that an engine has done in playing some steps, counted in plain steps. */
export function workOf(steps: number, { effort }: Engine): number {
  return steps + effort / EFFORT_PER_STEP;
}

/** Returns undefined if a rule faults. */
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

interface Parse {
  readonly move: Move;
  readonly spelling: string;
}

export class PlanRunner {
  readonly engine: Engine;
  private steps = 0;
  private readonly stores: Stores;
  private start: Start = USUAL_START;
  private opponents: Opponents | undefined;
  /** Caches the parse of each line whose meaning does not depend on the state. */
  private readonly parses = new Map<string, Parse>();

  /** Every cell must be in the game's state, as `withConstantsInState` arranges. */
  constructor(
    readonly game: CompiledGame,
    program?: Program,
  ) {
    const { numbers, objects } = game.layout.start;
    this.stores = { numbers: numbers.slice(), objects: objects.slice() };
    this.engine = new Engine(game, "play", { start: this.stores, program });
  }

  get work(): number {
    return workOf(this.steps, this.engine);
  }

  /** The match is valid until the next is opened. There is none if the opening faults, or leaves a roll unused. */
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
   * Returns the reply to a step as lines: the ending, the seat that moved, the outcome, the command, and what was said.
   * There is no reply if the step faults, leaves a roll unused, or has a bot with no move.
   */
  play(match: MatchRunner, { command, bot, rolls }: PlanStep): string | undefined {
    this.steps++;
    const seat = match.turn ?? "";
    if (rolls.length > 0) match.chance.waiting = rolls.map(toRoll).reverse();
    const reply = unlessFaulty(() => (bot === undefined ? this.send(match, command) : this.sendFor(match, bot)));
    return reply === undefined || match.chance.waiting.length > 0 ? undefined : `${endOf(match)}\n${seat}\n${reply}`;
  }

  /** Returns the command that a bot would send now, if it has any. */
  ask(match: MatchRunner, bot: string): string | undefined {
    const move = this.opponentsOf(match).ask(bot);
    return move && spell(move);
  }

  /** Returns undefined if the plan cannot be played to its end. A probe is told the number of each step. */
  record(plan: Plan, probe?: MatchProbe & { step: number }): Recording | undefined {
    const { state } = this.engine;
    const before = state.workDone;
    const match = this.open(plan, probe);
    if (!match) return undefined;
    const replies = [openingOf(match)];
    for (const step of plan.steps) {
      if (probe) probe.step = replies.length;
      const reply = this.play(match, step);
      if (reply === undefined) return undefined;
      replies.push(reply);
    }
    return { plan, replies, work: state.workDone - before };
  }

  /** Returns the step at which this game first replies differently from the recording, if it does. */
  divergence({ plan, replies }: Recording): number | undefined {
    const match = this.open(plan);
    if (!match || openingOf(match) !== replies[0]) return 0;
    for (let i = 0; i < plan.steps.length; i++) if (this.play(match, plan.steps[i]) !== replies[i + 1]) return i + 1;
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

  /** A match spends most of its time on its transcript and history, so only built-in refusals go through it. */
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
    const name = refusal >= 0 ? move.command.refusals[refusal].name : outcomeName(move.command, engine.play(move));
    return `${name}\n${spelling}${saidText(engine.state.said)}`;
  }

  private read(line: string): Parse | undefined {
    const { engine, parses } = this;
    const known = parses.get(line);
    if (engine.hasEnded && (known?.move.command ?? commandOf(this.game, line))?.role === "action") return undefined;
    if (known) return known;
    this.steps += PARSING_STEPS;
    const move = readCommand(engine, line);
    if ("refusal" in move) return undefined;
    const parse = { move, spelling: spell(move) };
    if (!hasLiveChoices(move.command)) parses.set(line, parse);
    return parse;
  }
}

/** Two replies must be equal exactly when their lines in a transcript would be. */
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

export function commandIn(reply: string): string {
  return reply.split("\n", 4)[3];
}
