import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { counted, series } from "../../engine/problems/words.js";

/** `bots` has one name for each seat, or one for all. */
export function botsBySeat(game: CompiledGame, bots: readonly string[]): string[] {
  return Array.from({ length: game.seatCount }, (_, seat) => bots[seat % bots.length]);
}

/** It throws a UsageError unless there is one bot for each seat, or one for all. `which` names the game in that error. */
export function checkBotCount(
  { seatNames, seatCount }: CompiledGame,
  bots: readonly string[],
  which = "the game",
): void {
  if (bots.length === 1 || bots.length === seatCount) return;
  const seats = seatCount > 1 ? `${seatCount} seats, ${series(seatNames, "and")}` : "one seat";
  const advice = seatCount > 1 ? "Give one --bot for each seat, in order, or one for all." : "Give one --bot.";
  throw new UsageError(`there are ${counted(bots.length, "bot")}, and ${which} has ${seats}. ${advice}`);
}
