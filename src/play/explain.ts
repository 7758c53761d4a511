/** Explains moves that were made, by playing the game again with a tracer, so that play itself pays nothing for it. */
import { commandKey } from "../model/model.js";
import { Fault } from "../problems/fault.js";
import { Match, type PlayedCommand } from "./match.js";
import { firstWord } from "./split-line.js";
import { type Explanation, Tracer } from "./tracer.js";

export interface ExplainedCommand {
  /** Null for the opening. */
  readonly command: string | null;
  /** The command's own move, then those that followed by themselves. */
  readonly moves: readonly Explanation[];
}

const MOST_COMMANDS = 20;

/** Explains the command that has just faulted, or else the last action that no bot chose, and all since. */
export function explainLast({ game, seed, played, faulted }: Match): ExplainedCommand[] {
  const isAction = ({ command, hint }: PlayedCommand): boolean =>
    !hint && game.commands.get(commandKey(firstWord(command)[0]))?.role === "action";
  const commands = [...played.map(({ command }) => command), ...(faulted === undefined ? [] : [faulted])];
  const last = faulted === undefined ? played.findLastIndex((one) => isAction(one) && !one.by) : played.length;
  const from = Math.max(last, commands.length - MOST_COMMANDS, -1);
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
      if (i >= from && (i === played.length || isAction(played[i])))
        explain(command, () => replay.send(command, { by: played[i]?.by }));
      else if (!played[i].hint) replay.send(command, { by: played[i].by });
    }
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
  }
  return explained;
}
