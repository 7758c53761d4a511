/** Runs every scenario under some paths against its golden file. */
import { Coverage, type CoverageReport } from "../analysis/coverage.js";
import { distinct, type Problem } from "../problems/problem.js";
import { UsageError } from "../problems/usage-error.js";
import { type Extras, Games } from "../scenario/games.js";
import { goldenPath, type TestResult, testScenario } from "../scenario/golden.js";
import { SCENARIOS_FOLDER, suiteUnder } from "../scenario/suite.js";
import type { Host } from "./host.js";
import { type ProgressOptions, workThrough } from "./progress.js";
import type { Storage } from "./storage.js";

export interface SuiteRequest extends ProgressOptions {
  readonly extras: Extras;
  readonly update?: boolean;
  readonly coverage?: boolean;
}

export interface SuiteResult {
  readonly paths: readonly string[];
  readonly results: readonly TestResult[];
  /** The errors and warnings of the whole suite, each once. */
  readonly problems: readonly Problem[];
  /** The files that `update` wrote. */
  readonly written: readonly string[];
  readonly coverage?: CoverageReport;
  readonly interrupted: boolean;
  /** The command that accepts what a scenario said in this run. */
  acceptCommand(file: string): string;
}

function refuseSharedGoldens(scenarios: readonly string[]): void {
  const all = new Set(scenarios);
  const twin = scenarios.find((file) => file.endsWith(".yml") && all.has(file.replace(/yml$/, "yaml")));
  if (twin) throw new UsageError(`${twin} would share ${goldenPath(twin)} with the .yaml beside it. Rename one.`);
}

function flagsFor({ mods, settings }: Extras): string[] {
  return [
    ...mods.flatMap(({ name }) => ["--mod", name.text]),
    ...settings.flatMap(({ name, value }) => ["--set", `${name}=${value ?? "none"}`]),
  ];
}

export async function runSuite(
  { shellWord }: Host,
  { reader, writeUpdate }: Storage,
  given: readonly string[],
  request: SuiteRequest,
): Promise<SuiteResult> {
  const { extras, update } = request;
  const absent = given.find((path) => !reader.kindOf(path));
  if (absent !== undefined) throw new UsageError(`there is no file or folder ${absent}`);
  const paths = given.length > 0 ? given : [SCENARIOS_FOLDER];
  const { scenarios, orphans } = suiteUnder(reader, paths.filter(reader.kindOf));
  refuseSharedGoldens(scenarios);

  const games = new Games(reader);
  const coverage = request.coverage ? new Coverage() : undefined;
  const results: TestResult[] = [];
  const written: string[] = [];
  const finished = await workThrough(scenarios, request, (file) => {
    const result = testScenario(games, file, { extras, update, probe: coverage });
    if (update && result.update) {
      writeUpdate(result.file, result.update);
      written.push(result.update.file);
      results.push({ ...result, failures: [], update: undefined });
    } else results.push(result);
  });
  return {
    paths,
    results,
    problems: distinct([...results.flatMap(({ problems }) => problems), ...orphans]),
    written,
    coverage: coverage?.report(scenarios),
    interrupted: !finished,
    acceptCommand: (file) => ["rulebook", "test", "--update", file, ...flagsFor(extras)].map(shellWord).join(" "),
  };
}
