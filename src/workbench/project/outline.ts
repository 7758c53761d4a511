/** A project's games and what belongs to each, from a quick look at its files. */

import { byCodePoint, fileName } from "../../engine/problems/words.js";
import {
  foldersUnder,
  isGame,
  isScenario,
  isWithin,
  isYaml,
  modName,
  modsOf,
  peekAt,
  yamlFilesIn,
} from "../../engine/project/find.js";
import type { Reader } from "../../engine/project/reader.js";
import { SCENARIOS_FOLDER, scenariosUnder } from "../../engine/scenario/find-scenarios.js";
import { goldenPath } from "../../engine/scenario/golden-path.js";
import { gameOfScenario, LINK_KEYS, linksIn, peekValue, type Role, targetOf } from "./links.js";

export interface GameOutline {
  readonly folder: string;
  /** The folder's name, if it cannot be read. */
  readonly title: string;
  readonly mods: ReadonlyArray<{ path: string; name: string; about?: string }>;
  readonly scenarios: readonly string[];
  /** All that belong to it: its own, its mods, its scenarios and their golden files. */
  readonly files: readonly string[];
}

function pathsIn(reader: Reader, folder: string): string[] {
  const names = reader.list(folder).filter((name) => !name.startsWith("."));
  return names.sort(byCodePoint).map((name) => reader.resolve(folder, name));
}

/** Those in a folder and in the folders under it, but for hidden ones. */
export function filesUnder(reader: Reader, top: string): string[] {
  const paths = [top, ...foldersUnder(reader, top)].flatMap((folder) => pathsIn(reader, folder));
  return paths.filter((path) => reader.kindOf(path) === "file");
}

/** As in `check`, any folder of YAML under `content` counts, so that a game that has lost its game.yaml is shown. */
export function gameFoldersOf(reader: Reader): string[] {
  const inContent = pathsIn(reader, "content").filter((folder) => yamlFilesIn(reader, folder).length > 0);
  const others = [".", ...pathsIn(reader, ".")].filter(
    (folder) => isGame(reader, folder) && !isScenario(reader, reader.resolve(folder, "game.yaml")),
  );
  return [
    ...inContent.filter((folder) => fileName(folder) !== "mods"),
    ...others.filter((folder) => folder !== "mods" && folder !== SCENARIOS_FOLDER),
  ];
}

/** Adds a file to `found`, with the mods and tables that it leads to. */
function follow(reader: Reader, game: string, file: string, role: Role, found: Set<string>): void {
  found.add(file);
  const keys = LINK_KEYS[role].filter((key) => key !== "game" && key !== "include");
  for (const link of keys.length > 0 ? linksIn(peekAt(reader, file), keys) : []) {
    const target = targetOf(reader, link, file, game);
    if (target && !found.has(target)) follow(reader, game, target, link.key === "data" ? "text" : "mod", found);
  }
}

function gameOutline(reader: Reader, folder: string, own: readonly string[], scenarios: string[]): GameOutline {
  const mods = modsOf(reader, folder).map((path) => {
    const about = peekValue(peekAt(reader, path), "about");
    const name = modName(reader, folder, path);
    return { path, name, ...(about && { about }) };
  });
  const files = new Set(own);
  for (const file of own.filter(isYaml)) follow(reader, folder, file, "mod", files);
  for (const file of scenarios) {
    follow(reader, folder, file, "scenario", files);
    if (reader.kindOf(goldenPath(file)) === "file") files.add(goldenPath(file));
  }
  const title = peekValue(peekAt(reader, reader.resolve(folder, "game.yaml")), "title") ?? fileName(folder);
  return { folder, title, mods, scenarios, files: [...files] };
}

/** It never throws. A scenario whose game cannot be told is listed under every game. */
export function outlineOf(reader: Reader): GameOutline[] {
  const folders = gameFoldersOf(reader);
  const suites = [...new Set([".", ...folders].map((folder) => reader.resolve(folder, SCENARIOS_FOLDER)))];
  const scenarios = scenariosUnder(reader, suites).map((file) => ({ file, game: gameOfScenario(reader, file) ?? "" }));
  const outlines = folders.map((folder) => {
    const apart = [...suites, ...(folder === "." ? folders.filter((other) => other !== ".") : [])];
    const own = filesUnder(reader, folder).filter((file) => !apart.some((other) => file.startsWith(`${other}/`)));
    const its = scenarios.filter(({ game }) => game === folder || !folders.includes(game)).map(({ file }) => file);
    return gameOutline(reader, folder, own, its);
  });
  // A mod that no scenario names yet goes with the scenarios around its folder.
  const claimed = new Set(outlines.flatMap(({ files }) => files));
  const spare = suites.flatMap((suite) => filesUnder(reader, suite)).filter((file) => !claimed.has(file));
  const isNear = (file: string, { scenarios: its }: GameOutline): boolean =>
    its.some((scenario) => isWithin(reader, file.slice(0, file.lastIndexOf("/mods/")), scenario));
  const spareMods = spare.filter((file) => file.includes("/mods/"));
  return outlines.map((outline) => {
    const more = spareMods.filter((file) => isNear(file, outline) || !outlines.some((other) => isNear(file, other)));
    return { ...outline, files: [...outline.files, ...more] };
  });
}
