/**
 * Determinization: each future starts from a state whose secrets are guessed. All those states hold the searching seat's
 * true cards, so other seats that learnt from them would seem to see its hand. Where there is inference, they learn only
 * from *decoys*, in which one of them has guessed again, from its own view. That is known as self-determinization. With no
 * inference, decoys do harm: the search then bets freely, and cannot tell when it is beaten.
 */
import type { Snapshot } from "../../../runtime/machine.js";
import { unlessRuleFails } from "../../../runtime/rule-error.js";
import { checkedGuess } from "./guess-check.js";
import type { Inference } from "./inference.js";
import type { SearchContext } from "./search-context.js";

const MOST_WEIGHED = 200;

export class Determinization {
  /** Guesses to draw from, each with the sum of the weights up to its own. */
  private readonly weighed: Array<{ readonly state: Snapshot; readonly upTo: number }> = [];
  private readonly present: Snapshot;
  private readonly seat: number;

  /** Begins with the context's present state, for the seat to move. */
  constructor(private readonly context: SearchContext) {
    this.present = context.engine.save();
    this.seat = context.engine.turn;
  }

  /** Like `imagine`, but it checks the game's guess, which is too slow to do for each future. */
  imagineChecked(): void {
    const { engine } = this.context;
    const { secrets, edition } = engine.game.model;
    this.context.returnTo(this.present);
    if (secrets.size === 0) return;
    if (edition.waived.has("bad-guess")) engine.guess(this.seat);
    else checkedGuess(engine, this.seat);
  }

  /** Makes up to `most` guesses, from which `imagine` then draws by their weights. */
  weighGuesses(inference: Inference, most: number): void {
    const { context, seat } = this;
    let upTo = 0;
    for (let left = Math.min(most, MOST_WEIGHED); left > 0; left--) {
      context.returnTo(this.present);
      context.engine.guess(seat);
      upTo += inference.weight(context, seat);
      this.weighed.push({ state: context.engine.save(), upTo });
    }
  }

  /** Puts the context in a state that the searching seat could believe. */
  imagine(): void {
    const { context, weighed } = this;
    const last = weighed.at(-1);
    if (last) {
      const drawn = (last.upTo * context.chance.below(2 ** 30)) / 2 ** 30;
      context.returnTo((weighed.find(({ upTo }) => upTo > drawn) ?? last).state);
      return;
    }
    context.returnTo(this.present);
    if (context.engine.game.model.secrets.size > 0) context.engine.guess(this.seat);
  }

  /** Follows `imagine`. If the game's guess works only for the seat to move, the decoy is an ordinary guess. */
  imagineDecoy(): void {
    const { engine, random } = this.context;
    const { seatCount } = engine.game;
    const rival = (this.seat + 1 + random.below(seatCount - 1)) % seatCount;
    const hasGuessed = unlessRuleFails(() => {
      engine.guess(rival);
      return true;
    });
    if (!hasGuessed) this.imagine();
  }
}
