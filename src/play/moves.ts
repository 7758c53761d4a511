import type { Command } from "../model/model.js";
import { NO_ENTITY, type Type, type Value } from "../model/types.js";
import { readValue, showValue } from "../model/values.js";

/** An action or a view, with its arguments. */
export interface Move {
  readonly command: Command;
  readonly args: readonly Value[];
}

/** The last argument takes the rest of the line, so only the others may need quotes. */
export function spellArgument(word: string, isLast: boolean): string {
  if (isLast || !/\s|^['"]|^$/.test(word)) return word;
  return word.includes('"') ? `'${word}'` : `"${word}"`;
}

/** Whether the first words of a name could be read as a whole one, with the rest as another argument. */
function startsWithName(name: string, type: Type): boolean {
  const starts = [...name.matchAll(/\s+/g)].map(({ index }) => name.slice(0, index));
  return starts.some((start) => (type.is !== "entity" && type.is !== "enum") || readValue(start, type) !== undefined);
}

/** The command as the game spells it. Reading it gives the same move. */
export function spell({ command: { name, takes }, args }: Move): string {
  const given = takes.flatMap(({ type, test }, i) =>
    test && args[i] === NO_ENTITY ? [] : [{ i, word: showValue(args[i], type) }],
  );
  const words = given.map(({ i, word }, n) =>
    spellArgument(
      word,
      i === takes.length - 1 || (n === given.length - 1 && word !== "" && !startsWithName(word, takes[i].type)),
    ),
  );
  return [name, ...words].join(" ").trimEnd();
}
