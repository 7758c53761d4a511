import { choiceName, escapeQuotes } from "../model/choice-names.js";
import type { Parameter } from "../model/expression.js";
import type { Command } from "../model/model.js";
import { NO_ENTITY, type Type, type Value } from "../model/types.js";
import { type Plain, readValue, showValue, toPlain } from "../model/values.js";
import { hasOuterSpace, MOST_WORDS } from "./commands/split-line.js";

/** An action or a view, with its arguments. */
export interface Move {
  readonly command: Command;
  readonly args: readonly Value[];
}

/** A move as JSON, such as `{ action: "play", args: ["Pedlar#5"] }`. It keeps its meaning when rows are reordered. */
export interface PlainMove {
  readonly action: string;
  readonly args: readonly Plain[];
}

export function plainMove({ command, args }: Move): PlainMove {
  return { action: command.name, args: args.map((value, i) => toPlain(value, command.takes[i].type)) };
}

/** Finds the move that a plain one stands for, if it is among `moves`. */
export function findMove(moves: readonly Move[], { action, args }: PlainMove): Move | undefined {
  const wanted = JSON.stringify(args);
  return moves.find((move) => move.command.name === action && JSON.stringify(plainMove(move).args) === wanted);
}

/** Puts a word in quotes. Only a quote before a space or a comma closes a word, so the word may hold other quotes. */
function quoted(word: string): string {
  if (!word.includes('"')) return `"${word}"`;
  if (!/'[\s,]/.test(word)) return `'${word}'`;
  return `"${/"[\s,]/.test(word) ? escapeQuotes(word) : word}"`;
}

/** One item of a list argument. */
export function spellItem(item: Value, type: Type): string {
  const name = choiceName(item, type);
  return /,|^['"\s]|\s$|^$/.test(name) ? quoted(name) : name;
}

/** The last argument takes the rest of the line, so its spaces need no quotes. */
export function spellArgument(value: Value, { type, some, from }: Parameter, isLast: boolean): string {
  if (some && type.is === "list") return (value as Value[]).map((item) => spellItem(item, type.of)).join(", ");
  const name = from ? choiceName(value, type) : showValue(value, type);
  const needsQuotes = isLast ? from && hasOuterSpace(name) : /\s|^['"]|^$/.test(name);
  return needsQuotes ? quoted(name) : name;
}

/** Whether a name can end a line without quotes, though the command has more arguments that are not asked for. */
function canEndLine(value: Value, type: Type): boolean {
  if (type.is !== "entity" && type.is !== "enum") return false;
  const name = showValue(value, type);
  const starts = [...name.matchAll(/\s+/g)].map(({ index }) => name.slice(0, index));
  const isOtherName = (start: string): boolean => start.includes("#") || readValue(start, type) !== undefined;
  return !/^['"]|^$/.test(name) && starts.length < MOST_WORDS && !starts.some(isOtherName);
}

/** The arguments that were asked for, each as it is typed. */
export function spellArguments({ command: { takes }, args }: Move): string[] {
  const asked = [...takes.keys()].filter((i) => !takes[i].test || args[i] !== NO_ENTITY);
  return asked.map((i) => {
    const isLast = i === takes.length - 1 || (i === asked.at(-1) && canEndLine(args[i], takes[i].type));
    return spellArgument(args[i], takes[i], isLast);
  });
}

/** The command as the game spells it. Reading it gives the same move. */
export function spell(move: Move): string {
  return [move.command.name, ...spellArguments(move)].join(" ").trimEnd();
}
