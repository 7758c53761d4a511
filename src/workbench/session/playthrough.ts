/**
 * A match, with the record from which it can be played again. A move changes a playthrough. Any other change, such as an
 * edit to the rules or Undo, makes a new one by replaying the record.
 */

import { searcherNamed } from "../../engine/play/bots/bot-names.js";
import { MatchRunner } from "../../engine/play/match-runner.js";
import { findMove, type Move, type PlainMove } from "../../engine/play/moves.js";
import type { PlayedCommand } from "../../engine/play/played-command.js";
import { SeatView } from "../../engine/play/seat-view.js";
import { type LoadedGame, withSettings } from "../../engine/scenario/game-loader.js";
import type { Pacer } from "../../tools/common/pacer.js";
import { type Board, boardOf, markChanges } from "./board.js";
import { type Notice, noticeOf } from "./notice.js";
import { NO_SEAT, type PlayRecord, type RecordedStep, replyOf } from "./play-record.js";
import { Chooser, type Tap } from "./table/chooser.js";

/** Bots pause after this many moves in a row, as some games never end. */
const MOST_BOT_MOVES = 200;

function recorded(
  { game }: MatchRunner,
  { command, by, outcome, refused, seat, shown, said }: PlayedCommand,
): RecordedStep {
  const seatName = seat === undefined ? undefined : game.seatNames[seat];
  return { command, by, seat, seatName, result: { outcome, refused, shown, ...replyOf(said) } };
}

function isMove({ shown }: PlayedCommand): boolean {
  return shown !== undefined;
}

export class Playthrough {
  /** The game, with the person's answers to its `ask` questions. */
  readonly loaded: LoadedGame;
  readonly match: MatchRunner;
  /** Why the last command, or the bot's move, failed. */
  notice: Notice | undefined;
  /** Why the rest of the steps could not be played again. */
  halt: Notice | undefined;
  /** Whether bots wait to be told to go on. */
  isPaused = false;
  private setup: Omit<PlayRecord, "opening" | "steps">;
  private readonly opening: PlayRecord["opening"];
  /** Any steps beyond the match's own could not be replayed. They are kept for when the rules are mended. */
  private steps: RecordedStep[];
  /** The board against which changes are marked. */
  private boardBefore: Board | undefined;
  /** These are worked out once for each state of the game. */
  private shown: { board?: Board; chooser?: Chooser; obstacle?: string } = {};
  private botMoves = 0;
  private isBotIdle = false;
  private thinking: ReturnType<SeatView["botThinking"]> | undefined;

  /** Throws a Fault if the opening fails. */
  constructor(
    private readonly rules: LoadedGame,
    { opening, steps, ...setup }: PlayRecord,
    knownBots: readonly string[],
  ) {
    this.loaded = setup.answers.reduce((loaded, answer) => this.answered(loaded, ...answer), rules);
    const seats = Array.from({ length: this.loaded.game.seatCount }, (_, seat) => setup.bots[seat]);
    const bots = seats.map((bot) =>
      bot && (knownBots.includes(bot) || searcherNamed(rules.game.model, bot)) ? bot : null,
    );
    this.setup = { ...setup, bots, viewer: Math.min(setup.viewer, bots.length - 1) };
    this.match = new MatchRunner(this.loaded.game, { seed: setup.seed });
    this.opening = (steps.length > 0 && opening) || replyOf(this.match.opening);
    this.steps = [...steps];
    if (bots[this.setup.viewer]) this.chooseViewer();
    this.replay();
  }

  get record(): PlayRecord {
    return { ...this.setup, opening: this.opening, steps: [...this.steps] };
  }

  /** The seat that the page is shown to. There is none with "See all", or in a game without seats. */
  get seat(): number | undefined {
    return this.match.game.model.seats && !this.setup.seesAll ? this.setup.viewer : undefined;
  }

  /** Whether the game keeps anything from any seat. */
  get hasSecrets(): boolean {
    return this.match.game.model.seats !== undefined && this.match.observe(NO_SEAT).hasSecrets;
  }

  get seatView(): SeatView {
    return new SeatView(this.match, { seat: this.seat });
  }

  /** The bot that must decide now. With no seats, a bot moves whenever it has a move. */
  get dueBot(): string | undefined {
    const { engine } = this.match;
    return engine.hasEnded || this.isBotIdle ? undefined : (this.setup.bots[engine.turn] ?? undefined);
  }

  /** Whether bots are paused for another reason than a fault. New rules might mend a fault, so they end that pause. */
  get isPausedByChoice(): boolean {
    return this.isPaused && !this.notice && !this.halt;
  }

  /** The table and the state, with marks on what the last move changed. */
  get board(): Board {
    this.shown.board ??= this.boardBefore ? markChanges(this.unmarkedBoard(), this.boardBefore) : this.unmarkedBoard();
    return this.shown.board;
  }

  get chooser(): Chooser {
    const { shown, obstacle } = this;
    if (!shown.chooser || shown.obstacle !== obstacle)
      shown.chooser = new Chooser(this.seatView, this.board.panels, obstacle);
    shown.obstacle = obstacle;
    return shown.chooser;
  }

  /** Why the person cannot move now. */
  private get obstacle(): string | undefined {
    const { seatView } = this;
    if (this.match.engine.hasEnded) return "The game has ended.";
    if (seatView.isWaiting) return `It is the turn of ${seatView.decider}.`;
    return this.dueBot !== undefined && !this.isPaused ? "The computer is moving." : undefined;
  }

  /** How many steps Undo leaves. It takes back a person's last move, or the very last move if only bots play. */
  get undoesTo(): number {
    const { played } = this.match;
    const isWatching = this.match.game.model.seats ? !this.setup.bots.includes(null) : played.every(({ by }) => by);
    return played.findLastIndex((one) => isMove(one) && (isWatching || !one.by));
  }

  /** Takes a tap on the table, and makes the move if that settles it. */
  tap(tap: Tap): void {
    this.stopThinking();
    const move = this.chooser.tap(tap);
    if (move) this.send(move);
  }

  /** Plays a typed line, or a button's move if that is still legal. A view asked out of turn answers in a notice. */
  send(input: string | PlainMove | Move): void {
    const { match, seatView } = this;
    this.stopThinking();
    if (this.seat === NO_SEAT) {
      this.notice = { message: "First say whose hands the page is in." };
      return;
    }
    const [before, length] = [this.unmarkedBoard(), match.played.length];
    this.tryPlaying(() => {
      const move = typeof input === "string" || "command" in input ? input : findMove(seatView.legalMoves(), input);
      const shown = move === undefined ? undefined : seatView.send(move);
      const why = seatView.isWaiting ? `It is the turn of ${seatView.decider}` : "The game has changed";
      if (match.played.length > length) this.recordLast(before);
      else if (shown) this.notice = { message: shown.lines.join("\n"), hint: shown.hint };
      else this.notice = { message: `${why}, so that move was not made.` };
    });
    if (match.played.slice(length).some(isMove)) this.resumeBots();
  }

  resumeBots(): void {
    this.isPaused = false;
    this.isBotIdle = false;
    this.botMoves = 0;
  }

  /** A bot thinks until it has made one move, or `pacer` is due. If it is still thinking then, it goes on from there at the next call. */
  letBotsMove(pacer: Pacer): void {
    const { length } = this.match.played;
    const isThinking = (): boolean =>
      this.dueBot !== undefined && !this.isPaused && !pacer.isDue && this.match.played.length === length;
    const hasPerson = this.setup.bots.includes(null) || this.match.played.some(({ by }) => !by);
    while (isThinking()) {
      // Seen from no seat, a fault in the bot's move is reported without any secret.
      const seat = this.match.game.model.seats ? NO_SEAT : undefined;
      const bot = new SeatView(this.match, { seat, opponent: this.dueBot });
      const hasWorked = this.tryPlaying(() => {
        this.thinking ??= bot.botThinking();
        const { done, value: move } = this.thinking.next();
        if (!done) return;
        this.thinking = undefined;
        this.isBotIdle = move === undefined;
        if (move === undefined) return;
        const before = hasPerson ? undefined : this.unmarkedBoard();
        bot.sendForBot(move);
        this.recordLast(before);
        this.isPaused = ++this.botMoves >= MOST_BOT_MOVES;
      });
      if (!hasWorked) {
        this.thinking = undefined;
        this.isPaused = true;
      }
    }
  }

  /** Call this before anything else reads the match. A bot that was thinking starts again when it is next asked. */
  stopThinking(): void {
    this.thinking?.return(undefined);
    this.thinking = undefined;
  }

  /** Replays this game with a part of its record changed. */
  with(change: Partial<PlayRecord>, knownBots: readonly string[]): Playthrough {
    return new Playthrough(this.rules, { ...this.record, ...change }, knownBots);
  }

  private unmarkedBoard(): Board {
    return boardOf(this.match, this.seatView.observation);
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
    const { match } = this;
    const steps = this.steps.slice(0, this.steps.length - (this.setup.ahead ?? 0));
    const end = steps.length - (this.setup.heldBack ?? 0);
    const lastOwn = steps.slice(0, end).findLastIndex(({ by }) => !by);
    const markedFrom = lastOwn < 0 ? end - 1 : lastOwn;
    for (const [i, step] of steps.entries()) {
      const { command, by, result } = step;
      this.halt =
        i === end ? { message: "You have taken moves back since an edit stopped it." } : this.whyUnplayable(step);
      if (i === markedFrom && !this.halt) this.boardBefore = this.unmarkedBoard();
      const sender = new SeatView(match, { seat: this.seat === undefined ? undefined : NO_SEAT, opponent: by });
      try {
        if (!this.halt) sender.sendForBot(command);
      } catch (error) {
        this.halt = noticeOf(error);
      }
      this.isPaused = this.halt !== undefined;
      if (this.halt) break;
      if (!result) this.steps[i] = { ...recorded(match, match.played[i]), by };
    }
    if (this.setup.ahead) this.isPaused = true;
    this.chooseViewer();
  }

  /** A command is never played for another seat than the one that sent it. */
  private whyUnplayable(step: RecordedStep): Notice | undefined {
    const { turn, game } = this.match;
    const named = step.seatName === undefined ? -1 : game.seatNames.indexOf(step.seatName);
    const seat = named < 0 ? step.seat : named;
    if (seat === undefined || seat === turn) return undefined;
    if (turn === undefined) return this.match.ending === null ? undefined : { message: "The game now ends here." };
    return { message: `It is now the turn of ${game.seatNames[turn]}, and another seat moved here before.` };
  }

  /** Records the command that has just been played. `before` is what a move's changes are marked against. */
  private recordLast(before: Board | undefined): void {
    const { played } = this.match;
    const last = played[played.length - 1];
    this.shown = {};
    this.steps.splice(played.length - 1, isMove(last) ? Infinity : 0, recorded(this.match, last));
    if (isMove(last)) {
      this.halt = undefined;
      this.setup = { ...this.setup, heldBack: undefined, ahead: undefined, isSample: false };
      this.boardBefore = before ?? this.boardBefore;
    }
    this.chooseViewer();
  }

  /** The viewer follows the turn from person to person, unless that would show one of them another's secrets. */
  private chooseViewer(): void {
    const { bots, viewer } = this.setup;
    const { turn } = this.match;
    if (viewer === NO_SEAT && this.hasSecrets && turn !== undefined && bots.filter((bot) => !bot).length > 1) return;
    const isPersonsTurn = turn !== undefined && bots[turn] === null;
    if (isPersonsTurn && (!this.hasSecrets || bots[viewer] !== null)) this.setup = { ...this.setup, viewer: turn };
    else if (bots[viewer] !== null && bots.includes(null)) this.setup = { ...this.setup, viewer: bots.indexOf(null) };
    else if (viewer === NO_SEAT) this.setup = { ...this.setup, viewer: 0 };
  }

  /** Returns whether `play` succeeded. If it failed, `notice` says why. */
  private tryPlaying(play: () => unknown): boolean {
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
