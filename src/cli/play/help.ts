/** The prompt's own commands, and the help and completion that list them with the game's actions and views. */

import { type Completion, completeCommand } from "../../engine/play/commands/complete.js";
import { usageOf } from "../../engine/play/commands/read-command.js";
import { firstWord } from "../../engine/play/commands/split-line.js";
import type { MatchRunner } from "../../engine/play/match-runner.js";
import type { SeatView } from "../../engine/play/seat-view.js";
import { addTo } from "../../engine/problems/groups.js";
import { widthOf } from "../../engine/problems/show.js";
import { counted, printable } from "../../engine/problems/words.js";
import { colours } from "../output.js";

/** Each of the prompt's own commands has the usage of its argument, and a line of help. */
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

export function acceptsArgument(name: PromptCommand, argument: string): boolean {
  const [usage] = PROMPT_COMMANDS[name];
  if (usage === "FILE") return argument !== "";
  if (usage === "[N]") return /^([1-9]\d*)?$/.test(argument);
  return name === "help" || argument === "";
}

const MOST_LISTED = 200;

export function helpText({ game }: MatchRunner): string {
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

/** Lists the legal moves, one to a line. If `compact` is true, the moves of one action share a line: `drop 1, drop 2`. */
export function movesText(view: SeatView, compact: boolean): string {
  if (view.isWaiting) return printable(`It is the turn of ${view.decider}.`);
  const moves = view.legalCommands().map(printable);
  if (moves.length === 0) return view.match.ending === null ? "No move is legal now." : "The game is over.";
  if (!compact) return moves.join("\n");
  const byAction = new Map<string, string[]>();
  for (const move of moves.slice(0, MOST_LISTED)) addTo(byAction, firstWord(move)[0], move);
  const more = moves.length > MOST_LISTED ? [`... and ${counted(moves.length - MOST_LISTED, "more move")}`] : [];
  const lines = [...byAction.values()].map((group) =>
    group.join(group.some((move) => move.includes(",")) ? " | " : ", "),
  );
  return [...lines, ...more].join("\n");
}

export function complete(view: SeatView, line: string): Completion {
  const own = Object.entries(PROMPT_COMMANDS).map(([name, [args]]) => `:${name}${args === "FILE" ? " " : ""}`);
  return completeCommand(view, line, own);
}
