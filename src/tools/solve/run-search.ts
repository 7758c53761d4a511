/** Searches a game's states for a way to a goal. */

import type { CompiledGame } from "../../engine/play/compiled-game.js";
import type { MatchRunner } from "../../engine/play/match-runner.js";
import { Fault } from "../../engine/problems/fault.js";
import { RuleError } from "../../engine/runtime/rule-error.js";
import { Pacer } from "../common/pacer.js";
import { Replay } from "../explore/replay.js";
import { type Question, Search, type Stop } from "./search.js";

export interface Answer {
  readonly stop: Stop;
  /** The way to the goal, or to the fault. */
  readonly commands: readonly string[];
  readonly states: number;
  /** No way is shorter than this many moves. */
  readonly atLeast: number;
  /** As the search met it, without the values that full play shows. */
  readonly fault?: Fault;
}

export interface SearchProgress {
  readonly signal?: AbortSignal;
  readonly onProgress?: (states: number, depth: number) => void;
}

export async function findWay(
  game: CompiledGame,
  question: Question,
  { signal, onProgress }: SearchProgress,
): Promise<Answer> {
  const search = new Search(game, question);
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
  const atLeast = stop === "found" && commands.length === 0 ? 0 : question.toward ? 1 : search.frontier.depth + 1;
  const states = Math.min(search.states.count, question.states);
  onProgress?.(states, search.frontier.depth + 1);
  return { stop, commands, states, atLeast, fault };
}

/** Plays the commands that the search found in a full match. If the pacer stops it, the result is undefined. */
export function replayAnswer(
  game: CompiledGame,
  { seed, goal, toward }: Question,
  { stop, commands }: Answer,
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
