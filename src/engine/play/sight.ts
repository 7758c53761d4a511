/** What a seat can see of a game's state. */
import type { Stored } from "../model/facts.js";
import type { Snapshot } from "../runtime/machine.js";
import { RuleError } from "../runtime/rule-error.js";
import type { CompiledGame } from "./compiled-game.js";
import { Engine } from "./engine.js";

/** Whether a seat can see a variable, or an entity's field. */
export type Sight = (stored: Stored, entity: number) => boolean;

/** What a seat can see in one state. A secret whose `seen_by` faults there is not seen. */
export function sightIn(game: CompiledGame, state: Snapshot, seat: number): Sight {
  const secrets = [...game.model.secrets.keys()];
  if (secrets.length === 0) return () => true;
  // Only quiet play has a test for each secret.
  const { machine, functions } = new Engine(game, "quiet");
  machine.restore(state);
  machine.viewer = seat;
  return (stored, entity) => {
    const isSeen = functions.secrets[secrets.indexOf(stored)];
    if (!isSeen) return true;
    // A copy that is made later has no value in this state.
    if (game.layout.readCell(state, stored, entity) === undefined) return false;
    machine.begin();
    try {
      return isSeen(entity);
    } catch (error) {
      if (error instanceof RuleError) return false;
      throw error;
    }
  };
}
