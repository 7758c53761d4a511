/** Finds the scenarios under some paths, and the golden files that have lost theirs. */

import { ContentLoader } from "../content/load.js";
import { startOf } from "../problems/place.js";
import type { Problem } from "../problems/problem.js";
import { warningOf } from "../problems/problems.js";
import { UsageError } from "../problems/usage-error.js";
import { byCodePoint, fileName } from "../problems/words.js";
import { isYaml, peekAt } from "../project/files.js";
import { goldenFolder, goldenPath, goldenPathUnder } from "../project/golden-path.js";
import { isTitledGame, SCENARIOS_FOLDER, suiteEntries } from "../project/kinds.js";
import type { Reader } from "../project/reader.js";

export interface SuiteFiles {
  /** Each once, in the order in which they are run. */
  readonly scenarios: readonly string[];
  /** A warning for each golden file that no scenario has. */
  readonly orphans: readonly Problem[];
}

const NOTES = /^(read.?me|notes?|todo|licen[cs]e|copying|requirements)\.txt$/i;

function orphanWarning(file: string, where: string): Problem {
  return warningOf({
    code: "unused-golden",
    at: startOf({ file, text: "" }),
    message: `no scenario has this golden file: there is no ${fileName(file).replace(/txt$/, "yaml")} ${where}`,
    hint: "If its scenario was renamed or moved, do the same to this file. Otherwise, delete it.",
  });
}

/** Lists the scenarios outside the folders of mods and games. With `golden`, the orphans are looked for in that folder. */
export function suiteUnder(reader: Reader, paths: readonly string[], golden?: string): SuiteFiles {
  const scenarios = new Set<string>();
  const orphans: Problem[] = [];
  const visited = new Set<string>();
  const included = new Set<string>();

  const findOrphans = (folder: string, files: readonly string[]): void => {
    const goldens = new Set(files.filter(isYaml).map(goldenPath));
    // Away from scenarios a text file may be anything, so there it must look like a transcript.
    const isForScenarios = goldens.size > 0 || folder.split(/[\\/]/).includes(SCENARIOS_FOLDER);
    for (const file of files) {
      if (!file.endsWith(".txt") || goldens.has(file) || NOTES.test(fileName(file))) continue;
      if (isForScenarios || /^> /m.test(peekAt(reader, file))) orphans.push(orphanWarning(file, "beside it"));
    }
  };

  const findOrphansUnder = (top: string, folder: string, files: readonly string[]): void => {
    const goldens = new Set(files.filter(isYaml).map((file) => goldenPathUnder(reader, file, top)));
    const twin = goldenFolder(reader, folder, top);
    for (const name of goldens.size > 0 ? reader.list(twin).sort(byCodePoint) : []) {
      const file = reader.resolve(twin, name);
      if (name.endsWith(".txt") && !goldens.has(file) && /^> /m.test(peekAt(reader, file)))
        orphans.push(orphanWarning(file, `in ${folder}`));
    }
  };

  const walk = (folder: string): void => {
    const real = reader.realPath(folder);
    if (visited.has(real)) return;
    visited.add(real);
    const isGameFolder = isTitledGame(reader, folder);
    for (const part of isGameFolder ? new ContentLoader(reader).includedBy(folder) : []) included.add(part);
    const files: string[] = [];
    for (const path of suiteEntries(reader, folder)) {
      if (reader.kindOf(path) === "folder") walk(path);
      else if (!isGameFolder && !included.has(folder)) {
        files.push(path);
        if (isYaml(path)) scenarios.add(path);
      }
    }
    if (golden === undefined) findOrphans(folder, files);
    else findOrphansUnder(golden, folder, files);
  };

  for (const path of paths.map((given) => reader.resolve(".", given))) {
    if (reader.kindOf(path) === "folder") walk(path);
    else scenarios.add(path);
  }
  return { scenarios: [...scenarios], orphans };
}

/** The scenarios under some folders. A folder that does not exist is skipped. */
export function scenariosUnder(reader: Reader, folders: readonly string[]): readonly string[] {
  const present = folders.filter((folder) => reader.kindOf(folder) === "folder");
  return suiteUnder(reader, present).scenarios;
}

/** Throws a UsageError for the first path that does not exist. */
export function checkPathsExist(reader: Reader, paths: readonly string[]): void {
  const absent = paths.find((path) => !reader.kindOf(path));
  if (absent !== undefined) throw new UsageError(`there is no file or folder ${absent}`);
}
