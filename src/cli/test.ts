import { Coverage } from "../analysis/coverage.js";
import type { Reader } from "../content/reader.js";
import { disk } from "../node/disk.js";
import { scenariosUnder } from "../node/scenarios.js";
import { writeUpdate } from "../node/write.js";
import { printable } from "../problems/words.js";
import { Games } from "../scenario/games.js";
import { hasPassed, isInvalid, type TestResult, testScenario } from "../scenario/golden.js";
import { extrasOf, type GameFlags, retyped } from "./game-flags.js";
import { distinct, FAILED, INVALID, OK, print, printJson, type Status, UsageError, warn, warnOf } from "./output.js";
import { json, junit, pretty, showCoverage } from "./reporters.js";

export interface TestFlags extends GameFlags {
  readonly update?: boolean;
  readonly coverage?: boolean;
  readonly watch?: boolean;
  readonly reporter: "pretty" | "json" | "junit";
}

const DEFAULT_PATH = "scenarios";

export function test(given: readonly string[], flags: TestFlags, reader: Reader = disk): Status {
  const absent = given.find((path) => !reader.kindOf(path));
  if (absent !== undefined) throw new UsageError(`there is no file or folder ${absent}`);
  const paths = given.length > 0 ? given : [DEFAULT_PATH];
  const games = new Games(reader);
  const coverage = flags.coverage ? new Coverage() : undefined;
  const options = { extras: extrasOf(flags), update: flags.update, mode: coverage?.mode };
  const written: string[] = [];
  const shown = new Set<string>();
  const files = scenariosUnder(reader, paths.filter(reader.kindOf));
  const twin = files.find((file) => file.endsWith(".yml") && files.includes(file.replace(/yml$/, "yaml")));
  if (twin) throw new UsageError(`${twin} would share its golden file with the .yaml beside it. Rename one.`);
  const results = files.map((file): TestResult => {
    const result = testScenario(games, file, options);
    warnOf(distinct(result.problems, shown));
    if (!flags.update || !result.update) return result;
    writeUpdate(result.file, result.update);
    written.push(result.update.file);
    return { ...result, failures: [], update: undefined };
  });
  const suite = {
    results,
    written,
    flags: retyped(flags),
    coverage: coverage?.report(results.map(({ file }) => file)),
  };
  if (results.length === 0) warn(printable(`error: found no scenario under ${paths.join(", ")}`));
  if (flags.reporter === "json") printJson(json(suite));
  else print(flags.reporter === "junit" ? junit(suite) : pretty(suite));
  if (flags.reporter === "junit" && suite.coverage) warn(showCoverage(suite.coverage));
  if (results.some(isInvalid)) return INVALID;
  return results.length > 0 && results.every(hasPassed) ? OK : FAILED;
}
