import { isBuiltInRefusal, isSimultaneous } from "../model/model.js";
import { MatchRunner } from "../play/match-runner.js";
import type { Script, ScriptStep } from "./write.js";

/** A match's commands as steps, each with its outcome and the seat that sent it. */
export function stepsPlayed({ game, played }: MatchRunner): ScriptStep[] {
  const isSealable = isSimultaneous(game.model);
  return played.map(({ command, outcome, seat }) => ({
    as: seat === undefined ? undefined : game.seatNames[seat],
    command,
    outcome,
    isSealable,
  }));
}

/** A match as a scenario's script, with its golden transcript. Commands that were not understood are left out. */
export function recordOf({ game, seed, played }: MatchRunner): { script: Script; transcript: readonly string[] } {
  const replay = new MatchRunner(game, { seed });
  for (const { command, outcome } of played) if (!isBuiltInRefusal(outcome)) replay.send(command);
  const script = {
    about: "A game as it was played.",
    seed,
    steps: stepsPlayed(replay),
    ending: replay.ending,
    winner: replay.winner ?? undefined,
  };
  return { script, transcript: replay.transcript };
}
