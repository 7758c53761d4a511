/** How `simulate` and `odds` both name endings and winners. */
import type { Model } from "../../engine/model/model.js";
import { byCodePoint } from "../../engine/problems/words.js";

/** This stands for the ending of a game that reached none. No game may have an ending with this name. */
export const UNFINISHED = "unfinished";

export function endingNames({ endings }: Model): string[] {
  return [...endings.map(({ name }) => name), UNFINISHED];
}

/** Sorts the winners by their wins, with the most first. */
export function rankedWinners(wins: ReadonlyMap<string, number>): Array<[name: string, wins: number]> {
  return [...wins].sort(([a, x], [b, y]) => y - x || byCodePoint(a, b));
}

/** Returns a winner's name in a report for people. The empty text stands for an empty list of winners. */
export function winnerLabel(winner: string): string {
  return winner === "" ? "nobody (all lose)" : winner;
}
