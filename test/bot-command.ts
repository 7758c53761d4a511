import { spell } from "../src/engine/play/moves.js";

/** The move that a bot would make now, as it would be typed. */
export function botCommand(match, bot, movesLeft) {
  const move = match.botMove(bot, movesLeft);
  return move && spell(move);
}
