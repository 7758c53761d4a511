/** Runs a search until it stops, and replays what it found. */

import type { CompiledGame } from "../../engine/play/compiled-game.js";
import type { MatchRunner } from "../../engine/play/match-runner.js";
import { Fault } from "../../engine/problems/fault.js";
import { RuleError } from "../../engine/runtime/rule-error.js";
import { Pacer } from "../common/pacer.js";
import { Replay } from "../explore/replay.js";
import { Search, type SearchTask, type Stop } from "./search.js";

export interface SearchResult {
  readonly stop: Stop;
  /** The commands that lead to the goal, or to the fault. */
  readonly commands: readonly string[];
  readonly states: number;
  /** No path to the goal has fewer moves than this. */
  readonly atLeast: number;
  /** The fault as the search met it, without the values that a replay adds. */
  readonly fault?: Fault;
}

export interface SearchProgress {
  readonly signal?: AbortSignal;
  readonly onProgress?: (states: number, depth: number) => void;
}

export async function findPath(
  game: CompiledGame,
  task: SearchTask,
  { signal, onProgress }: SearchProgress,
): Promise<SearchResult> {
  const search = new Search(game, task);
  let stop: Stop;
  let fault: Fault | undefined;
  try {
    const report = (): void => onProgress?.(search.states.count, search.frontier.depth + 1);
    stop = search.begin() ?? (await new Pacer(signal).finish(search.run(), report)) ?? "interrupted";
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
    stop = "fault";
    fault = new Fault(error, [], null);
  }
  const commands = stop === "found" || stop === "fault" ? search.commands() : [];
  const atLeast = stop === "found" && commands.length === 0 ? 0 : task.toward ? 1 : search.frontier.depth + 1;
  const states = Math.min(search.states.count, task.states);
  onProgress?.(states, search.frontier.depth + 1);
  return { stop, commands, states, atLeast, fault };
}

/** Plays the commands that the search found in a full match. If the pacer stops it, the result is undefined. */
export function replayPath(
  game: CompiledGame,
  { seed, goal, toward }: SearchTask,
  { stop, commands }: SearchResult,
  pacer: Pacer,
): Promise<MatchRunner | Fault | undefined> {
  function* script(match: MatchRunner): Generator<string> {
    yield* commands;
    if (stop !== "fault") return;
    // No command faulted, so the fault is in something else that the search does in each state.
    for (const formula of [goal, toward]) if (typeof formula === "object") match.evaluate(formula);
    match.legalMoves();
  }
  return pacer.finish(new Replay(game, { seed }).play(script));
}
