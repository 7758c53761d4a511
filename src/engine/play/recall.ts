/**
 * Keeps the `key` of each seat's observation up to date as a game goes on, for code that plays on an engine and has no
 * match to ask. The engine must not be a quiet one, which makes no lines.
 */
import { textForSeat } from "./copy-numbers.js";
import { Engine } from "./engine.js";
import { toLines } from "./lines.js";
import { type Move, spell } from "./moves.js";
import { moveForSeat, shownToOthers } from "./observation.js";
import { keyWithCommand, keyWithLines, keyWithState, NOTHING_SEEN } from "./observation-key.js";

export class Recall {
  /** By seat. */
  keys: number[] = [];
  /** Only a quiet engine can work out `seen_by`, so each state is copied to this one. */
  private readonly quiet: Engine;

  /** The keys of seats that are not in `seats` stay as they start. */
  constructor(
    private readonly engine: Engine,
    private readonly seats: readonly number[],
  ) {
    this.quiet = new Engine(engine.game, "quiet");
    this.forget();
  }

  forget(): void {
    this.keys = Array.from({ length: this.engine.game.seatCount }, () => NOTHING_SEEN);
  }

  /** Call this before the move is made. */
  noteMove(move: Move): void {
    const { engine, keys } = this;
    const [line] = toLines(spell(move));
    const own = engine.game.hidesCopyNumbers ? toLines(spell(moveForSeat(engine, move, engine.turn)))[0] : line;
    const shown = textForSeat(engine.game, shownToOthers(engine, move.command, line));
    for (const seat of this.seats) keys[seat] = keyWithCommand(keys[seat], seat === engine.turn ? own : shown);
  }

  /** Notes what the engine's latest command has said. */
  noteLines(): void {
    const { engine, keys } = this;
    for (const seat of this.seats) keys[seat] = keyWithLines(keys[seat], engine, engine.state.said, seat);
  }

  /** Notes the latest lines and the state, once the game waits for a move. */
  noteResult(): void {
    if (this.engine.hasEnded) return;
    this.noteLines();
    this.quiet.restore(this.engine.save());
    for (const seat of this.seats) this.keys[seat] = keyWithState(this.keys[seat], this.quiet, seat);
  }
}
