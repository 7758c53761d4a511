/** Help and tab completion, made from the game's own actions and views. */

import { choicesOf } from "../../model/choices.js";
import { commandKey } from "../../model/model.js";
import { showValue } from "../../model/values.js";
import type { Match } from "../../play/match.js";
import { spellArgument } from "../../play/moves.js";
import { firstWord, usageOf } from "../../play/read-command.js";
import { Fault } from "../../problems/fault.js";
import { addTo } from "../../problems/groups.js";
import { widthOf } from "../../problems/show.js";
import { counted, fold, printable } from "../../problems/words.js";
import { colours } from "../output.js";

/** What the prompt itself understands: the arguments of each, and what it does. */
export const PROMPT_COMMANDS = {
  help: ["", "Show this help"],
  moves: ["", "List the moves that you can make now"],
  undo: ["[N]", "Take back your last move, or the last N"],
  why: ["", "Explain your last move from the rules"],
  save: ["FILE", "Save the game, to go on with --resume"],
  record: ["FILE", "Write the game as a scenario with its golden file"],
  quit: ["", "Leave"],
} as const;

export type PromptCommand = keyof typeof PROMPT_COMMANDS;

const MOST_LISTED = 200;

export function helpText({ game }: Match): string {
  const commands = [...game.commands.values()];
  const rows = (role: "action" | "view"): string[][] =>
    commands
      .filter((command) => command.role === role)
      .map((command) => [printable(usageOf(command)), printable(command.help ?? "")]);
  const own = Object.entries(PROMPT_COMMANDS).map(([name, [args, help]]) => [`:${name} ${args}`.trim(), help]);
  const sections = Object.entries({ Moves: rows("action"), Views: rows("view"), "At the prompt": own });
  const width = Math.max(...sections.flatMap(([, lines]) => lines.map(([usage]) => widthOf(usage))));
  const row = ([usage, help]: string[]): string => `  ${usage}${" ".repeat(width - widthOf(usage))}  ${help}`.trimEnd();
  return sections
    .flatMap(([title, lines]) => (lines.length > 0 ? [colours.bold(title), ...lines.map(row)] : []))
    .join("\n");
}

/** One to a line in a pipe. In a terminal, each action's share a line. */
export function movesText(match: Match, compact: boolean): string {
  const moves = match.legalMoves().map(printable);
  if (moves.length === 0) return match.ending === null ? "No move is legal now." : "The game is over.";
  if (!compact) return moves.join("\n");
  const byAction = new Map<string, string[]>();
  for (const move of moves.slice(0, MOST_LISTED)) addTo(byAction, firstWord(move)[0], move);
  const more = moves.length > MOST_LISTED ? [`... and ${counted(moves.length - MOST_LISTED, "more move")}`] : [];
  return [...[...byAction.values()].map((group) => group.join(", ")), ...more].join("\n");
}

function legalOrNone(match: Match): string[] {
  try {
    return match.legalMoves();
  } catch (error) {
    if (error instanceof Fault) return [];
    throw error;
  }
}

/** What the end of a line could become, and that end. It offers the arguments of legal moves, if any fit. */
export function complete(match: Match, line: string): [string[], string] {
  const { commands } = match.game;
  const fitting = (words: readonly string[], typed: string): string[] =>
    words
      .filter((word) => fold(word).startsWith(fold(typed)))
      .slice(0, MOST_LISTED)
      .map(printable);
  const text = line.trimStart();
  if (!/\s/.test(text)) {
    const names = [...commands.values()].map((command) => command.name + (command.takes.length > 0 ? " " : ""));
    const own = Object.entries(PROMPT_COMMANDS).map(([name, [args]]) => `:${name}${args === "FILE" ? " " : ""}`);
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
