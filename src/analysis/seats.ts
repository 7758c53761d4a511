import type { Game } from "../play/game.js";

/** A game with no `turn` has one seat. */
export function seatCount({ seatNames }: Game): number {
  return seatNames.length || 1;
}

/** `bots` has one name for each seat, or one for all. */
export function botsBySeat(game: Game, bots: readonly string[]): string[] {
  return Array.from({ length: seatCount(game) }, (_, seat) => bots[seat % bots.length]);
}
