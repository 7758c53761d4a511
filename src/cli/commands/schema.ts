import { ContentError } from "../../engine/problems/problems.js";
import { printable } from "../../engine/problems/words.js";
import { findGame, modsOf } from "../../engine/project/find.js";
import { GameLoader } from "../../engine/scenario/game-loader.js";
import { disk, realPath } from "../../node/disk.js";
import { writeWhole } from "../../node/write.js";
import { schemaOf } from "../../tools/schema/schema.js";
import { extrasOf, type GameFlags, originOf } from "../game-flags.js";
import { note, OK, printJson, type Status, UsageError, warn } from "../output.js";

export interface SchemaFlags extends GameFlags {
  readonly out?: string;
}

/** The game's own mods are edited under the same schema, so what they add is in it too. */
export function gameSchema(name: string, flags: GameFlags): object {
  const games = new GameLoader(disk);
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

export function schema(name: string, flags: SchemaFlags): Status {
  const { out } = flags;
  if (out !== undefined && disk.kindOf(out) && !/\.json$/i.test(realPath(out)))
    throw new UsageError(`${out} exists and is not a .json file, so it was left as it is. Choose another name.`);
  const made = gameSchema(name, flags);
  if (out === undefined) printJson(made);
  else {
    writeWhole(out, `${JSON.stringify(made, null, 2)}\n`);
    note(`wrote ${out}`);
  }
  return OK;
}
