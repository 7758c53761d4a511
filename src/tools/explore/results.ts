/** What the analyses report alike. */
import type { Model } from "../../engine/model/model.js";
import { byCodePoint } from "../../engine/problems/words.js";

/** It stands for the ending of a game that reached none. No game may have an ending of that name. */
export const UNFINISHED = "unfinished";

export function endingNames({ endings }: Model): string[] {
  return [...endings.map(({ name }) => name), UNFINISHED];
}

/** Those that win most come first. */
export function rankedWinners(wins: ReadonlyMap<string, number>): Array<[name: string, wins: number]> {
  return [...wins].sort(([a, x], [b, y]) => y - x || byCodePoint(a, b));
}

/** What a report for people calls a winner. An empty list of winners is the empty text. */
export function winnerLabel(winner: string): string {
  return winner === "" ? "nobody (all lose)" : winner;
}
