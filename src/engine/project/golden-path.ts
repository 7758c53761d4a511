/** Where golden files are kept: beside their scenarios, or under the folder of `--golden`. */

import { fileName } from "../problems/words.js";
import { withoutYamlExtension } from "./files.js";
import { SCENARIOS_FOLDER } from "./kinds.js";
import type { Reader } from "./reader.js";

/** The golden file beside a scenario. */
export function goldenPath(scenario: string): string {
  return `${withoutYamlExtension(scenario)}.txt`;
}

/**
 * The folder under `golden` that stands for a folder of scenarios. It never depends on the paths that a run was given,
 * so that one scenario alone finds the file that the whole suite wrote.
 */
export function goldenFolder(reader: Reader, folder: string, golden: string): string {
  const names = reader.relative(undefined, folder).split("/");
  const suite = names.lastIndexOf(SCENARIOS_FOLDER);
  const below = suite >= 0 ? names.slice(suite + 1) : reader.relative(".", folder).split("/");
  // Neither `..` nor another drive may lead out of `golden`.
  return reader.resolve(golden, [".", ...below.filter((name) => name !== ".." && !name.endsWith(":"))].join("/"));
}

/** The path of a scenario's golden file, which is beside it unless there is a `golden` folder. */
export function goldenPathUnder(reader: Reader, scenario: string, golden: string | undefined): string {
  if (golden === undefined) return goldenPath(scenario);
  return reader.resolve(goldenFolder(reader, reader.resolve(scenario, ".."), golden), goldenPath(fileName(scenario)));
}
