/** Lists a project's games and the files of each. It loads nothing, so it works on games that have errors. */

import { type FileRole, gameOfScenario, linksIn, peekDocument, targetOf } from "../../engine/content/links.js";
import { scalarAt } from "../../engine/content/nodes.js";
import { fileName } from "../../engine/problems/words.js";
import { filesUnder, isWithin, isYaml } from "../../engine/project/files.js";
import { modName } from "../../engine/project/find.js";
import { goldenPath } from "../../engine/project/golden-path.js";
import { gameFile, modsOf, SCENARIOS_FOLDER } from "../../engine/project/kinds.js";
import { gameFoldersOf } from "../../engine/project/project.js";
import type { Reader } from "../../engine/project/reader.js";
import { scenariosUnder } from "../../engine/scenario/find-scenarios.js";

export interface GameOutline {
  readonly folder: string;
  /** The game's title, or its folder's name if the title cannot be read. */
  readonly title: string;
  readonly mods: ReadonlyArray<{ path: string; name: string; about?: string }>;
  readonly scenarios: readonly string[];
  /** All of its files: its own, its mods, its scenarios and their golden files. */
  readonly files: readonly string[];
}

/** Adds a file to `found`, with the mods and tables that it leads to. */
function follow(reader: Reader, game: string, file: string, role: FileRole, found: Set<string>): void {
  found.add(file);
  for (const link of linksIn(reader, file, role).filter(({ key }) => key !== "game")) {
    const target = targetOf(reader, link, game);
    if (!target || found.has(target)) continue;
    if (link.key === "data") found.add(target);
    else follow(reader, game, target, "mod", found);
  }
}

/** The text under a key at the top of a file, such as its title. */
function peekValue(reader: Reader, file: string, key: string): string | undefined {
  return scalarAt(peekDocument(reader, file).root, key)?.text.trim() || undefined;
}

function gameOutline(reader: Reader, folder: string, own: readonly string[], scenarios: string[]): GameOutline {
  const mods = modsOf(reader, folder).map((path) => {
    const about = peekValue(reader, path, "about");
    const name = modName(reader, folder, path);
    return { path, name, ...(about && { about }) };
  });
  const files = new Set(own);
  for (const file of own.filter(isYaml)) follow(reader, folder, file, "mod", files);
  for (const file of scenarios) {
    follow(reader, folder, file, "scenario", files);
    if (reader.kindOf(goldenPath(file)) === "file") files.add(goldenPath(file));
  }
  const title = peekValue(reader, gameFile(reader, folder), "title") ?? fileName(folder);
  return { folder, title, mods, scenarios, files: [...files] };
}

/** This never throws. A scenario whose game cannot be found is listed under every game. */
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
