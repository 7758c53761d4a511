/** Explains moves that were made, by playing the game again with a tracer, so that play itself pays nothing for it. */
import { Fault } from "../problems/fault.js";
import { Match, type PlayedCommand } from "./match.js";
import { commandOf } from "./read-command.js";
import { type Explanation, Tracer } from "./tracer.js";

export interface ExplainedCommand {
  /** Null for the opening. */
  readonly command: string | null;
  /** The command's own move, then those that followed by themselves. */
  readonly moves: readonly Explanation[];
}

const MOST_COMMANDS = 20;

function isAction({ game }: Match, { command, hint }: PlayedCommand): boolean {
  return !hint && commandOf(game, command)?.role === "action";
}

/** Explains the command that has just faulted, or else the last action that no bot chose, and all since. */
export function explainLast(match: Match): ExplainedCommand[] {
  const { played, faulted } = match;
  const end = played.length + (faulted === undefined ? 0 : 1);
  const last = faulted === undefined ? played.findLastIndex((one) => isAction(match, one) && !one.by) : played.length;
  return explainBetween(match, Math.max(last, end - MOST_COMMANDS, -1), end);
}

/** Explains one of the commands that were played. The opening is -1, and one that has just faulted follows the last. */
export function explainCommand(match: Match, index: number): readonly Explanation[] {
  return explainBetween(match, index, index + 1, true)[0]?.moves ?? [];
}

function explainBetween(match: Match, from: number, end: number, withViews = false): ExplainedCommand[] {
  const { game, seed, played, faulted } = match;
  const commands = [...played.map(({ command }) => command), ...(faulted === undefined ? [] : [faulted])].slice(0, end);
  const tracer = new Tracer();
  const explained: ExplainedCommand[] = [];
  const explain = <T>(command: string | null, play: () => T): T => {
    const moves: Explanation[] = [];
    explained.push({ command, moves });
    return tracer.explain(play, moves);
  };
  const start = (): Match => new Match(game, { seed, probe: tracer });
  const replay = from < 0 ? explain(null, start) : start();
  try {
    for (const [i, command] of commands.entries()) {
      if (i >= from && (i === played.length || withViews || isAction(match, played[i])))
        explain(command, () => replay.send(command, { by: played[i]?.by }));
      else if (!played[i].hint) replay.send(command, { by: played[i].by });
    }
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
  }
  return explained;
}
