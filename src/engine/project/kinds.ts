/**
 * Tells games, mods, scenarios and saves apart. These tests look at the text and do not parse it, because they must
 * also work on a file that has a syntax error, and on thousands of files at once.
 */
import { foldersUnder, pathsIn, peekAt, yamlFilesIn } from "./files.js";
import type { Reader } from "./reader.js";

export const SCENARIOS_FOLDER = "scenarios";

export function gameFile(reader: Reader, folder: string): string {
  return reader.resolve(folder, "game.yaml");
}

/** A game is a folder that holds game.yaml. */
export function isGame(reader: Reader, folder: string): boolean {
  return reader.kindOf(gameFile(reader, folder)) === "file";
}

/** The stricter test, for a folder that may hold scenarios: one of them can be called game.yaml, but has no title. */
export function isTitledGame(reader: Reader, folder: string): boolean {
  return isGame(reader, folder) && /^title:/m.test(peekAt(reader, gameFile(reader, folder)));
}

/** Scenarios and saves have the key `game`, which neither a game's file nor a mod can have. */
export function isScenarioText(text: string): boolean {
  return /^(\{\s*)?["']?game["']? *:/m.test(text) || /^\{.*, *"game" *:/.test(text);
}

export function isScenario(reader: Reader, path: string): boolean {
  return isScenarioText(peekAt(reader, path));
}

/** A save is a scenario with the key `snapshot`. It may be larger than other files, so this is tested before parsing. */
export function isSaveText(text: string): boolean {
  return /^[^\w\n]*snapshot[^\w\n]*:/m.test(text);
}

/** The files in a game's `mods` folder, and then those in the folders under it. */
export function modsOf(reader: Reader, game: string): string[] {
  const top = reader.resolve(game, "mods");
  const deeper = foldersUnder(reader, top, [SCENARIOS_FOLDER]).flatMap((folder) => yamlFilesIn(reader, folder));
  return [...yamlFilesIn(reader, top), ...deeper.filter((path) => !isScenario(reader, path))];
}

/** The files and folders in a folder of scenarios that may be scenarios, hold them, or be their golden files. */
export function suiteEntries(reader: Reader, folder: string): string[] {
  return pathsIn(reader, folder, (name) => !/^(\.|mods$|node_modules$)/.test(name));
}
