import { isBuiltInRefusal } from "../model/model.js";
import { Match } from "../play/match.js";
import type { Script } from "./write.js";

/** A match as a scenario's script, with its golden transcript. Commands that were not understood are left out. */
export function recordOf({ game, seed, played }: Match): { script: Script; transcript: readonly string[] } {
  const replay = new Match(game, { seed });
  for (const { command, outcome } of played) if (!isBuiltInRefusal(outcome)) replay.send(command);
  const script = {
    about: "A game as it was played.",
    seed,
    steps: replay.played.map(({ command, outcome, seat }) => ({
      as: seat === undefined ? undefined : game.seatNames[seat],
      command,
      outcome,
    })),
    ending: replay.ending,
    winner: replay.winner ?? undefined,
  };
  return { script, transcript: replay.transcript };
}
