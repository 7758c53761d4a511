/**
 * A player knows the copy `Pedlar#5` as a Pedlar. In a game that makes copies in secret, the number would tell of the
 * others, and no numbering that all seats share can avoid that. So a seat is not shown the numbers, as with real cards,
 * and tells alike copies apart by position, as commands/copy-positions.ts says. The engine and saves keep the numbers.
 */
import { choiceName } from "../model/choice-names.js";
import { rowOf, TEXT, type Type, type Value } from "../model/types.js";
import { memoize } from "../problems/memoize.js";
import type { CompiledGame } from "./compiled-game.js";
import type { Move } from "./moves.js";

/** The names of the rows that may have copies, as a message or a command spells them. The longest come first. */
export const copiedRowsOf = memoize(({ layout }: CompiledGame): string[] => {
  const names = [...layout.copies.keys()].flatMap(({ keys }) => keys.slice(1));
  const spellings = new Set(names.flatMap((name) => [name, choiceName(name, TEXT)]));
  return [...spellings].sort((a, b) => b.length - a.length);
}, new WeakMap());

/** Gives a copy's new number. The number 0 stands for the row itself. */
export type Numbering = (row: string, number: number) => number;

/** This works on a finished text, as a rule or a variable may have made that. Any other `#`, as in `C#4`, stays. */
function renumberedText(text: string, copiedRows: readonly string[], numbering: Numbering, keepsWidth = true): string {
  return text.replace(/#(\d+)( {2,}|)/g, (whole, digits: string, padding: string, at: number) => {
    const row = copiedRows.find((name) => text.endsWith(name, at));
    if (row === undefined) return whole;
    const number = numbering(row, Number(digits));
    // A padded name keeps its width, so that columns stay in line, and do not tell how many digits there were.
    return `${number === 0 ? "" : `#${number}`}${padding}`.padEnd(keepsWidth && padding ? whole.length : 0);
  });
}

export function withoutCopyNumbers(text: string, copiedRows: readonly string[]): string {
  return renumberedText(text, copiedRows, () => 0, false);
}

/** A text as a seat may be shown it while the game goes on. */
export function textForSeat(game: CompiledGame, text: string): string {
  return game.hidesCopyNumbers ? renumberedText(text, copiedRowsOf(game), () => 0) : text;
}

/** Gives a value with other numbers for the copies in it. By default, each copy becomes its row. */
export function renumbered(game: CompiledGame, value: Value, type: Type, numbering: Numbering = () => 0): Value {
  if (type.is === "list") return (value as Value[]).map((item) => renumbered(game, item, type.of, numbering));
  if (type.is === "text") return renumberedText(value as string, copiedRowsOf(game), numbering);
  if (type.is !== "entity") return value;
  const { keys } = type.table;
  const row = rowOf(type.table, Number(value));
  return row + keys.length * numbering(keys[row], Math.floor(Number(value) / keys.length));
}

/** Gives a move with each copy as its row. */
export function withRows(game: CompiledGame, { command, args }: Move): Move {
  return { command, args: args.map((value, i) => renumbered(game, value, command.takes[i].type)) };
}
