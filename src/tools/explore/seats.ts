import type { CompiledGame } from "../../engine/play/compiled-game.js";

/** `bots` has one name for each seat, or one for all. */
export function botsBySeat(game: CompiledGame, bots: readonly string[]): string[] {
  return Array.from({ length: game.seatCount }, (_, seat) => bots[seat % bots.length]);
}
