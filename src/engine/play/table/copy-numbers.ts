/** A player knows the copy `Pedlar#5` as a Pedlar. */
import type { CompiledGame } from "../compiled-game.js";

/** The names of the rows that may have copies. */
export function copiedRowsOf(game: CompiledGame): string[] {
  return [...game.layout.copies.keys()].flatMap(({ keys }) => keys.slice(1));
}

/** This works on a finished text, as a rule or a variable may have made that. Any other `#`, as in `C#4`, stays. */
export function withoutCopyNumbers(text: string, copiedRows: readonly string[]): string {
  const isCopy = (at: number): boolean => copiedRows.some((name) => text.endsWith(name, at));
  return text.replace(/#\d+/g, (number, at: number) => (isCopy(at) ? "" : number));
}
