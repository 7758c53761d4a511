/**
 * The one account of what a seat knows of a match: the values that it sees, the commands that it saw, and the lines that
 * it heard. The prompt, the page and explanations show a seat nothing that does not come from here.
 */
import type { Command } from "../model/model.js";
import type { Said } from "../runtime/machine.js";
import { withPositions } from "./commands/read-argument.js";
import { commandOf } from "./commands/read-command.js";
import { textForSeat } from "./copy-numbers.js";
import type { Engine } from "./engine.js";
import { linesHeard, toLines, transcriptLines } from "./lines.js";
import type { Move } from "./moves.js";
import { keyWithCommand, keyWithLines, keyWithState, NOTHING_SEEN } from "./observation-key.js";
import { ObservedState } from "./observed-state.js";
import type { PlayedCommand } from "./played-command.js";
import { SHOWN_SEALED } from "./sealed-round.js";

/** What a seat is shown of one command. */
export interface SeenCommand {
  readonly command: string;
  readonly lines: readonly string[];
}

/** What an observation needs of a match. */
export interface Observable {
  readonly engine: Engine;
  readonly opening: readonly Said[];
  readonly played: readonly PlayedCommand[];
  /** Plays the match again on an engine of its own, which it yields after the opening and after each move. */
  replay(): Iterable<Engine>;
}

/** What the other seats are shown of a move that the seat to move is about to make, and that is spelled `line`. */
export function shownToOthers({ round }: Engine, command: Command | undefined, line: string): string {
  if (round?.isOpen) return SHOWN_SEALED;
  return command?.isSecret ? toLines(command.name)[0] : line;
}

/** A move that a seat is about to make, with copies as that seat names them. No probe is told of the formulas that this runs. */
export function moveForSeat(engine: Engine, move: Move, seat: number): Move {
  if (!engine.game.hidesCopyNumbers || engine.hasEnded) return move;
  const { probe } = engine.hooks;
  engine.hooks.probe = undefined;
  try {
    engine.beginCommand(seat);
    return withPositions(engine, move);
  } finally {
    engine.hooks.probe = probe;
  }
}

export class Observation {
  private present: ObservedState | undefined;

  /** With no `seat`, it is that of an onlooker who sees everything. Make a new one after each move. */
  constructor(
    private readonly match: Observable,
    readonly seat: number | undefined,
  ) {}

  get state(): ObservedState {
    this.present ??= new ObservedState(this.match.engine, this.seat);
    return this.present;
  }

  /** Whether the game keeps anything from this seat, by `seen_by`, `secret`, `to` or sealed moves. */
  get hasSecrets(): boolean {
    const { engine, opening, played } = this.match;
    const { secrets, commands } = engine.game.model;
    if (this.seat === undefined) return false;
    if (secrets.size > 0 || engine.round || commands.some(({ isSecret }) => isSecret)) return true;
    return [opening, ...played.map(({ said }) => said)].some((said) => said.some(({ to }) => to));
  }

  /** Whether anything is hidden from the seat now. Once the game has ended, nothing is. */
  get isPartial(): boolean {
    return this.hasSecrets && !this.match.engine.hasEnded;
  }

  /** Whether the seat is shown `Imp` for `Imp#2` now, and names copies by position. */
  get hidesCopyNumbers(): boolean {
    const { game, hasEnded } = this.match.engine;
    return this.seat !== undefined && !hasEnded && game.hidesCopyNumbers;
  }

  /** A text that may name copies, as the seat is shown it. */
  redact(text: string): string {
    return this.hidesCopyNumbers ? textForSeat(this.match.engine.game, text) : text;
  }

  /** The lines that the seat hears of some messages. An onlooker gets them all, with marks such as `[to Ann]`. */
  hear(said: readonly Said[]): string[] {
    const { seat } = this;
    if (seat === undefined) return transcriptLines(this.match.engine.game, said);
    return linesHeard(said, seat).map((line) => this.redact(line));
  }

  /** What the seat is shown of a command. Of another seat's views and refusals, that is nothing. */
  see(played: PlayedCommand): SeenCommand | undefined {
    const isOwn = this.seat === undefined || played.seat === undefined || played.seat === this.seat;
    const command = isOwn ? played.command : played.shown;
    if (command === undefined) return undefined;
    // Only the sender is shown positions, as they tell what else it held.
    const byPosition = isOwn && this.hidesCopyNumbers ? played.byPosition : undefined;
    return { command: byPosition ?? this.redact(command), lines: this.hear(played.said) };
  }

  /** What the seat is shown of a command that the seat to move has sent, but that faulted and was taken back. */
  seeFaulted(line: string): string {
    const { engine } = this.match;
    const isOthers = this.isPartial && engine.turn !== this.seat;
    return this.redact(isOthers ? shownToOthers(engine, commandOf(engine.game, line), line) : line);
  }

  /** The transcript as the seat has seen it. */
  get transcript(): string[] {
    const commands = this.match.played.flatMap((played) => this.see(played) ?? []);
    return [
      ...this.hear(this.match.opening),
      ...commands.flatMap(({ command, lines }) => [`> ${command}`.trimEnd(), ...lines]),
    ];
  }

  /**
   * Two matches have the same key when the seat cannot tell them apart. A seat remembers what it could see at each
   * move, though that may be hidden now. In game theory, the matches with one key are an information set.
   */
  get key(): number {
    const { match, seat } = this;
    const moves = match.played.filter(({ shown }) => shown !== undefined);
    let key = NOTHING_SEEN;
    let move: PlayedCommand | undefined;
    for (const engine of match.replay()) {
      if (move) key = keyWithCommand(key, this.see(move)?.command ?? "");
      key = keyWithState(keyWithLines(key, engine, move?.said ?? match.opening, seat), engine, seat);
      move = moves.shift();
    }
    return key;
  }
}
