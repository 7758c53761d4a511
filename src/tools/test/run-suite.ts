/** Runs every scenario under some paths against its golden file. */

import { distinct, type Problem } from "../../engine/problems/problem.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { printable } from "../../engine/problems/words.js";
import { baseName } from "../../engine/project/files.js";
import { goldenPath, goldenPathUnder } from "../../engine/project/golden-path.js";
import { SCENARIOS_FOLDER } from "../../engine/project/kinds.js";
import type { Reader } from "../../engine/project/reader.js";
import { checkPathsExist, suiteUnder } from "../../engine/scenario/find-scenarios.js";
import { GameLoader, type ModsAndSettings } from "../../engine/scenario/game-loader.js";
import { type TestResult, testScenario } from "../../engine/scenario/golden.js";
import { flagsFor } from "../common/game-flags.js";
import type { Host, Storage } from "../common/host.js";
import type { OptionsOf } from "../common/options.js";
import { type ProgressOptions, workThrough } from "../common/progress.js";
import { Coverage, type CoverageReport } from "./coverage.js";
import type { TEST_OPTIONS } from "./options.js";

interface SuiteRequest extends OptionsOf<typeof TEST_OPTIONS>, ProgressOptions {
  readonly modsAndSettings: ModsAndSettings;
}

export interface WrittenFile {
  readonly file: string;
  /** How many lines of the transcript were added, dropped or rewritten. */
  readonly lines: number;
  readonly isNew: boolean;
}

export interface SuiteResult {
  readonly paths: readonly string[];
  readonly results: readonly TestResult[];
  /** How long each of `results` took. */
  readonly seconds: readonly number[];
  /** The errors and warnings of the whole suite, each once. */
  readonly problems: readonly Problem[];
  /** The files that `update` wrote. */
  readonly written: readonly WrittenFile[];
  readonly coverage?: CoverageReport;
  readonly interrupted: boolean;
  /** Returns the command that would record what the scenarios under these paths said in this run. */
  acceptAdvice(paths: readonly string[]): string;
}

function refuseSharedGoldens(reader: Reader, scenarios: readonly string[], golden: string | undefined): void {
  const owners = new Map<string, string>();
  for (const file of scenarios) {
    const path = goldenPathUnder(reader, file, golden);
    const twin = owners.get(path);
    if (twin) throw new UsageError(`${file} would share ${path} with ${twin}. Rename one.`);
    owners.set(path, file);
  }
}

/** `--golden scenarios` or `--golden .` would lead back to the usual golden files, which the flag is meant to spare. */
function refuseUsualGoldens(reader: Reader, scenarios: readonly string[], golden: string): void {
  for (const file of scenarios) {
    const usual = goldenPath(file);
    if (reader.realPath(goldenPathUnder(reader, file, golden)) === reader.realPath(usual))
      throw new UsageError(`results on other data need a folder of their own, and ${golden} would replace ${usual}`);
  }
}

/** Results on other data must not replace the usual ones, so for those the advice names a folder of their own. */
function acceptAdvice(
  { shellWord }: Host,
  { modsAndSettings, golden }: SuiteRequest,
  paths: readonly string[],
): string {
  const flags = flagsFor(modsAndSettings);
  const command = (...words: string[]): string =>
    ["rulebook", "test", ...words, "--update", ...paths, ...flags].map(shellWord).join(" ");
  if (golden !== undefined && flags.length === 0)
    return `This run has no --mod or --set. If ${printable(golden)} is for other data, give that too. If not, accept it with: ${command("--golden", golden)}`;
  if (golden !== undefined) return `If this run is right, accept it with: ${command("--golden", golden)}`;
  if (flags.length === 0) return `If this run is right, accept it with: ${command()}`;
  const mods = modsAndSettings.mods.map(({ name }) => baseName(name.text));
  const folder = `golden/${[...mods, ...modsAndSettings.settings.map(({ name }) => name)].join("-")}`;
  return `This run has other data. To keep its results apart from the usual ones: ${command("--golden", folder)}`;
}

export async function runSuite(
  host: Host,
  { reader, writeUpdate }: Storage,
  given: readonly string[],
  request: SuiteRequest,
): Promise<SuiteResult> {
  const { modsAndSettings, update, golden } = request;
  if (golden !== undefined && (golden === "" || reader.kindOf(golden) === "file"))
    throw new UsageError(`golden files are kept in a folder, and ${golden || "an empty name"} is none`);
  checkPathsExist(reader, given);
  const paths = given.length > 0 ? given : [SCENARIOS_FOLDER];
  const { scenarios, orphans } = suiteUnder(reader, paths.filter(reader.kindOf), golden);
  refuseSharedGoldens(reader, scenarios, golden);
  if (update && flagsFor(modsAndSettings).length > 0) {
    if (golden === undefined)
      throw new UsageError(
        `with --mod or --set, --update needs --golden, so nothing was written. ${acceptAdvice(host, request, given)}`,
      );
    refuseUsualGoldens(reader, scenarios, golden);
  }

  const games = new GameLoader(reader);
  const coverage = request.coverage ? new Coverage() : undefined;
  const results: TestResult[] = [];
  const seconds: number[] = [];
  const written: WrittenFile[] = [];
  const finished = await workThrough(scenarios, request, (file) => {
    const began = performance.now();
    const result = testScenario(games, file, { modsAndSettings, update, golden, probe: coverage });
    seconds.push((performance.now() - began) / 1000);
    if (update && result.update) {
      const isNew = !reader.kindOf(result.update.file);
      writeUpdate(result.file, result.update);
      written.push({ file: result.update.file, lines: result.changedLines ?? 0, isNew });
      results.push({ ...result, failures: [], update: undefined });
    } else results.push(result);
  });
  return {
    paths,
    results,
    seconds,
    problems: distinct([...results.flatMap(({ problems }) => problems), ...orphans]),
    written,
    coverage: coverage?.report(scenarios),
    interrupted: !finished,
    acceptAdvice: (some) => acceptAdvice(host, request, some),
  };
}
