import type { Command } from "../model/model.js";
import type { Value } from "../model/types.js";
import { showValue } from "../model/values.js";

/** An action or a view, with its arguments. */
export interface Move {
  readonly command: Command;
  readonly args: readonly Value[];
}

/** The last argument takes the rest of the line, so only the others may need quotes. */
export function spellArgument(word: string, isLast: boolean): string {
  if (isLast || !/\s|^['"]/.test(word)) return word;
  return word.includes('"') ? `'${word}'` : `"${word}"`;
}

/** The command as the game spells it. Reading it gives the same move. */
export function spell({ command, args }: Move): string {
  const words = args.map((value, i) => spellArgument(showValue(value, command.takes[i].type), i === args.length - 1));
  return [command.name, ...words].join(" ");
}
