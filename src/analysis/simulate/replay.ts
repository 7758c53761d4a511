/** Plays a simulated game, or a part of its commands, in full. */
import type { Expression } from "../../model/expression.js";
import type { Game } from "../../play/game.js";
import { Match } from "../../play/match.js";
import { Fault } from "../../problems/fault.js";
import { LIMITS } from "../../problems/limits.js";
import { RuleError } from "../../runtime/rule-error.js";
import type { ScriptStep } from "../../scenario/write.js";
import type { Pacer } from "../pacer.js";

export interface ReplaySetup {
  readonly game: Game;
  readonly seed: string;
  readonly metrics: ReadonlyMap<string, Expression>;
  readonly pacer: Pacer;
}

/** Where a replay's commands come from. Either function may throw a Fault or a RuleError. */
export interface Commands {
  /** Tells whether the next command is ready. Ask until it is. */
  ponder?(): boolean;
  next(): string | undefined;
  /** The step by which a scenario would ask for the next command, if a scenario can. */
  asking(): ScriptStep | undefined;
}

/** The commands that were accepted, and the last step, which faulted, if a scenario has a step for that. */
export interface Faulting {
  readonly end: "fault";
  readonly fault: Fault;
  readonly commands: readonly string[];
  readonly last?: ScriptStep;
  /** Whether a bot met it in thinking of its next command. */
  readonly wasDeciding: boolean;
}

/** `effort` is the machine's. */
export type Replay = { readonly effort: number } & (
  | Faulting
  | { readonly end: "done" | "interrupted" | "too-long"; readonly match: Match }
);

/** A match keeps every command and line, so a game that never ends must be given up. */
export const MOST_COMMANDS = 1_000_000;

/** A step that works a metric out, and so meets its fault. */
export function measuringStep(metric: string): ScriptStep {
  return { expect: `(${metric}) == (${metric})` };
}

/** An `expect` has no `it`, so there is none for a seat's score. */
function scoringStep({ model: { score } }: Game): ScriptStep | undefined {
  return score && !score.seat ? measuringStep(score.value.at.written.text) : undefined;
}

/** Plays the commands, then measures the game. A fault may come from any of these. */
export async function replay(
  { game, seed, metrics, pacer }: ReplaySetup,
  commandsFor: (match: Match) => Commands,
): Promise<Replay> {
  const commands: string[] = [];
  let last: ScriptStep | undefined;
  let wasDeciding = false;
  let match: Match | undefined;
  let characters = 0;
  const effort = (): number => (match ? match.engine.machine.effort + LIMITS.work - match.engine.machine.work : 0);
  try {
    match = new Match(game, { seed });
    const source = commandsFor(match);
    for (;;) {
      if (pacer.isDue) await pacer.pause();
      if (pacer.mustStop) return { end: "interrupted", match, effort: effort() };
      last = source.asking();
      wasDeciding = true;
      if (source.ponder?.() === false) continue;
      const command = source.next();
      wasDeciding = false;
      if (command === undefined) break;
      if (commands.length >= MOST_COMMANDS || characters > LIMITS.saveBytes)
        return { end: "too-long", match, effort: effort() };
      last = { command };
      const { refused, lines } = match.send(command);
      if (!refused) commands.push(command);
      for (const line of lines) characters += line.length + 1;
    }
    for (const [text, formula] of metrics) {
      last = measuringStep(text);
      match.evaluate(formula);
    }
    last = scoringStep(game);
    for (let seat = 0; seat < (game.seatNames.length || 1); seat++) match.engine.score(seat);
    return { end: "done", match, effort: effort() };
  } catch (error) {
    // A searching bot fails in a copy of the game, whose values the match does not have.
    const valuesOf = ({ involved }: RuleError) => (match && (last || !wasDeciding) ? match.valuesIn(involved) : []);
    const fault = error instanceof RuleError ? new Fault(error, valuesOf(error), null) : error;
    if (fault instanceof Fault) return { end: "fault", fault, commands, last, wasDeciding, effort: effort() };
    throw error;
  }
}
