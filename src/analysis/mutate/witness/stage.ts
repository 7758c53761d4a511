/** Plays plans on one game. A start is put straight in the state, so no `given` is loaded for it. */
import type { Program } from "../../../compile/program.js";
import { Engine } from "../../../play/engine.js";
import type { Game } from "../../../play/game.js";
import { Match, type MatchProbe } from "../../../play/match.js";
import { Fault } from "../../../problems/fault.js";
import { writtenAs } from "../../../problems/written.js";
import type { Chance, Roll } from "../../../runtime/chance.js";
import type { Stores } from "../../../runtime/layout.js";
import { RuleError } from "../../../runtime/rule-error.js";
import { type Plan, type PlanStep, type Recording, type Start, USUAL_START } from "./plan.js";

/** So many loop turns and calls take about as long as a plain step. */
const EFFORT_PER_STEP = 300;
const OPENING_STEPS = 2;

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
  return writtenAs("rolls", text);
}

export class Stage {
  readonly engine: Engine;
  private steps = 0;
  private readonly stores: Stores;
  private start: Start = USUAL_START;

  /** Every cell must be a part of the game's state. */
  constructor(
    readonly game: Game,
    program?: Program,
  ) {
    const { numbers, objects } = game.layout.start;
    this.stores = { numbers: numbers.slice(), objects: objects.slice() };
    this.engine = new Engine(game, "play", { start: this.stores, program });
  }

  /** The work done so far, in steps. */
  get work(): number {
    return this.steps + this.engine.machine.effort / EFFORT_PER_STEP;
  }

  /** The match lasts until the next is opened. There is none if the opening faults, or leaves a roll over. */
  open({ start, seed, rolls }: Plan, probe?: MatchProbe, chance?: Chance): Match | undefined {
    const { game, engine } = this;
    for (const { store, index } of this.start.keys()) this.stores[store][index] = game.layout.start[store][index];
    for (const [{ store, index }, value] of start) this.stores[store][index] = value;
    this.start = start;
    this.steps += OPENING_STEPS;
    engine.machine.warnings.clear();
    const match = unlessFaulty(() => new Match(game, { seed, engine, probe, chance, rolls: rolls.map(toRoll) }));
    return match?.chance.waiting.length === 0 ? match : undefined;
  }

  /** The reply to a step. There is none if it faults, leaves a roll over, or its bot has no move. */
  play(match: Match, { command, bot, rolls }: PlanStep): string | undefined {
    this.steps++;
    if (rolls.length > 0) match.chance.waiting = rolls.map(toRoll).reverse();
    const played = unlessFaulty(() => {
      const line = bot === undefined ? command : match.botCommand(bot);
      return line === undefined ? undefined : match.send(line, { by: bot });
    });
    if (!played || match.chance.waiting.length > 0) return undefined;
    return `${match.ending ?? ""}\n${bot === undefined ? played.outcome : ""}\n${played.command}\n${played.lines.join("\n")}`;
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
}

/** The reply of a match that has only been opened. */
export function openingOf(match: Match): string {
  return `${match.ending ?? ""}\n${match.transcript.join("\n")}`;
}

export function endingIn(reply: string): string | null {
  return reply.split("\n", 1)[0] || null;
}

export function outcomeIn(reply: string): string {
  return reply.split("\n", 2)[1];
}
