/** Turns a save back into a match. */
import { keyOf } from "../content/nodes.js";
import type { MatchRunner } from "../play/match-runner.js";
import { type Seating, seatNamed } from "../play/seating.js";
import type { Place } from "../problems/place.js";
import { contentError } from "../problems/problems.js";
import type { GameLoader, LoadedGame, ModsAndSettings } from "./game-loader.js";
import { failuresOf } from "./result.js";
import { Run } from "./run.js";
import { readScenario } from "./scenario.js";

export interface Resumed extends LoadedGame {
  readonly match: MatchRunner;
  readonly seating: Seating;
}

/** Throws a ContentError if the file is no save, or does not replay as it says. */
export function resume(games: GameLoader, path: string, modsAndSettings: ModsAndSettings): Resumed {
  const save = readScenario(games.reader, path);
  const { root, snapshot, transcript, spec } = save;
  const refuse = (at: Place, message: string, hint?: string): never => {
    throw contentError({ code: "bad-save", at, message, hint });
  };
  if (!snapshot) {
    const hint = "It may have been cut short. If it is a scenario, play it with 'rulebook run'.";
    refuse(keyOf(root, "game"), "this is not a save: it has no 'snapshot'", hint);
  }
  if (typeof transcript !== "object") {
    refuse({ ...root, start: root.end - 1 }, "this save is damaged: it ends before its 'transcript'");
  }
  const [roll] = [...save.rolls, ...save.steps.flatMap((step) => step.rolls)];
  if (roll) refuse(roll, "a save cannot hold rolls", "Play it with 'rulebook run'.");
  const loaded = games.load(spec, modsAndSettings, { snapshot });
  const run = new Run(save, loaded.game);
  const [failure] = failuresOf(run);
  if (failure)
    refuse(failure.at, `this save does not replay as it says: ${failure.message}`, "'rulebook run' on it shows more.");
  const seating = { opponent: save.opponent?.text, seat: save.seat && seatNamed(loaded.game, save.seat.text) };
  return { ...loaded, match: run.match as MatchRunner, seating };
}
