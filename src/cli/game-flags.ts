/** Reads `--mod` and `--set`, which every command that loads a game has. */

import { UsageError } from "../engine/problems/usage-error.js";
import { quote } from "../engine/problems/words.js";
import {
  GameLoader,
  type GameSpec,
  type LoadedGame,
  type ModsAndSettings,
  referenceTo,
  specNamed,
} from "../engine/scenario/game-loader.js";
import { disk } from "../node/disk.js";
import type { OptionTable, Resolved } from "../tools/common/options.js";
import { warnOf } from "./output.js";

export interface GameFlags {
  readonly mod?: readonly string[];
  readonly set?: readonly string[];
}

/** All the flags of a tool's command. */
export type Flags<Table extends OptionTable> = Resolved<Table> & GameFlags;

export function modsAndSettingsOf({ mod = [], set = [] }: GameFlags): ModsAndSettings {
  const settings = set.map((text) => {
    const equals = text.indexOf("=");
    if (equals < 1)
      throw new UsageError(`--set takes VARIABLE=VALUE, TABLE.KEY.FIELD=VALUE or KIND.FIELD=VALUE, not ${quote(text)}`);
    return { label: "--set", name: text.slice(0, equals).trim(), value: text.slice(equals + 1) };
  });
  return { mods: mod.map((name) => referenceTo("--mod", name)), settings };
}

export function specOf(game: string): GameSpec {
  return specNamed("GAME", game);
}

/** Loads the game that a command names, and shows its warnings. `vs` is the mod of `--vs`, which goes last. */
export function loadNamed(game: string, flags: GameFlags, vs?: string): LoadedGame {
  const modsAndSettings = modsAndSettingsOf(flags);
  const mods = vs === undefined ? modsAndSettings.mods : [...modsAndSettings.mods, referenceTo("--vs", vs)];
  const loaded = new GameLoader(disk).load(specOf(game), { ...modsAndSettings, mods });
  warnOf(loaded.warnings);
  return loaded;
}
