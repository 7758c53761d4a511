/** Works out who plays which seat, from `--bot`, `--against` and `--as`. */

import { checkBot } from "../../engine/play/bots/bot-names.js";
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { SeatView } from "../../engine/play/seat-view.js";
import { type Seating, seatNamed, unknownSeat } from "../../engine/play/seating.js";
import { contentError } from "../../engine/problems/problems.js";
import { labelledText } from "../../engine/problems/source-text.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { quote } from "../../engine/problems/words.js";
import type { Resumed } from "../../engine/scenario/resume.js";

export interface SeatFlags {
  readonly bot?: string;
  readonly against?: string;
  readonly as?: string;
}

/** Whatever the flags do not say is taken from the save. With `--bot`, the player gives up the seat that was saved. */
export function seatingOf(game: CompiledGame, { bot, against, as }: SeatFlags, saved: Seating = {}): Seating {
  const seatFlag = against !== undefined ? "--against" : as !== undefined ? "--as" : undefined;
  if (bot !== undefined && seatFlag) {
    throw new UsageError(
      `${seatFlag} gives you one seat, while --bot moves for any. For a bot at the other seats, give --against without --bot.`,
    );
  }
  if (bot !== undefined) {
    checkBot(game.model, bot);
    return { opponent: bot };
  }
  if (!seatFlag) return saved;
  if (!game.model.seats) {
    throw new UsageError(`${seatFlag} needs a game with seats, and this one has no 'turn'. For a bot, give --bot.`);
  }
  if (against !== undefined) checkBot(game.model, against, "--against");
  const noSeat = as === undefined ? undefined : unknownSeat(game, labelledText("--as", as));
  if (noSeat) throw contentError(noSeat);
  return { seat: as === undefined ? (saved.seat ?? 0) : seatNamed(game, as), opponent: against ?? saved.opponent };
}

/**
 * A save holds the seat of whoever saved it last. If Ann saves and Bob resumes without `--as`, he would see her hand, so
 * a shared save of a game with secrets needs that flag.
 */
export function checkSeatIsKnown({ match, seating }: Resumed, { bot, against, as }: SeatFlags): void {
  const view = new SeatView(match, { ...seating, opponent: against ?? seating.opponent });
  if (as !== undefined || bot !== undefined || !view.isShared || !view.observation.hasSecrets) return;
  const seats = match.game.seatNames.map(quote).join(" or ");
  throw new UsageError(`people share this save, and its game has secrets, so give your seat with --as: ${seats}`);
}
