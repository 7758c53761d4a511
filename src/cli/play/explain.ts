import { commandKey } from "../../engine/check/commands.js";
import { Match, type PlayedCommand } from "../../engine/match.js";
import { firstWord } from "../../engine/read-command.js";
import { type Explanation, Tracer } from "../../engine/why.js";
import { Fault } from "../../problems/fault.js";
import { printable } from "../../problems/words.js";
import { colours, print } from "../output.js";
import { showReasons } from "../why.js";

const MOST_EXPLAINED = 10;

/**
 * Explains the person's last move, or the command that has just faulted, and the bot's replies.
 * It plays the game again with a tracer, so that play itself pays nothing for it.
 */
export function explainLast(match: Match, faulted: string | undefined): void {
  const { game, seed, turns } = match;
  const isAction = ({ command, hint }: PlayedCommand): boolean =>
    !hint && game.plain.commands.get(commandKey(firstWord(command)[0]))?.command.isView === false;
  const commands = [...turns.map(({ command }) => command), ...(faulted ? [faulted] : [])];
  const last = faulted ? turns.length : turns.findLastIndex((turn) => isAction(turn) && !turn.by);
  const from = Math.max(last, commands.length - MOST_EXPLAINED * 2, -1);
  const tracer = new Tracer(game);
  const explain = <T>(title: string, play: () => T): T => {
    const moves: Explanation[] = [];
    try {
      return tracer.explain(play, moves);
    } finally {
      const lines = moves
        .slice(-MOST_EXPLAINED)
        .flatMap(({ reasons }) => showReasons(reasons, colours, process.stdout.columns));
      print([colours.bold(printable(title)), ...lines].join("\n"));
    }
  };
  const start = (): Match => new Match(game, { seed, mode: tracer.mode });
  const replay = from < 0 ? explain("The opening", start) : start();
  try {
    for (const [i, command] of commands.entries()) {
      if (i >= from && (i === turns.length || isAction(turns[i])))
        explain(`Why: ${command}`, () => replay.send(command));
      else replay.send(command);
    }
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
  }
}
