/** Loads the game and the mods that the person has chosen. */
import { LIMITS } from "../../engine/problems/limits.js";
import { isYaml } from "../../engine/project/files.js";
import { lookForMod, modName } from "../../engine/project/find.js";
import type { Reader } from "../../engine/project/reader.js";
import {
  GameLoader,
  type LoadedGame,
  type ModsAndSettings,
  referenceTo,
  specNamed,
} from "../../engine/scenario/game-loader.js";

/** The game that is open, by its folder, and the paths of the mods that are switched on. */
export interface Selection {
  readonly game: string;
  readonly mods: readonly string[];
}

/** A mod is referred to by its name where it has one, so that a kept scenario says `mods: [trolls]` and not a path. */
function modsAndSettingsOf(reader: Reader, { game, mods }: Selection): ModsAndSettings {
  const references = mods.map((path) => {
    const name = modName(reader, game, path);
    const isNamed = !isYaml(name) && lookForMod(reader, name, game, ".") === path;
    return referenceTo("mod", isNamed && !name.includes("/") ? name : `./${path}`);
  });
  return { mods: references, settings: [] };
}

/** In a page to play, one file holds the whole merged game, so it may be as large as a save. */
export function loaderOfPage(reader: Reader): GameLoader {
  return new GameLoader({ ...reader, read: (path) => reader.read(path, LIMITS.saveBytes) });
}

/** Throws a ContentError. */
export function loadSelected(games: GameLoader, selection: Selection): LoadedGame {
  return games.load(specNamed("game", `./${selection.game}`), modsAndSettingsOf(games.reader, selection));
}
