/** A game that is played beside its rules. Any change but a move makes a new one, by playing its record again. */

import { MatchRunner } from "../../engine/play/match-runner.js";
import type { PlayedCommand } from "../../engine/play/played-command.js";
import { SeatView } from "../../engine/play/seat-view.js";
import { type LoadedGame, withSettings } from "../../engine/scenario/game-loader.js";
import type { Pacer } from "../../tools/common/pacer.js";
import { type Board, boardOf, withChanges } from "./board.js";
import { type Notice, noticeOf } from "./notice.js";
import { NO_SEAT, type PlayRecord, type RecordedStep, speechOf } from "./play-record.js";

/** Bots that never run out of moves must still let the person speak. */
const MOST_BOT_MOVES = 200;

function recorded(
  { game }: MatchRunner,
  { command, by, outcome, refused, seat, shown, said }: PlayedCommand,
): RecordedStep {
  const seatName = seat === undefined ? undefined : game.seatNames[seat];
  return { command, by, seat, seatName, result: { outcome, refused, shown, ...speechOf(said) } };
}

function isMove({ shown }: PlayedCommand): boolean {
  return shown !== undefined;
}

export class Playthrough {
  /** With the answers to its questions. */
  readonly loaded: LoadedGame;
  readonly match: MatchRunner;
  /** Why the last command, or the bot, came to nothing. */
  notice: Notice | undefined;
  /** Why the rest of the steps could not be played again. */
  halt: Notice | undefined;
  /** Whether bots wait to be told to go on. */
  isPaused = false;
  private setup: Omit<PlayRecord, "opening" | "steps">;
  private readonly opening: PlayRecord["opening"];
  /** Those past the match's own could not be played again, and are kept for when the rules are mended. */
  private steps: RecordedStep[];
  private before: Board | undefined;
  private botMoves = 0;
  private isBotIdle = false;
  private thinking: ReturnType<SeatView["botThinking"]> | undefined;

  /** Throws a Fault if the opening fails. */
  constructor(
    private readonly rules: LoadedGame,
    { opening, steps, ...setup }: PlayRecord,
    knownBots: readonly string[],
  ) {
    const seats = Array.from({ length: rules.game.seatCount }, (_, seat) => setup.bots[seat]);
    const bots = seats.map((bot) => (bot && knownBots.includes(bot) ? bot : null));
    this.setup = { ...setup, bots, viewer: Math.min(setup.viewer, bots.length - 1) };
    this.loaded = setup.answers.reduce((loaded, answer) => this.answered(loaded, ...answer), rules);
    this.match = new MatchRunner(this.loaded.game, { seed: setup.seed });
    this.opening = (steps.length > 0 && opening) || speechOf(this.match.opening);
    this.steps = [...steps];
    if (bots[this.setup.viewer]) this.seatViewer();
    this.replay();
  }

  get record(): PlayRecord {
    return { ...this.setup, opening: this.opening, steps: [...this.steps] };
  }

  /** The seat that is looked through, unless all is on show. */
  get seat(): number | undefined {
    return this.match.game.model.seats && !this.setup.seesAll ? this.setup.viewer : undefined;
  }

  /** Whether the game keeps anything from any seat. */
  get hasSecrets(): boolean {
    return this.match.game.model.seats !== undefined && this.match.observe(NO_SEAT).hasSecrets;
  }

  get sitting(): SeatView {
    return new SeatView(this.match, { seat: this.seat });
  }

  /** The bot that must decide now. With no seats, a bot moves whenever it has a move. */
  get dueBot(): string | undefined {
    const { engine } = this.match;
    return engine.hasEnded || this.isBotIdle ? undefined : (this.setup.bots[engine.turn] ?? undefined);
  }

  /** Whether bots are paused for no fault, which new rules might mend. */
  get isPausedByChoice(): boolean {
    return this.isPaused && !this.notice && !this.halt;
  }

  get board(): Board {
    const now = boardOf(this.match, this.seat);
    return this.before ? withChanges(now, this.before) : now;
  }

  /** How many steps `undo` leaves: those before a person's last move, or if only bots play, before the last. */
  get undoesTo(): number {
    const { played } = this.match;
    const isWatching = this.match.game.model.seats ? !this.setup.bots.includes(null) : played.every(({ by }) => by);
    return played.findLastIndex((one) => isMove(one) && (isWatching || !one.by));
  }

  /** A view that is asked out of turn is no part of the game, so its reply is given as a notice. */
  send(line: string): void {
    const { match, sitting } = this;
    this.stopThinking();
    if (this.seat === NO_SEAT) {
      this.notice = { message: "First say whose hands the page is in." };
      return;
    }
    const [before, length] = [boardOf(match, this.seat), match.played.length];
    this.noting(() => {
      const shown = sitting.send(line);
      if (match.played.length > length) this.note(before);
      else if (shown) this.notice = { message: shown.lines.join("\n"), hint: shown.hint };
      else this.notice = { message: `It is the turn of ${sitting.decider}, so that move was not made.` };
    });
    if (match.played.slice(length).some(isMove)) this.resumeBots();
  }

  resumeBots(): void {
    this.isPaused = false;
    this.isBotIdle = false;
    this.botMoves = 0;
  }

  /** Bots move until `pacer` is due. One that is still thinking then goes on from there at the next call. */
  letBotsMove(pacer: Pacer): void {
    const isThinking = (): boolean => this.dueBot !== undefined && !this.isPaused && !pacer.isDue;
    const hasPerson = this.setup.bots.includes(null) || this.match.played.some(({ by }) => !by);
    while (isThinking()) {
      // From there, its faults are told with no secret.
      const seat = this.match.game.model.seats ? NO_SEAT : undefined;
      const bot = new SeatView(this.match, { seat, opponent: this.dueBot });
      const isSound = this.noting(() => {
        this.thinking ??= bot.botThinking();
        const { done, value: command } = this.thinking.next();
        if (!done) return;
        this.thinking = undefined;
        this.isBotIdle = command === undefined;
        if (command === undefined) return;
        const before = hasPerson ? undefined : boardOf(this.match, this.seat);
        bot.sendForBot(command);
        this.note(before);
        this.isPaused = ++this.botMoves >= MOST_BOT_MOVES;
      });
      if (!isSound) {
        this.thinking = undefined;
        this.isPaused = true;
      }
    }
  }

  /** Call it before anything else looks at the match. A bot that was thinking starts again when it is next asked. */
  stopThinking(): void {
    this.thinking?.return(undefined);
    this.thinking = undefined;
  }

  /** This game again, with a part of its record changed. */
  with(change: Partial<PlayRecord>, knownBots: readonly string[]): Playthrough {
    return new Playthrough(this.rules, { ...this.record, ...change }, knownBots);
  }

  /** An answer that these rules do not take stays in the record, as the next edit may take it again. */
  private answered(loaded: LoadedGame, name: string, value: string): LoadedGame {
    if (!loaded.game.model.variables.some((one) => one.name === name && one.ask)) return loaded;
    try {
      return withSettings(loaded, [{ label: "answer", name, value }]);
    } catch (error) {
      this.notice = noticeOf(error);
      return loaded;
    }
  }

  private replay(): void {
    const { match, steps } = this;
    const end = steps.length - (this.setup.heldBack ?? 0);
    const lastOwn = steps.slice(0, end).findLastIndex(({ by }) => !by);
    const markedFrom = lastOwn < 0 ? end - 1 : lastOwn;
    for (const [i, step] of steps.entries()) {
      const { command, by, result } = step;
      this.halt = i === end ? { message: "You have taken moves back since an edit stopped it." } : this.whyNotNow(step);
      if (i === markedFrom && !this.halt) this.before = boardOf(match, this.seat);
      const sitting = new SeatView(match, { seat: this.seat === undefined ? undefined : NO_SEAT, opponent: by });
      try {
        if (!this.halt) sitting.sendForBot(command);
      } catch (error) {
        this.halt = noticeOf(error);
      }
      this.isPaused = this.halt !== undefined;
      if (this.halt) break;
      if (!result) steps[i] = { ...recorded(match, match.played[i]), by };
    }
    this.seatViewer();
  }

  /** A command is never played for another seat than the one that sent it. */
  private whyNotNow(step: RecordedStep): Notice | undefined {
    const { turn, game } = this.match;
    const named = step.seatName === undefined ? -1 : game.seatNames.indexOf(step.seatName);
    const seat = named < 0 ? step.seat : named;
    if (seat === undefined || seat === turn) return undefined;
    if (turn === undefined) return this.match.ending === null ? undefined : { message: "The game now ends here." };
    return { message: `It is now the turn of ${game.seatNames[turn]}, and another seat moved here before.` };
  }

  /** Notes the command that has just been played. `before` is what a move's changes are marked against. */
  private note(before: Board | undefined): void {
    const { played } = this.match;
    const last = played[played.length - 1];
    this.steps.splice(played.length - 1, isMove(last) ? Infinity : 0, recorded(this.match, last));
    if (isMove(last)) {
      this.halt = undefined;
      this.setup = { ...this.setup, heldBack: undefined, isSample: false };
      this.before = before ?? this.before;
    }
    this.seatViewer();
  }

  /** The view follows the turn from person to person, unless that would show one of them another's secrets. */
  private seatViewer(): void {
    const { bots, viewer } = this.setup;
    const { turn } = this.match;
    if (viewer === NO_SEAT && this.hasSecrets && turn !== undefined && bots.filter((bot) => !bot).length > 1) return;
    const isPersonsTurn = turn !== undefined && bots[turn] === null;
    if (isPersonsTurn && (!this.hasSecrets || bots[viewer] !== null)) this.setup = { ...this.setup, viewer: turn };
    else if (bots[viewer] !== null && bots.includes(null)) this.setup = { ...this.setup, viewer: bots.indexOf(null) };
    else if (viewer === NO_SEAT) this.setup = { ...this.setup, viewer: 0 };
  }

  /** Tells whether it went through. If not, `notice` says why. */
  private noting(play: () => unknown): boolean {
    this.notice = undefined;
    try {
      play();
      return true;
    } catch (error) {
      this.notice = noticeOf(error);
      return false;
    }
  }
}
