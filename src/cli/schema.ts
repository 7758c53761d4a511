import { schemaOf } from "../analysis/schema.js";
import { findGame, modsOf } from "../content/find.js";
import { disk } from "../node/disk.js";
import { ContentError } from "../problems/problems.js";
import { printable } from "../problems/words.js";
import { Games } from "../scenario/games.js";
import { extrasOf, type GameFlags, originOf } from "./game-flags.js";
import { OK, printJson, type Status, warn } from "./output.js";

/** The game's own mods are edited under the same schema, so what they add is in it too. */
export function gameSchema(name: string, flags: GameFlags): object {
  const games = new Games(disk);
  const origin = originOf(name);
  const { game } = games.load(origin, extrasOf(flags));
  const modded = modsOf(disk, findGame(disk, origin.game.name, ".")).flatMap((mod) => {
    try {
      return games.load(origin, extrasOf({ mod: [mod] })).game;
    } catch (error) {
      if (!(error instanceof ContentError)) throw error;
      warn(`warning: ${printable(mod)} is left out of the schema, as it has errors; 'rulebook check' shows them`);
      return [];
    }
  });
  return schemaOf([game, ...modded]);
}

export function schema(name: string, flags: GameFlags): Status {
  printJson(gameSchema(name, flags));
  return OK;
}
