/** The options that several functions share: their types, their checks, and what they stand for. */
import type { Setting, SettingValue } from "../../engine/content/merge/settings.js";
import { type ModsAndSettings, referenceTo } from "../../engine/scenario/game-loader.js";
import {
  aFunction,
  aNameOrPath,
  anArrayOf,
  aSeed,
  aSignal,
  type OptionChecks,
  oneOrSeveral,
  someFiles,
  someSettings,
} from "./check-arguments.js";
import type { Files } from "./memory-files.js";
import type { ProgressOptions } from "./progress.js";

export interface LoadOptions {
  /** Names in the game's `mods` folder, or paths. */
  readonly mods?: readonly string[];
  /** Other values, each for a variable, `TABLE.KEY.FIELD` or `KIND.FIELD`. */
  readonly set?: Readonly<Record<string, SettingValue>>;
  /** Paths and their texts, which stand in for the disk. */
  readonly files?: Files;
}

export const LOAD_OPTIONS: OptionChecks<LoadOptions> = {
  mods: anArrayOf(aNameOrPath),
  set: someSettings,
  files: someFiles,
};

export interface StartOptions extends Pick<LoadOptions, "set"> {
  /** Read as text. The default is 0. */
  readonly seed?: string | number;
}

export const START_OPTIONS: OptionChecks<StartOptions> = { seed: aSeed, set: someSettings };

/** For a function that does a command's work, and loads games to do it. */
export interface CommandOptions extends LoadOptions, ProgressOptions {
  /** `mods`, as the flag is spelled. */
  readonly mod?: string | readonly string[];
}

export const PROGRESS_OPTIONS: OptionChecks<ProgressOptions> = { signal: aSignal, onProgress: aFunction };

export const COMMAND_OPTIONS: OptionChecks<CommandOptions> = {
  ...LOAD_OPTIONS,
  ...PROGRESS_OPTIONS,
  mod: oneOrSeveral(aNameOrPath),
};

export function settingsOf(set: LoadOptions["set"] = {}): Setting[] {
  return Object.entries(set).flatMap(([name, value]) => (value === undefined ? [] : [{ label: "set", name, value }]));
}

export function extrasOf({ mods = [], set }: LoadOptions, more: CommandOptions["mod"] = []): ModsAndSettings {
  return { mods: mods.concat(more).map((mod) => referenceTo("mods", mod)), settings: settingsOf(set) };
}
