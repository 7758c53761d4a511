/** A loaded game, as the library shows it. */

import { MatchRunner } from "../engine/play/match-runner.js";
import type { Problem } from "../engine/problems/problem.js";
import {
  GameLoader,
  type LoadedGame,
  type ModsAndSettings,
  type Reference,
  specNamed,
  withSettings,
} from "../engine/scenario/game-loader.js";
import type { Host, Storage } from "../tools/common/host.js";
import { readOptions } from "../tools/common/options.js";
import { aNameOrPath, wrongArgument } from "../tools/common/value-types.js";
import {
  LOAD_OPTIONS,
  type LoadOptions,
  modsAndSettingsOf,
  START_OPTIONS,
  type StartOptions,
  settingsOf,
  storageOf,
} from "./load-options.js";
import { type Match, publicMatch } from "./match.js";

export interface Game {
  readonly title: string;
  readonly warnings: readonly Problem[];
  /** Plays the opening. It throws a Fault if a rule fails, and a ContentError for a bad `set`. */
  start(options?: StartOptions): Match;
}

/** The private side of a `Game`, which the library's other functions need. */
interface LoadedFrom extends LoadedGame {
  readonly storage: Storage;
  /** The mods and settings that were asked for. */
  readonly modsAndSettings: ModsAndSettings;
  /** Loads the game with one more mod, which goes after the other mods and before any `set`. */
  withMod(mod: Reference): LoadedGame;
}

const loadedGames = new WeakMap<Game, LoadedFrom>();

/** It throws a UsageError if the function `caller` was handed something other than a `Game`. */
export function loadedOf(game: Game, caller: string): LoadedFrom {
  const loaded = loadedGames.get(game);
  if (!loaded) throw wrongArgument(`${caller}: the game`, "one that loadGame gave", game);
  return loaded;
}

export async function loadGame(host: Host, name: string, given: LoadOptions = {}): Promise<Game> {
  aNameOrPath.check(name, "loadGame: the game");
  const options = readOptions("loadGame", LOAD_OPTIONS, given);
  const storage = storageOf(host, options.files);
  const games = new GameLoader(storage.reader);
  const spec = specNamed("loadGame", name);
  const modsAndSettings = modsAndSettingsOf(options);
  const loaded = games.load(spec, modsAndSettings);
  const withMod = (mod: Reference): LoadedGame =>
    games.load(spec, { ...modsAndSettings, mods: [...modsAndSettings.mods, mod] });
  const game: Game = {
    title: loaded.game.model.title,
    warnings: loaded.warnings,
    start(how = {}) {
      const { seed = 0, set } = readOptions("start", START_OPTIONS, how);
      const changed = withSettings(loaded, settingsOf(set));
      return publicMatch(new MatchRunner(changed.game, { seed: String(seed) }), changed.spec, storage.reader);
    },
  };
  loadedGames.set(game, { ...loaded, storage, modsAndSettings, withMod });
  return game;
}
