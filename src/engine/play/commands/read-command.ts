/** Reads a typed line as a move. */
import { type Command, commandKey } from "../../model/model.js";
import type { Value } from "../../model/types.js";
import { transcribed } from "../../model/values.js";
import { suggestion } from "../../problems/suggest.js";
import { quote } from "../../problems/words.js";
import type { CompiledGame } from "../compiled-game.js";
import type { Engine } from "../engine.js";
import type { Move } from "../moves.js";
import { ArgumentReader } from "./read-arguments.js";
import { firstWord } from "./split-line.js";

export interface Misread {
  readonly refusal: "unknown_command" | "bad_argument";
  readonly hint: string;
  /** The whole line with the name that the hint suggests. */
  readonly meant?: string;
  readonly command?: Command;
  /** The arguments before the bad one. */
  readonly earlier?: readonly Value[];
}

/** A command's usage, such as `open DOOR` or `play CARD [TARGET]`. */
export function usageOf({ name, takes }: Command): string {
  const words = takes.map(({ name: own, test, some }) => {
    const word = own.toUpperCase() + (some ? ", ..." : "");
    return test ? `[${word}]` : word;
  });
  return [name, ...words].join(" ");
}

/** The command that a line starts with. */
export function commandOf({ commands }: CompiledGame, line: string): Command | undefined {
  const key = commandKey(firstWord(line)[0]);
  const isSpelt = (command: Command): boolean => commandKey(transcribed(command.name)) === key;
  return commands.get(key) ?? [...commands.values()].find(isSpelt);
}

/** This works out the arguments' `from` and `if`, so it may throw a RuleError. The engine must not be a quiet one. */
export function readCommand(
  engine: Engine,
  line: string,
  seat: number = engine.turn,
  byPosition = false,
): Move | Misread {
  const [name, rest] = firstWord(line);
  const command = commandOf(engine.game, line);
  if (!command) {
    const names = [...engine.game.commands.values()].map((known) => known.name);
    const { words = "", meant } = suggestion(commandKey(name), names) ?? {};
    const hint = `There is no command ${quote(name)}. ${words}`.trim();
    return { refusal: "unknown_command", hint, meant: meant && `${meant} ${rest}`.trimEnd() };
  }
  engine.beginCommand(seat);
  const args = new ArgumentReader(engine, command, byPosition).read(rest);
  if (!("why" in args)) return { command, args };
  const { why, earlier, slip } = args;
  const meant = slip && line.slice(0, -slip.typed.length) + slip.meant;
  return { refusal: "bad_argument", hint: `${why} Usage: ${usageOf(command)}`, meant, command, earlier };
}
