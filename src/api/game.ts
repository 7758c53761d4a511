/** A loaded game, as the library shows it. */

import { MatchRunner } from "../engine/play/match-runner.js";
import type { Problem } from "../engine/problems/problem.js";
import type { Reader } from "../engine/project/reader.js";
import {
  GameLoader,
  type LoadedGame,
  type ModsAndSettings,
  type Reference,
  specNamed,
  withSettings,
} from "../engine/scenario/game-loader.js";
import { aNameOrPath, checkOptions, wrongArgument } from "../tools/common/check-arguments.js";
import { type Host, storageOf } from "../tools/common/host.js";
import {
  extrasOf,
  LOAD_OPTIONS,
  type LoadOptions,
  START_OPTIONS,
  type StartOptions,
  settingsOf,
} from "../tools/common/options.js";
import type { Storage } from "../tools/common/storage.js";
import { type Match, publicMatch } from "./match.js";

export interface Game {
  readonly title: string;
  readonly warnings: readonly Problem[];
  /** Plays the opening. It throws a Fault if a rule fails, and a ContentError for a bad `set`. */
  start(options?: StartOptions): Match;
}

/** What stands behind a `Game`, with the reader that finds more mods for it. */
export interface LoadedFrom extends LoadedGame {
  readonly reader: Reader;
  readonly storage: Storage;
  /** The mods and settings that were asked for. */
  readonly extras: ModsAndSettings;
  /** The game with one more mod, which goes after the others and before any `set`. */
  withMod(mod: Reference): LoadedGame;
}

const loadedGames = new WeakMap<Game, LoadedFrom>();

/** For a function, named by `caller`, that is handed a `Game`. */
export function loadedOf(game: Game, caller: string): LoadedFrom {
  const loaded = loadedGames.get(game);
  if (!loaded) throw wrongArgument(`${caller}: the game`, "one that loadGame gave", game);
  return loaded;
}

function start(game: Game, options: StartOptions): Match {
  checkOptions("start", options, START_OPTIONS);
  const { seed = 0, set } = options;
  const loaded = loadedOf(game, "start");
  const { game: changed, origin } = withSettings(loaded, settingsOf(set));
  return publicMatch(new MatchRunner(changed, { seed: String(seed) }), { origin, reader: loaded.reader });
}

export async function loadGame(host: Host, name: string, options: LoadOptions = {}): Promise<Game> {
  aNameOrPath(name, "loadGame: the game");
  checkOptions("loadGame", options, LOAD_OPTIONS);
  const storage = storageOf(host, options.files);
  const { reader } = storage;
  const games = new GameLoader(reader);
  const origin = specNamed("loadGame", name);
  const extras = extrasOf(options);
  const loaded = games.load(origin, extras);
  const withMod = (mod: Reference): LoadedGame => games.load(origin, { ...extras, mods: [...extras.mods, mod] });
  const game: Game = {
    title: loaded.game.model.title,
    warnings: loaded.warnings,
    start: (how = {}) => start(game, how),
  };
  loadedGames.set(game, { ...loaded, reader, storage, extras, withMod });
  return game;
}
