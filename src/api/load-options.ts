/** The options that several of the library's functions share. Those of one tool are in that tool's `options.ts`. */
import type { Setting, SettingValue } from "../engine/content/merge/settings.js";
import { UsageError } from "../engine/problems/usage-error.js";
import { quote } from "../engine/problems/words.js";
import { type ModsAndSettings, referenceTo } from "../engine/scenario/game-loader.js";
import type { Host, Storage } from "../tools/common/host.js";
import { type Files, memoryFiles } from "../tools/common/memory-files.js";
import type { OptionsOf, OptionTable } from "../tools/common/options.js";
import {
  aNameOrPath,
  anArrayOf,
  aSeed,
  aString,
  isRecord,
  readsAsText,
  type ValueType,
  valueType,
  wrongArgument,
} from "../tools/common/value-types.js";

const aSettingValue: ValueType<SettingValue> = valueType(
  "a string, a number, a boolean, null, or an array or an object of those",
  (value, name) => {
    if (Array.isArray(value)) anArrayOf(aSettingValue).check(value, name);
    else if (isRecord(value)) someSettings.check(value, name);
    else return readsAsText(value);
    return true;
  },
);

type Settings = Readonly<Record<string, SettingValue>>;

const someSettings = valueType<Settings>("an object of variables and their values", (value, name) => {
  if (!isRecord(value)) return false;
  for (const [variable, start] of Object.entries(value)) aSettingValue.check(start, `${name}.${variable}`);
  return true;
});

const someFiles = valueType<Files>("an object or a Map of paths and their texts", (value, name) => {
  if (!(value instanceof Map) && !isRecord(value)) return false;
  for (const [path, content] of value instanceof Map ? value : Object.entries(value)) {
    aString.check(path, `each path in ${name}`);
    if (typeof content !== "string" && !(content instanceof Uint8Array))
      throw wrongArgument(`${name}[${quote(path)}]`, "a string or a Uint8Array", content);
  }
  return true;
});

export const LOAD_OPTIONS = {
  /** The mods to lay over the game. Each is a name in the game's `mods` folder, or a path. */
  mods: { type: anArrayOf(aNameOrPath) },
  /** Values to change. Each key is a variable, `TABLE.KEY.FIELD` or `KIND.FIELD`. */
  set: { type: someSettings },
  /** Paths and their texts, which stand in for the disk. */
  files: { type: someFiles },
} satisfies OptionTable;

export const START_OPTIONS = {
  /** The seed of the game's chance, which is read as text. The default is 0. */
  seed: { type: aSeed },
  /** Values to change, as for `loadGame`. */
  set: LOAD_OPTIONS.set,
} satisfies OptionTable;

/** `check` and `testScenarios` have these, because they load games themselves. */
export const PROJECT_OPTIONS = {
  ...LOAD_OPTIONS,
  /** The same as `mods`, spelled as the flag is. */
  mod: { type: aNameOrPath, repeats: true },
} satisfies OptionTable;

export interface LoadOptions extends OptionsOf<typeof LOAD_OPTIONS> {}
export interface StartOptions extends OptionsOf<typeof START_OPTIONS> {}

export function settingsOf(set: Settings = {}): Setting[] {
  return Object.entries(set).flatMap(([name, value]) => (value === undefined ? [] : [{ label: "set", name, value }]));
}

export function modsAndSettingsOf({ mods = [], mod = [], set }: OptionsOf<typeof PROJECT_OPTIONS>): ModsAndSettings {
  return { mods: mods.concat(mod).map((name) => referenceTo("mods", name)), settings: settingsOf(set) };
}

export function storageOf({ disk }: Host, files: Files | undefined): Storage {
  if (files) return memoryFiles(files);
  if (disk) return disk;
  throw new UsageError('there is no disk here, so the option files is needed, as in { "game.yaml": text }');
}
