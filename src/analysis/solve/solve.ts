/** Searches a game's states for a way to a goal. */
import { setImmediate as breathe } from "node:timers/promises";
import type { Game } from "../../play/game.js";
import { distinct, type Problem } from "../../problems/problem.js";
import { warningOf } from "../../problems/problems.js";
import { RuleError } from "../../runtime/rule-error.js";
import { type Question, Search, type Stop } from "./search.js";

export interface Answer {
  readonly stop: Stop;
  /** The way to the goal, or to the fault. */
  readonly commands: readonly string[];
  readonly states: number;
  /** No way is shorter than this many moves. */
  readonly atLeast: number;
  /** What looked wrong on the way. */
  readonly warnings: readonly Problem[];
}

const BREATHE_MS = 50;

export async function solve(
  game: Game,
  question: Question & { signal: AbortSignal; onProgress(states: number, depth: number): void },
): Promise<Answer> {
  const search = new Search(game, question);
  let stop: Stop | undefined;
  try {
    stop = search.begin();
    for (let paused = performance.now(); !stop; stop ??= search.advance()) {
      if (performance.now() - paused < BREATHE_MS) continue;
      question.onProgress(search.states.count, search.frontier.depth + 1);
      await breathe();
      paused = performance.now();
      if (question.signal.aborted) stop = "interrupted";
    }
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
    stop = "fault";
  }
  const commands = stop === "found" || stop === "fault" ? search.commands() : [];
  const atLeast = stop === "found" && commands.length === 0 ? 0 : question.toward ? 1 : search.frontier.depth + 1;
  const warnings = distinct([...search.engine.machine.warnings.values()].map(warningOf));
  return { stop, commands, states: Math.min(search.states.count, question.states), atLeast, warnings };
}
