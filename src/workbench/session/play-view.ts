/** All that a page shows of a game in progress, as plain data. The seat's observation decides what goes into it. */

import { explainCommand } from "../../engine/play/explain/explain.js";
import type { Reason } from "../../engine/play/explain/tracer.js";
import type { Observation, SeenCommand } from "../../engine/play/observation.js";
import type { PlayedCommand } from "../../engine/play/played-command.js";
import type { Problem } from "../../engine/problems/problem.js";
import type { Said } from "../../engine/runtime/machine.js";
import { type Board, hasLayout } from "./board.js";
import type { Notice } from "./notice.js";
import { type RecordedReply, type RecordedStep, replyOf } from "./play-record.js";
import type { Playthrough } from "./playthrough.js";
import type { Choosing } from "./table/chooser.js";
import type { MoveGroup } from "./table/move-buttons.js";
import { truncateLines } from "./truncate-lines.js";

const OPENING = -1;

export interface LogEntry {
  /** Its place among the match's commands, or `OPENING`. */
  readonly index: number;
  readonly command?: string;
  /** The name of the seat that sent it. */
  readonly seat?: string;
  /** The bot that sent it. */
  readonly by?: string;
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

export interface PlayView {
  readonly log: readonly LogEntry[];
  readonly divergence?: Divergence;
  /** Why the replay stopped early, and how many commands it left unplayed. */
  readonly halt?: Notice & { readonly unplayed: number };
  /** The raw state is not here, as a page for play alone must never be sent it. */
  readonly table: Omit<Board, "state"> & { readonly hasLayout: boolean };
  readonly choice: Choosing;
  readonly moves: readonly MoveGroup[];
  /** The answers to the game's questions may give it other seats than it has by default. */
  readonly seatNames: readonly string[];
  readonly turn?: number;
  readonly ending: string | null;
  /** Whether the game keeps anything from any seat. */
  readonly hasSecrets: boolean;
  /** Whether it keeps anything from the person now. */
  readonly isHiding: boolean;
  readonly dueBot?: string;
  readonly isPaused: boolean;
  readonly canUndo: boolean;
  readonly notice?: Notice;
  readonly warnings: readonly Problem[];
}

/** A seat is not shown the others' refusals. But if it saw a move there before an edit, that move must not vanish. */
function refusedMove({ by, result }: RecordedStep, played: PlayedCommand): SeenCommand | undefined {
  const wasMove = by !== undefined || result?.shown !== undefined;
  return wasMove && played.refused ? { command: result?.shown ?? "A move", lines: ["It is refused."] } : undefined;
}

function logOf({ match, record: { steps } }: Playthrough, observation: Observation): LogEntry[] {
  const entries = match.played.flatMap((played, index): LogEntry[] => {
    const seen = observation.see(played);
    const shown = seen ?? refusedMove(steps[index], played);
    if (!shown) return [];
    const seat = played.seat === undefined ? undefined : match.game.seatNames[played.seat];
    const { command, lines } = seen ?? { ...shown, command: observation.redact(shown.command) };
    const hint = seen && played.hint && observation.redact(played.hint);
    return [{ index, command, lines, seat, by: steps[index].by, isRefused: played.refused, hint }];
  });
  return [{ index: OPENING, lines: observation.hear(match.opening) }, ...entries];
}

/** Only what the seat observes is compared, or the mark itself would tell a secret. */
function divergenceOf({ match, record }: Playthrough, observation: Observation): Divergence | undefined {
  const { hasSecrets } = observation;
  // A long reply was recorded only in part, and its hash covers the lines for every seat.
  const differs = (before: RecordedReply, now: readonly Said[]): boolean =>
    before.hash === undefined
      ? observation.hear(before.said).join("\n") !== observation.hear(now).join("\n")
      : !hasSecrets && before.hash !== replyOf(now).hash;
  const { opening, steps } = record;
  if (opening && differs(opening, match.opening)) return { index: OPENING, was: observation.hear(opening.said) };
  for (const [index, now] of match.played.entries()) {
    const { command, result } = steps[index];
    if (!result) continue;
    const before = { ...now, said: result.said, shown: result.refused ? undefined : command };
    const isSeen = observation.see(now) !== undefined;
    const was = (): readonly string[] => observation.see(before)?.lines ?? [];
    if (result.outcome !== now.outcome) {
      if (!hasSecrets) return { index, was: was(), outcomes: [result.outcome, now.outcome] };
      const isInLog = isSeen || refusedMove(steps[index], now) !== undefined;
      if (isInLog && Boolean(result.refused) !== now.refused) return { index, was: was() };
    }
    if (isSeen && differs(result, now.said)) return { index, was: was() };
  }
  return undefined;
}

export function viewOf(play: Playthrough): PlayView {
  const { match, seatView } = play;
  const { observation } = seatView;
  // In a game with no secrets, people who share the page read the whole log, with each other's refusals.
  const ofLog = observation.hasSecrets ? observation : match.observe(undefined);
  const {
    chooser,
    board: { panels, changed },
  } = play;
  return {
    log: logOf(play, ofLog).map((entry) => ({ ...entry, lines: truncateLines(entry.lines) })),
    divergence: divergenceOf(play, ofLog),
    halt: play.halt && { ...play.halt, unplayed: play.record.steps.length - match.played.length },
    table: { panels, changed, hasLayout: hasLayout(match) },
    choice: chooser.choice,
    moves: chooser.groups,
    seatNames: match.game.seatNames,
    turn: match.turn,
    ending: match.ending,
    hasSecrets: play.hasSecrets,
    isHiding: observation.isPartial,
    dueBot: play.dueBot,
    isPaused: play.isPaused,
    canUndo: play.undoesTo >= 0,
    notice: play.notice ?? chooser.notice,
    warnings: seatView.warnings,
  };
}

/**
 * Explains a command. An explanation shows every value, so there is none while anything is hidden. The index after the
 * last command stands for the one that faulted.
 */
export function reasonsFor({ match, seatView }: Playthrough, index: number): Reason[] | undefined {
  return seatView.observation.isPartial ? undefined : explainCommand(match, index).flatMap(({ reasons }) => reasons);
}
