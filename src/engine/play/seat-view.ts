/**
 * A person's place at a match: what they may do, and what they are shown. The seat's observation decides what they
 * know, and this keeps faults and warnings from telling them more.
 */
import { Fault } from "../problems/fault.js";
import type { Problem } from "../problems/problem.js";
import { UsageError } from "../problems/usage-error.js";
import { quote } from "../problems/words.js";
import { commandOf } from "./commands/read-command.js";
import type { MatchRunner } from "./match-runner.js";
import { type Move, spell } from "./moves.js";
import { moveForSeat, type Observation, type SeenCommand } from "./observation.js";
import type { PlayedCommand } from "./played-command.js";
import type { Seating } from "./seating.js";

/** A command as the person is shown it. */
export interface Shown extends SeenCommand, Pick<PlayedCommand, "outcome" | "refused" | "hint"> {
  /** If a bot sent the command, this is the bot's seat, or its name where the person has no seat. */
  readonly sender?: string;
}

const WITHHELD = "The details are left out, as they may be secret.";

export class SeatView implements Seating {
  readonly seat?: number;
  readonly opponent?: string;

  constructor(
    readonly match: MatchRunner,
    { seat, opponent }: Seating = {},
  ) {
    this.seat = seat;
    this.opponent = opponent;
  }

  /** Whether another seat must decide now. */
  get isWaiting(): boolean {
    const { turn } = this.match;
    return this.seat !== undefined && turn !== undefined && turn !== this.seat;
  }

  /** The name of the seat that must decide now. */
  get decider(): string {
    return this.match.game.seatNames[this.match.engine.turn];
  }

  /** Whether the match is shared with another person, who has played another seat or must, as no bot does. */
  get isShared(): boolean {
    const { match, seat, opponent } = this;
    if (seat === undefined || match.game.seatNames.length < 2) return false;
    return opponent === undefined || match.played.some((played) => !played.by && (played.seat ?? seat) !== seat);
  }

  get observation(): Observation {
    return this.match.observe(this.seat);
  }

  get warnings(): Problem[] {
    const { warnings } = this.match;
    if (warnings.length === 0 || !this.observation.isPartial) return warnings;
    return warnings.map((warning) => ({ ...warning, message: "this looked wrong in play", hint: WITHHELD }));
  }

  legalMoves(): Move[] {
    return this.isWaiting ? [] : this.redactingFaults(() => this.match.legalMoves());
  }

  /** A legal move with copies as the person names them. It is only to be spelled, and not sent. */
  named(move: Move): Move {
    return this.seat === undefined ? move : moveForSeat(this.match.engine, move, this.seat);
  }

  /** The legal moves as the person would type them. */
  legalCommands(): string[] {
    return this.legalMoves().map((move) => spell(this.named(move)));
  }

  /**
   * Sends the person's line or move. Out of turn nothing is recorded: a view answers for their seat, and an action
   * gives nothing.
   */
  send(input: string | Move): Shown | undefined {
    const { match, seat } = this;
    const line = typeof input === "string" ? input : spell(input);
    const byPosition = typeof input === "string" && this.observation.hidesCopyNumbers;
    const send = (): PlayedCommand => (byPosition ? match.sendByPosition(line) : match.send(input));
    const isView = commandOf(match.game, line.trim())?.role === "view";
    // Once the game has ended, the match answers a view for the first seat.
    const isOutOfTurn = this.isWaiting || (isView && seat !== match.engine.turn);
    return this.redactingFaults(() => {
      const played = seat !== undefined && isOutOfTurn ? this.look(line, seat) : send();
      return played && this.shown(played);
    }, isView);
  }

  /** Gives a view's reply, and keeps no record of it. */
  askView(view: string): PlayedCommand | undefined {
    return this.redactingFaults(() => this.look(view, this.seat ?? this.match.engine.turn), true);
  }

  /**
   * Lets the opponent think, if it is its turn. This throws a UsageError if it has no move and nobody else can play.
   */
  *botThinking(): Generator<void, Move | undefined> {
    const { match, seat, opponent } = this;
    if (opponent === undefined || (seat !== undefined && !this.isWaiting)) return undefined;
    let move: Move | undefined;
    try {
      move = yield* match.botThinking(opponent);
    } catch (error) {
      throw this.redact(error);
    }
    if (move !== undefined || seat === undefined) return move;
    const advice =
      this.redactingFaults(() => match.legalMoves()).length > 0
        ? "Give it a last preference that always fits, or play against another, such as random."
        : "No move is legal, so the game needs another action or an ending here.";
    throw new UsageError(`it is the turn of ${this.decider}, and the bot ${quote(opponent)} has no move. ${advice}`);
  }

  sendForBot(command: string | Move): Shown {
    const sender = this.seat === undefined ? this.opponent : this.decider;
    return { ...this.shown(this.redactingFaults(() => this.match.send(command, { by: this.opponent }))), sender };
  }

  /**
   * Takes back the person's last moves, and gives their commands. The bot's replies go back with them, but another
   * person's never do. It throws a UsageError if there is nothing to take back.
   */
  undo(count: number): string[] {
    const { match, seat, opponent } = this;
    const moves = match.movesMade();
    const isOwn = (move: PlayedCommand): boolean =>
      (seat === undefined || move.seat === seat) && (opponent === undefined || !move.by);
    const taken = moves.filter(isOwn).slice(-count);
    if (taken.length === 0) throw new UsageError("there is no move to take back");
    if (opponent === undefined && !moves.slice(moves.indexOf(taken[0])).every(isOwn))
      throw new UsageError("another seat has moved since, so nothing was taken back");
    while (match.undo() !== taken[0]);
    return taken.map((move) => this.shown(move).command);
  }

  /**
   * Asks a view out of turn. A view may be written for the seat to move, so if it reads a secret, that is no fault of
   * the game.
   */
  private look(line: string, seat: number): PlayedCommand | undefined {
    try {
      return this.match.look(line, seat, this.observation.hidesCopyNumbers);
    } catch (error) {
      if (!(error instanceof Fault) || error.code !== "secret") throw error;
      throw new UsageError(`it is the turn of ${this.decider}, and that view would show what is secret from you`);
    }
  }

  private shown(played: PlayedCommand): Shown {
    const { outcome, refused, hint } = played;
    const { command = "", lines = [] } = this.observation.see(played) ?? {};
    return { command, lines, outcome, refused, hint: played.by ? undefined : hint };
  }

  private redactingFaults<T>(run: () => T, isOwnView = false): T {
    try {
      return run();
    } catch (error) {
      throw this.redact(error, isOwnView);
    }
  }

  /**
   * Takes the reason and the values out of a fault, as they may tell a secret, and the arguments out of another seat's
   * secret action.
   */
  private redact(error: unknown, isOwnView = false): unknown {
    if (!(error instanceof Fault) || !this.observation.isPartial) return error;
    const { code, reason, command } = error;
    // That the person's own view or moves may not read something is no secret.
    const told =
      (isOwnView || !this.isWaiting) && code === "secret" ? reason : `a rule failed here (${code}). ${WITHHELD}`;
    return error.redacted(this.observation.redact(told), command && this.observation.seeFaulted(command));
  }
}
