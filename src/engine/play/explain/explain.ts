/** Explains moves that were made, by playing the game again with a tracer, so that play itself pays nothing for it. */

import { Fault } from "../../problems/fault.js";
import type { Place } from "../../problems/place.js";
import { commandOf } from "../commands/read-command.js";
import { MatchRunner } from "../match-runner.js";
import type { PlayedCommand } from "../played-command.js";
import { SeatTracer } from "./seat-tracer.js";
import { type Explanation, Tracer } from "./tracer.js";

interface ExplainedCommand {
  /** Null for the opening. */
  readonly command: string | null;
  /** The command's own move, then those that followed by themselves. */
  readonly moves: readonly Explanation[];
}

const MOST_COMMANDS = 20;

function isAction({ game }: MatchRunner, { command, hint }: PlayedCommand): boolean {
  return !hint && commandOf(game, command)?.role === "action";
}

/**
 * Explains the command that has just faulted, or else the last action that no bot chose, and all since.
 * With a `seat`, it tells only what that seat may know.
 */
export function explainLast(match: MatchRunner, seat?: number): ExplainedCommand[] {
  const { played, faulted } = match;
  const end = played.length + (faulted === undefined ? 0 : 1);
  const last = faulted === undefined ? played.findLastIndex((one) => isAction(match, one) && !one.by) : played.length;
  return explainBetween(match, Math.max(last, end - MOST_COMMANDS, -1), end, "actions", seat);
}

/** Explains one of the commands that were played. The opening is -1, and one that has just faulted follows the last. */
export function explainCommand(match: MatchRunner, index: number): readonly Explanation[] {
  return explainBetween(match, index, index + 1, "all")[0]?.moves ?? [];
}

function explainBetween(
  match: MatchRunner,
  from: number,
  end: number,
  shown: "all" | "actions",
  seat?: number,
): ExplainedCommand[] {
  const { game, seed, played, faulted } = match;
  const commands = [...played.map(({ command }) => command), ...(faulted === undefined ? [] : [faulted])].slice(0, end);
  const tracer = seat === undefined ? new Tracer() : new SeatTracer(game, seat);
  const observation = match.observe(seat);
  const explained: ExplainedCommand[] = [];
  const explain = <T>(command: string | null, play: () => T, secretAt?: Place): T => {
    const moves: Explanation[] = [];
    explained.push({ command, moves });
    return tracer.explain(play, moves, secretAt);
  };
  const start = (): MatchRunner => new MatchRunner(game, { seed, probe: tracer });
  const replay = from < 0 ? explain(null, start) : start();
  try {
    for (const [i, command] of commands.entries()) {
      const send = (): PlayedCommand => replay.send(command, { by: played[i]?.by });
      const isWanted = i >= from && (i === played.length || shown === "all" || isAction(match, played[i]));
      const seen = i === played.length ? observation.seeFaulted(command) : observation.see(played[i])?.command;
      const isWhole = seen !== undefined && observation.redact(seen) === observation.redact(command);
      // The seat's own sealed command is secret too, as it may run the commands that the others sealed.
      const isSecret = !isWhole || (replay.engine.round?.isOpen && !played[i]?.refused);
      if (isWanted && seen !== undefined) explain(seen, send, isSecret ? commandOf(game, command)?.key : undefined);
      else if (!played[i].hint) send();
    }
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
  }
  return explained;
}
