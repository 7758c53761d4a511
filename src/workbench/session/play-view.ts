/** All that a page shows of a playthrough, as plain data. It holds nothing that is secret from the seat in view. */

import { actionsOf } from "../../engine/model/model.js";
import { usageOf } from "../../engine/play/commands/read-command.js";
import { firstWord } from "../../engine/play/commands/split-line.js";
import { explainCommand } from "../../engine/play/explain/explain.js";
import type { Reason } from "../../engine/play/explain/tracer.js";
import type { MatchRunner } from "../../engine/play/match-runner.js";
import { spell } from "../../engine/play/moves.js";
import type { SeenCommand } from "../../engine/play/observation.js";
import type { PlayedCommand } from "../../engine/play/played-command.js";
import { addTo } from "../../engine/problems/groups.js";
import type { Problem } from "../../engine/problems/problem.js";
import { printable, series } from "../../engine/problems/words.js";
import type { Board } from "./board.js";
import { type Notice, noticeOf } from "./notice.js";
import { type RecordedStep, speechOf } from "./play-record.js";
import type { Playthrough } from "./playthrough.js";
import { truncateLines } from "./truncate-lines.js";

export const OPENING = -1;

export interface LogEntry {
  /** Among the match's commands, or `OPENING`. */
  readonly index: number;
  readonly command?: string;
  /** The seat or the bot that sent it. */
  readonly sender?: string;
  readonly lines: readonly string[];
  readonly isRefused?: boolean;
  readonly hint?: string;
}

/** The first command that today's rules answer in another way than when it was played. */
export interface Divergence {
  readonly index: number;
  readonly was: readonly string[];
  /** The outcome then and now, if they differ. */
  readonly outcomes?: readonly [was: string, now: string];
}

export interface MoveGroup {
  readonly action: string;
  readonly usage: string;
  readonly help?: string;
  /** The label of a move with no arguments is empty. */
  readonly moves: ReadonlyArray<{ readonly command: string; readonly label: string }>;
  /** Whether it has others too, which must be typed. */
  readonly hasMore: boolean;
}

export interface PlayView {
  readonly log: readonly LogEntry[];
  readonly divergence?: Divergence;
  /** What stopped the game so far from being played again, and how many commands that leaves. */
  readonly halt?: Notice & { readonly unplayed: number };
  readonly board: Board;
  readonly moves: readonly MoveGroup[];
  readonly turn?: number;
  readonly ending: string | null;
  /** Once the game has ended: who won, in a sentence, if its ending says. */
  readonly verdict?: string;
  /** Whether the game keeps anything from any seat, and whether it keeps anything from the person now. */
  readonly hasSecrets: boolean;
  readonly isHiding: boolean;
  readonly dueBot?: string;
  readonly isPaused: boolean;
  readonly canUndo: boolean;
  readonly notice?: Notice;
  readonly warnings: readonly Problem[];
}

const MOST_MOVES = 60;

/** A seat is not shown the others' refusals. But if it saw a move there before an edit, that move must not vanish. */
function refusedMove({ by, result }: RecordedStep, played: PlayedCommand): SeenCommand | undefined {
  const wasMove = by !== undefined || result?.shown !== undefined;
  return wasMove && played.refused ? { command: result?.shown ?? "A move", lines: ["It is refused."] } : undefined;
}

/** With nothing to hide, people who share the page see each other's refusals too. */
function logOf(play: Playthrough, seat: number | undefined): LogEntry[] {
  const { match } = play;
  const { steps } = play.record;
  const entries = match.played.flatMap((played, index): LogEntry[] => {
    const seen =
      seat !== undefined ? (play.match.observe(seat).see(played) ?? refusedMove(steps[index], played)) : played;
    if (!seen) return [];
    const names = [played.seat === undefined ? undefined : match.game.seatNames[played.seat], steps[index].by];
    const sender = printable(names.filter((name) => name !== undefined).join(", "));
    const hint = seat === undefined || play.match.observe(seat).see(played) ? played.hint : undefined;
    return [{ index, command: seen.command, lines: seen.lines, sender, isRefused: played.refused, hint }];
  });
  return [{ index: OPENING, lines: play.match.observe(seat).hear(match.opening) }, ...entries];
}

/** Only what the log shows is compared, or the mark itself would tell a secret. */
function divergenceOf(play: Playthrough, log: readonly LogEntry[], seat: number | undefined): Divergence | undefined {
  const isHiding = seat !== undefined;
  const { opening, steps } = play.record;
  for (const { index, lines } of log) {
    const [result, now] = [steps[index]?.result, play.match.played[index]];
    const { said = [], hash } = result ?? opening ?? {};
    const was = play.match.observe(seat).hear(said);
    if (result && result.outcome !== now.outcome) {
      if (!isHiding) return { index, was, outcomes: [result.outcome, now.outcome] };
      // The words of another seat's refusal were never on show.
      if (result.refused && !now.refused) return { index, was: now.seat === seat ? was : [] };
      if (now.refused && !result.refused) return { index, was };
    }
    if (result && isHiding && !play.match.observe(seat).see(now)) continue;
    const isNew =
      hash === undefined
        ? was.join("\n") !== lines.join("\n")
        : !isHiding && hash !== speechOf(now?.said ?? play.match.opening).hash;
    if (isNew) return { index, was };
  }
  return undefined;
}

/** A game with too many moves to list still has its actions. */
function movesOf({ match, sitting, dueBot, isPaused }: Playthrough): { moves: MoveGroup[]; notice?: Notice } {
  if (sitting.isWaiting || match.engine.hasEnded || (dueBot !== undefined && !isPaused)) return { moves: [] };
  const byAction = new Map<unknown, string[]>();
  let notice: Notice | undefined;
  try {
    for (const move of sitting.legalMoves()) addTo(byAction, move.command, spell(move));
  } catch (error) {
    notice = noticeOf(error);
  }
  const moves = actionsOf(match.game.model).flatMap((action) => {
    const all = byAction.get(action) ?? [];
    if (all.length === 0 && !notice) return [];
    const shown = all.slice(0, MOST_MOVES).map((command) => ({ command, label: printable(firstWord(command)[1]) }));
    const hasMore = all.length === 0 || all.length > MOST_MOVES;
    return { action: action.name, usage: usageOf(action), help: action.help, moves: shown, hasMore };
  });
  return { moves, notice: match.engine.program.unlistable ? undefined : notice };
}

function verdictOf({ winner, engine, game }: MatchRunner): string | undefined {
  if (winner === null) return undefined;
  if (winner === "") return "Nobody won.";
  const names = engine.state.winningSeats.map((seat) => game.seatNames[seat]);
  return names.length > 1 ? `The winners are ${series(names, "and")}.` : `The winner is ${winner}.`;
}

export function viewOf(play: Playthrough): PlayView {
  const { match, sitting } = play;
  const isHiding = play.sitting.observation.isPartial;
  const seat = isHiding ? play.seat : undefined;
  const log = logOf(play, seat);
  const { moves, notice } = movesOf(play);
  return {
    log: log.map((entry) => ({ ...entry, lines: truncateLines(entry.lines) })),
    divergence: divergenceOf(play, log, seat),
    halt: play.halt && { ...play.halt, unplayed: play.record.steps.length - match.played.length },
    board: play.board,
    moves,
    turn: match.turn,
    ending: match.ending,
    verdict: verdictOf(match),
    hasSecrets: play.hasSecrets,
    isHiding,
    dueBot: play.dueBot,
    isPaused: play.isPaused,
    canUndo: play.undoesTo >= 0,
    notice: play.notice ?? notice,
    warnings: sitting.warnings,
  };
}

/** An explanation sees everything, so there is none while anything is hidden. One past the last is the fault's. */
export function reasonsFor(play: Playthrough, index: number): Reason[] | undefined {
  return play.sitting.observation.isPartial
    ? undefined
    : explainCommand(play.match, index).flatMap(({ reasons }) => reasons);
}
