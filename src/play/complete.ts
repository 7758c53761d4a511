/** Tab completion, made from the game's own actions and views. */
import { choicesOf } from "../model/choices.js";
import { commandKey } from "../model/model.js";
import { showValue } from "../model/values.js";
import { Fault } from "../problems/fault.js";
import { fold, printable } from "../problems/words.js";
import type { Match } from "./match.js";
import { spellArgument } from "./moves.js";
import { firstWord } from "./read-arguments.js";

const MOST_OFFERED = 200;

function legalOrNone(match: Match): string[] {
  try {
    return match.legalMoves();
  } catch (error) {
    if (error instanceof Fault) return [];
    throw error;
  }
}

/**
 * What the end of a line could become, and that end. It offers the arguments of legal moves, if any fit.
 * `own` are the prompt's own commands, each with its colon.
 */
export function completeCommand(match: Match, line: string, own: readonly string[] = []): [string[], string] {
  const { commands } = match.game;
  const fitting = (words: readonly string[], typed: string): string[] =>
    words
      .filter((word) => fold(word).startsWith(fold(typed)))
      .slice(0, MOST_OFFERED)
      .map(printable);
  const text = line.trimStart();
  if (!/\s/.test(text)) {
    const names = [...commands.values()].map((command) => command.name + (command.takes.length > 0 ? " " : ""));
    const hits = fitting([...names, ...own], text);
    return [hits.length > 0 ? hits : fitting([...names, ...own.map((name) => name.slice(1))], commandKey(text)), text];
  }
  let [name, rest] = firstWord(text);
  const command = commands.get(commandKey(name));
  if (!command || command.takes.length === 0) return [[], rest];
  let [done, i] = [command.name, 0];
  for (; i < command.takes.length - 1 && /^("[^"]*"|'[^']*'|[^\s"']\S*)\s/.test(rest); i++) {
    const [word, after] = firstWord(rest);
    [done, rest] = [`${done} ${spellArgument(word, false)}`, after];
  }
  const isLast = i === command.takes.length - 1;
  const parameter = command.takes[i];
  const words = choicesOf(parameter).map(
    (value) => spellArgument(showValue(value, parameter.type), isLast) + (isLast ? "" : " "),
  );
  const hits = fitting(words, rest);
  const legal = legalOrNone(match).map((move) => `${fold(move)} `);
  const allowed = hits.filter((word) => legal.some((move) => move.startsWith(`${fold(`${done} ${word}`)} `)));
  return [allowed.length > 0 ? allowed : hits, rest];
}
