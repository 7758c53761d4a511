/** One simulated game, played again in full. If it faults, its commands are shrunk to a few that show the fault. */

import type { Expression } from "../../model/expression.js";
import type { Game } from "../../play/game.js";
import { Match } from "../../play/match.js";
import { Fault } from "../../problems/fault.js";
import type { Problem } from "../../problems/problem.js";
import type { Script, ScriptStep } from "../../scenario/write.js";
import { metricsOf, type Plan, seedOf } from "./plan.js";

export interface Sample {
  readonly script: Script;
  /** There is one or the other. */
  readonly transcript?: readonly string[];
  readonly fault?: Fault;
  readonly warnings?: readonly Problem[];
}

/** How many commands may be replayed in shrinking. */
const BUDGET = 300_000;

/** The commands that were accepted, and the last step, which faulted. */
interface Faulting {
  readonly fault: Fault;
  readonly commands: readonly string[];
  readonly last?: ScriptStep;
}

/** Plays the commands that `next` gives, then measures the game. A fault may come from any of these. */
function attempt(
  game: Game,
  seed: string,
  metrics: ReadonlyMap<string, Expression>,
  bot: string,
  next: (match: Match) => string | undefined,
): Match | Faulting {
  const commands: string[] = [];
  let last: ScriptStep | undefined;
  try {
    const match = new Match(game, { seed });
    for (;;) {
      last = { bot };
      const command = next(match);
      if (command === undefined) break;
      last = { command };
      if (!match.send(command, { by: bot }).refused) commands.push(command);
    }
    for (const [text, formula] of metrics) {
      last = { expect: `(${text}) == (${text})` };
      match.evaluate(formula);
    }
    return match;
  } catch (error) {
    if (error instanceof Fault) return { fault: error, commands, last };
    throw error;
  }
}

/** Leaves out ever shorter runs of commands, for as long as the same rule still faults. */
function shrink(
  found: Faulting,
  replay: (commands: readonly string[], last: Faulting["last"]) => Match | Faulting,
): Faulting {
  const same = ({ fault }: Faulting): boolean =>
    (["file", "line", "column"] as const).every((key) => fault[key] === found.fault[key]);
  let best = found;
  let budget = BUDGET;
  for (let before = Infinity; best.commands.length < before; ) {
    before = best.commands.length;
    for (let size = before; size > 0; size = size > 8 ? size >> 1 : size - 1) {
      for (let from = 0; from < best.commands.length && budget > 0; ) {
        budget -= best.commands.length;
        const result = replay(best.commands.toSpliced(from, size), best.last);
        if (!(result instanceof Match) && same(result) && result.commands.length < best.commands.length) best = result;
        else from += size > 8 ? size : 1;
      }
    }
  }
  return best;
}

export function sampleOf(game: Game, plan: Plan, number: number): Sample {
  const { bot } = plan;
  const seed = seedOf(plan, number);
  const metrics = metricsOf(game, plan);
  const played = attempt(game, seed, metrics, bot, (match) =>
    match.played.length < plan.moves ? match.botCommand(bot) : undefined,
  );
  if (played instanceof Match) {
    const about = `Simulated game ${number}, played by the bot ${bot}.`;
    return {
      script: { about, seed, steps: played.played, ending: played.ending },
      transcript: played.transcript,
      warnings: played.warnings,
    };
  }
  const { fault, commands, last } = shrink(played, (fewer, end) => {
    const waiting = [...fewer, ...(end?.command === undefined ? [] : [end.command])].reverse();
    return attempt(game, seed, metrics, bot, (match) => {
      if (waiting.length === 0 && end?.bot !== undefined) match.botCommand(bot);
      return waiting.pop();
    });
  });
  const steps = [...commands.map((command) => ({ command })), ...(last ? [last] : [])];
  return {
    script: { about: `A fault from simulated game ${number}, cut down to the steps that show it.`, seed, steps },
    fault,
  };
}
