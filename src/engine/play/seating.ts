/** Who plays a match with a person, as flags and saves give it. */
import { suggestFor } from "../problems/advice.js";
import type { Diagnostic } from "../problems/problems.js";
import type { SourceText } from "../problems/source-text.js";
import { fold, quote } from "../problems/words.js";
import type { CompiledGame } from "./compiled-game.js";

export interface Seating {
  /** The index of the person's seat. With none, they play every seat and see everything. */
  readonly seat?: number;
  /** The bot that plays the other seats, or with no `seat`, whenever it has a move. */
  readonly opponent?: string;
}

/** The index of the seat with this name, or -1. */
export function seatNamed({ seatNames }: CompiledGame, name: string): number {
  return seatNames.findIndex((seat) => fold(seat) === fold(name));
}

/** The problem with naming this seat, if the game has none of that name. */
export function unknownSeat(game: CompiledGame, at: SourceText): Diagnostic | undefined {
  if (seatNamed(game, at.text) >= 0) return undefined;
  const hint = game.model.seats ? suggestFor(at, game.seatNames) : "This game has no seats, as it has no 'turn'.";
  return { code: "unknown-name", at, message: `there is no seat ${quote(at.text)}`, hint };
}
