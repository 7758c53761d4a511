/** Writes a game that was played or found as a new scenario with its golden file. */
import { dirname } from "node:path";
import { UsageError } from "../engine/problems/usage-error.js";
import { printable, quote, series } from "../engine/problems/words.js";
import { isYaml } from "../engine/project/files.js";
import { goldenPath } from "../engine/project/golden-path.js";
import type { GameSpec } from "../engine/scenario/game-loader.js";
import { textOf } from "../engine/scenario/transcript.js";
import { type Script, writeScenario } from "../engine/scenario/write.js";
import { disk } from "../node/disk.js";
import { isTaken, writeWhole } from "../node/write.js";

/** Returns the paths of a new scenario and its golden file. It throws a UsageError if either is taken. */
export function freePaths(name: string): [string, string] {
  if (/(^|[\\/])(\.{0,2}|\.ya?ml)$/i.test(name)) {
    throw new UsageError(`${quote(name)} gives the scenario no name. Write one such as scenarios/mine.`);
  }
  const path = isYaml(name) ? name : `${name}.yaml`;
  const paths: [string, string] = [path, goldenPath(path)];
  const taken = paths.find(isTaken);
  if (taken !== undefined)
    throw new UsageError(`${taken} exists already, so nothing was written. Choose another name.`);
  return paths;
}

/** Writes a scenario, and its golden file if there is a transcript. It returns the paths that it wrote. */
export function writeAsTest(name: string, spec: GameSpec, script: Script, transcript?: readonly string[]): string[] {
  const [path, golden] = freePaths(name);
  writeWhole(path, writeScenario(spec, script, { reader: disk, folder: dirname(path) }));
  if (!transcript) return [path];
  writeWhole(golden, textOf(transcript));
  return [path, golden];
}

export function showWritten(paths: readonly string[]): string {
  return printable(`Wrote ${series(paths, "and")}.`);
}
