/** Plays a simulated game, or a part of its commands, in full. */
import type { Expression } from "../../model/expression.js";
import type { Game } from "../../play/game.js";
import { Match } from "../../play/match.js";
import { Fault } from "../../problems/fault.js";
import { LIMITS } from "../../problems/limits.js";
import type { ScriptStep } from "../../scenario/write.js";
import type { Pacer } from "../pacer.js";

export interface ReplaySetup {
  readonly game: Game;
  readonly seed: string;
  readonly bot: string;
  readonly metrics: ReadonlyMap<string, Expression>;
  readonly pacer: Pacer;
}

/** The commands that were accepted, and the last step, which faulted. */
export interface Faulting {
  readonly end: "fault";
  readonly fault: Fault;
  readonly commands: readonly string[];
  readonly last?: ScriptStep;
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

/** Plays the commands that `next` gives, then measures the game. A fault may come from any of these. */
export async function replay(
  { game, seed, bot, metrics, pacer }: ReplaySetup,
  next: (match: Match) => string | undefined,
): Promise<Replay> {
  const commands: string[] = [];
  let last: ScriptStep | undefined;
  let match: Match | undefined;
  let characters = 0;
  const effort = (): number => (match ? match.engine.machine.effort + LIMITS.work - match.engine.machine.work : 0);
  try {
    match = new Match(game, { seed });
    for (;;) {
      if (pacer.isDue) await pacer.pause();
      if (pacer.mustStop) return { end: "interrupted", match, effort: effort() };
      last = { bot };
      const command = next(match);
      if (command === undefined) break;
      if (commands.length >= MOST_COMMANDS || characters > LIMITS.saveBytes)
        return { end: "too-long", match, effort: effort() };
      last = { command };
      const { refused, lines } = match.send(command, { by: bot });
      if (!refused) commands.push(command);
      for (const line of lines) characters += line.length + 1;
    }
    for (const [text, formula] of metrics) {
      last = measuringStep(text);
      match.evaluate(formula);
    }
    return { end: "done", match, effort: effort() };
  } catch (error) {
    if (error instanceof Fault) return { end: "fault", fault: error, commands, last, effort: effort() };
    throw error;
  }
}
