/**
 * A player knows the copy `Pedlar#5` as a Pedlar. In a game that makes copies in secret, the number would tell of the
 * others, and no numbering that all seats share can avoid that. So a seat is not shown the numbers, as with real cards,
 * and tells alike copies apart by their positions among an argument's choices. The engine and saves keep the numbers.
 */
import { choiceName } from "../model/choice-names.js";
import { rowOf, TEXT, type Type, type Value } from "../model/types.js";
import { getOrAdd } from "../problems/groups.js";
import { memoize } from "../problems/memoize.js";
import type { CompiledGame } from "./compiled-game.js";

/** The names of the rows that may have copies, as a message or a command spells them. The longest come first. */
export const copiedRowsOf = memoize(({ layout }: CompiledGame): string[] => {
  const names = [...layout.copies.keys()].flatMap(({ keys }) => keys.slice(1));
  const spellings = new Set(names.flatMap((name) => [name, choiceName(name, TEXT)]));
  return [...spellings].sort((a, b) => b.length - a.length);
}, new WeakMap());

/** Gives a copy's new number. The number 0 stands for the row itself. */
type Numbering = (row: string, number: number) => number;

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

/** Numbers the copies of each row by their positions among an argument's choices. */
export class CopyPositions {
  /** By row: the engine's numbers, in the order of the choices. */
  private readonly numbers = new Map<string, Set<number>>();

  constructor(
    private readonly game: CompiledGame,
    choices: readonly Value[],
    private readonly choiceType: Type,
  ) {
    const note: Numbering = (row, number) => getOrAdd(this.numbers, row, () => new Set()).add(number).size;
    for (const choice of choices) renumbered(game, choice, choiceType, note);
  }

  /** Gives the first Imp among the choices as `Imp#1`. With `isShort`, it is `Imp` if there is no other. */
  numbered(value: Value, type: Type, isShort = false): Value {
    return renumbered(this.game, value, type, (row, number) => {
      const numbers = [...(this.numbers.get(row) ?? [])];
      if (isShort && numbers.length === 1 && this.choiceType.is === "entity") return 0;
      return numbers.filter((one) => one > 0).indexOf(number) + 1;
    });
  }
}
