import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { MatchRunner } from "../../engine/play/match-runner.js";
import { Fault } from "../../engine/problems/fault.js";
import type { Pacer } from "../common/pacer.js";
import type { Answer } from "./run-search.js";
import type { Question } from "./search.js";

/** Plays an answer in full. If it leads to a fault, that is the result. If it is stopped, there is none. */
export async function replayAnswer(
  game: CompiledGame,
  { seed, goal, toward }: Question,
  { stop, commands }: Answer,
  pacer: Pacer,
): Promise<MatchRunner | Fault | undefined> {
  try {
    const match = new MatchRunner(game, { seed });
    for (const command of commands) {
      if (pacer.isDue) await pacer.pause();
      if (pacer.mustStop) return undefined;
      match.send(command);
    }
    if (stop !== "fault") return match;
    for (const term of [goal, toward]) if (typeof term === "object") match.evaluate(term);
    match.legalMoves();
    return match;
  } catch (error) {
    if (error instanceof Fault) return error;
    throw error;
  }
}
