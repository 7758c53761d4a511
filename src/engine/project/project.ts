/**
 * What a project is. It is a folder that has its games under `content` and its scenarios under `scenarios`. A game by
 * itself, with game.yaml and `scenarios` side by side, is a project too.
 */
import { UsageError } from "../problems/usage-error.js";
import { fileName } from "../problems/words.js";
import { pathsIn, yamlFilesIn } from "./files.js";
import { gameFile, isGame, isScenario, isTitledGame, SCENARIOS_FOLDER } from "./kinds.js";
import type { Reader } from "./reader.js";

export interface Project {
  /** The names of its games, or "." for a game by itself. */
  readonly games: string[];
  /** Its folder of scenarios, which need not exist. */
  readonly scenarios: string;
}

/** The folders called `content` at or above a folder, the nearest first. */
export function contentFolders(reader: Reader, from: string): string[] {
  const above = reader.resolve(from, "..");
  const here = reader.resolve(from, "content");
  const found = reader.kindOf(here) === "folder" ? [here] : [];
  return above === reader.resolve(from, ".") ? found : [...found, ...contentFolders(reader, above)];
}

export function gamesIn(reader: Reader, folder: string): string[] {
  return pathsIn(reader, folder, () => true).filter((path) => isGame(reader, path));
}

/** Under `content`, any folder of YAML is meant as a game, so that one which has lost its game.yaml is reported. */
function intendedGames(reader: Reader, content: string): string[] {
  return pathsIn(reader, content).filter((path) => fileName(path) !== "mods" && yamlFilesIn(reader, path).length > 0);
}

/** The project that the working folder is in. */
export function workingProject(reader: Reader): Project | undefined {
  const [content] = contentFolders(reader, ".");
  // A project may have nothing under `content` but mods for the shipped games.
  if (content && pathsIn(reader, content).some((path) => yamlFilesIn(reader, path).length > 0)) {
    const games = intendedGames(reader, content).map(fileName);
    return { games, scenarios: reader.resolve(content, `../${SCENARIOS_FOLDER}`) };
  }
  return isGame(reader, ".") ? { games: ["."], scenarios: SCENARIOS_FOLDER } : undefined;
}

/** Like `workingProject`, but it throws a UsageError if there is none. */
export function projectHere(reader: Reader): Project {
  const project = workingProject(reader);
  if (project) return project;
  throw new UsageError("there is no game under content/ here. Name one, or start one with 'rulebook new DIR'.");
}

/** The games in a zip or a page: those under `content`, one at the top, and those in the folders at the top. */
export function gameFoldersOf(reader: Reader): string[] {
  const others = [".", ...pathsIn(reader, ".")]
    .filter((folder) => folder !== "mods" && folder !== SCENARIOS_FOLDER)
    .filter((folder) => isGame(reader, folder) && !isScenario(reader, gameFile(reader, folder)));
  return [...intendedGames(reader, "content"), ...others];
}

/** The `scenarios` folder beside the nearest `content` folder, as a list of one or none. It need not exist. */
export function projectScenarios(reader: Reader, from: string): string[] {
  const nearest = contentFolders(reader, from).slice(0, 1);
  return nearest.map((content) => reader.resolve(content, `../${SCENARIOS_FOLDER}`));
}

/**
 * The folder of the project that a file is in. Where no `content` folder with games is near, it is the folder that holds
 * the file's `mods` or `scenarios` folder, or else the file's own folder.
 */
export function projectOf(reader: Reader, file: string): string {
  const folder = reader.resolve(file, "..");
  const content = contentFolders(reader, folder).find((one) => gamesIn(reader, one).length > 0);
  if (content) return reader.resolve(content, "..");
  const [, above] = /^(.*\/)(mods|scenarios)(\/|$)/.exec(reader.relative(undefined, folder)) ?? [];
  return above ? reader.resolve(above, ".") : folder;
}

/** The names that mean a game from this folder, other than those of the shipped games. */
export function ownGameNames(reader: Reader, from: string): string[] {
  const shipped = reader.realPath(reader.shipped);
  const homes = contentFolders(reader, from).filter((home) => reader.realPath(home) !== shipped);
  // A folder of scenarios may hold thousands of files, which need not each be tried as a folder.
  const paths = pathsIn(reader, from, (name) => !/^\.|\.(ya?ml|txt)$/.test(name));
  const beside = paths.filter((path) => isTitledGame(reader, path));
  return [...new Set([...homes.flatMap((home) => gamesIn(reader, home)), ...beside].map(fileName))];
}
