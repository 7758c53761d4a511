import { GameLoader, NO_MODS_OR_SETTINGS, referenceTo } from "../engine/scenario/game-loader.js";
import { resultOf, type ScenarioResult } from "../engine/scenario/result.js";
import { resume } from "../engine/scenario/resume.js";
import { Run } from "../engine/scenario/run.js";
import { readScenario } from "../engine/scenario/scenario.js";
import { balance } from "../tools/balance/balance.js";
import { BALANCE_OPTIONS } from "../tools/balance/options.js";
import { type BalanceReport, balanceReport } from "../tools/balance/report.js";
import { gameWordsOf } from "../tools/balance/trials.js";
import { type CheckReport, checkGames, checkReport } from "../tools/check/check.js";
import { CHECK_OPTIONS } from "../tools/check/options.js";
import type { Host } from "../tools/common/host.js";
import { memoryFiles } from "../tools/common/memory-files.js";
import { type OptionsOf, type OptionTable, readOptions } from "../tools/common/options.js";
import type { ProgressOptions } from "../tools/common/progress.js";
import { aBoolean, aNameOrPath, aString, checkOneOrSeveral, valueType } from "../tools/common/value-types.js";
import { type MutateReport, mutate } from "../tools/mutate/mutate.js";
import { MUTATE_OPTIONS } from "../tools/mutate/options.js";
import { type OddsReport, odds } from "../tools/odds/odds.js";
import { ODDS_OPTIONS } from "../tools/odds/options.js";
import { CsvText } from "../tools/simulate/csv.js";
import { type RunEstimate, SIMULATE_OPTIONS } from "../tools/simulate/options.js";
import { type SampleReport, type SimulateReport, sampleReport, simulateReport } from "../tools/simulate/report.js";
import { simulate, simulateOne } from "../tools/simulate/simulate.js";
import { SOLVE_OPTIONS } from "../tools/solve/options.js";
import { type SolveReport, solve } from "../tools/solve/solve.js";
import { TEST_OPTIONS } from "../tools/test/options.js";
import { type TestReport, testReport } from "../tools/test/report.js";
import { runSuite } from "../tools/test/run-suite.js";
import { type Game, loadedOf, loadGame } from "./game.js";
import {
  LOAD_OPTIONS,
  type LoadOptions,
  modsAndSettingsOf,
  PROJECT_OPTIONS,
  START_OPTIONS,
  type StartOptions,
  storageOf,
} from "./load-options.js";
import { type Match, publicMatch } from "./match.js";

type ToolOptions<Table extends OptionTable> = OptionsOf<Table> & ProgressOptions;

export interface CheckOptions extends ToolOptions<typeof CHECK_OPTIONS & typeof PROJECT_OPTIONS> {}
export interface TestOptions extends ToolOptions<typeof TEST_OPTIONS & typeof PROJECT_OPTIONS> {}
export interface BalanceOptions extends ToolOptions<typeof BALANCE_OPTIONS> {}
export interface SimulateOptions
  extends ToolOptions<typeof SIMULATE_OPTIONS>,
    OptionsOf<typeof SIMULATE_LIBRARY_OPTIONS> {}
export interface SolveOptions extends ToolOptions<typeof SOLVE_OPTIONS> {}
export interface OddsOptions extends ToolOptions<typeof ODDS_OPTIONS> {}
export interface MutateOptions extends ToolOptions<typeof MUTATE_OPTIONS> {}

export interface Simulate {
  (game: Game, options: SimulateOptions & { readonly sample: number }): Promise<SampleReport>;
  (game: Game, options?: SimulateOptions): Promise<SimulateReport>;
}

export interface Library {
  /** `game` is a name or the path of a folder. It throws a ContentError, with `problems`, if the content is invalid. */
  loadGame(game: string, options?: LoadOptions): Promise<Game>;
  /**
   * Returns what `run --json` prints. It reads no golden file: for that, use `testScenarios`.
   * It throws a ContentError if the scenario or its game is invalid.
   */
  runScenario(path: string, options?: LoadOptions & StartOptions): Promise<ScenarioResult>;
  /** Returns what `check --json` prints. With no game, it checks the whole project. */
  check(game?: string | readonly string[], options?: CheckOptions): Promise<CheckReport>;
  /** Returns what `test --reporter json` prints. With no path, it runs all under `scenarios`. */
  testScenarios(paths?: string | readonly string[], options?: TestOptions): Promise<TestReport>;
  /** Returns what `balance --json` prints. A fault in play is in the report, and is not thrown. */
  balance(game: Game, options?: BalanceOptions): Promise<BalanceReport>;
  /** Returns what `simulate --json` prints. A fault in play is in the report, and is not thrown. */
  readonly simulate: Simulate;
  /** Returns what `solve --json` prints. A fault in play is in the report, and is not thrown. */
  solve(game: Game, options: SolveOptions): Promise<SolveReport>;
  /** Returns what `odds --json` prints. A fault in play is in the report, and is not thrown. */
  odds(game: Game, options?: OddsOptions): Promise<OddsReport>;
  /** Returns what `mutate --json` prints. It throws a UsageError if a scenario fails before any rule is changed. */
  mutate(game: Game, options?: MutateOptions): Promise<MutateReport>;
  /** Goes on with a save. It throws a ContentError if the text is no save, or does not replay as it says. */
  resume(saveText: string): Match;
}

const PROGRESS_OPTIONS = {
  signal: { type: valueType<AbortSignal>("an AbortSignal", (value) => typeof Object(value).aborted === "boolean") },
  onProgress: {
    type: valueType<(done: number, total: number) => void>("a function", (value) => typeof value === "function"),
  },
} satisfies OptionTable;

const SIMULATE_LIBRARY_OPTIONS = {
  /** Adds to the report, as its `csv`, the text that `--csv` writes. */
  csv: { type: aBoolean },
  /** It is called once, near the start, if the run will take over a minute. */
  onEstimate: {
    type: valueType<(estimate: RunEstimate) => void>("a function", (value) => typeof value === "function"),
  },
} satisfies OptionTable;

async function simulateGame(host: Host, game: Game, given: unknown): Promise<SimulateReport | SampleReport> {
  const loaded = loadedOf(game, "simulate");
  const table = { ...SIMULATE_OPTIONS, ...PROGRESS_OPTIONS, ...SIMULATE_LIBRARY_OPTIONS };
  const read = readOptions("simulate", table, given);
  const csvSink = read.csv ? new CsvText() : undefined;
  const options = { ...read, csv: undefined, csvSink };
  const { vs, sample } = options;
  const { reader } = loaded.storage;
  if (sample !== undefined) return sampleReport(await simulateOne(reader, loaded, sample, options));
  const variants = [loaded, ...vs.map((mod) => loaded.withMod(referenceTo("--vs", mod)))];
  const { simulation } = await simulate(host, reader, variants, options);
  return { ...simulateReport(simulation), ...(csvSink && { csv: csvSink.text }) };
}

export function libraryOn(host: Host): Library {
  return {
    loadGame: (game, options) => loadGame(host, game, options),
    simulate: ((game: Game, options = {}) => simulateGame(host, game, options)) as Simulate,

    async runScenario(path, given = {}) {
      aString.check(path, "runScenario: the path");
      const options = readOptions("runScenario", { ...LOAD_OPTIONS, ...START_OPTIONS }, given);
      const games = new GameLoader(storageOf(host, options.files).reader);
      const scenario = readScenario(games.reader, path);
      const { game } = games.load(scenario.spec, modsAndSettingsOf(options), { snapshot: scenario.snapshot });
      return resultOf(new Run(scenario, game, { seed: options.seed?.toString() }));
    },

    resume(saveText: string, given: object = {}) {
      aString.check(saveText, "resume: the save's text");
      // A save brings its own game and seed, so options such as those of `loadGame` would do nothing.
      readOptions("resume", {}, given);
      // Problems and faults call the text "save".
      const { reader } = memoryFiles({ save: saveText });
      const { match, spec, seating } = resume(new GameLoader(reader), "save", NO_MODS_OR_SETTINGS);
      return publicMatch(match, spec, host.disk?.reader ?? reader, seating);
    },

    async check(game = [], given = {}) {
      const names = checkOneOrSeveral(aNameOrPath, game, "check: the game");
      const options = readOptions("check", { ...PROJECT_OPTIONS, ...CHECK_OPTIONS, ...PROGRESS_OPTIONS }, given);
      const request = { ...options, modsAndSettings: modsAndSettingsOf(options) };
      return checkReport(await checkGames(storageOf(host, options.files).reader, names, request), options.strict);
    },

    async testScenarios(path = [], given = {}) {
      const paths = checkOneOrSeveral(aString, path, "testScenarios: paths");
      const options = readOptions("testScenarios", { ...PROJECT_OPTIONS, ...TEST_OPTIONS, ...PROGRESS_OPTIONS }, given);
      const request = { ...options, modsAndSettings: modsAndSettingsOf(options) };
      return testReport(await runSuite(host, storageOf(host, options.files), paths, request), options.strict);
    },

    async balance(game, given = {}) {
      const loaded = loadedOf(game, "balance");
      const options = readOptions("balance", { ...BALANCE_OPTIONS, ...PROGRESS_OPTIONS }, given);
      const request = { ...options, gameWords: gameWordsOf(loaded.spec, loaded.modsAndSettings.settings) };
      return balanceReport((await balance(host, loaded.storage.reader, loaded, request)).assessment);
    },

    async solve(game, given) {
      const loaded = loadedOf(game, "solve");
      const options = readOptions("solve", { ...SOLVE_OPTIONS, ...PROGRESS_OPTIONS }, given);
      const onProgress = (states: number): void => options.onProgress?.(states, options.states);
      return (await solve(host, loaded.game, { ...options, onProgress })).report;
    },

    async odds(game, given = {}) {
      const loaded = loadedOf(game, "odds");
      const options = readOptions("odds", { ...ODDS_OPTIONS, ...PROGRESS_OPTIONS }, given);
      const onProgress = (states: number): void => options.onProgress?.(states, options.states);
      return (await odds(host, loaded.game, { ...options, onProgress })).report;
    },

    async mutate(game, given = {}) {
      const { storage, spec, modsAndSettings } = loadedOf(game, "mutate");
      const options = readOptions("mutate", { ...MUTATE_OPTIONS, ...PROGRESS_OPTIONS }, given);
      return (await mutate(storage, { ...spec, mods: [], given: [] }, modsAndSettings, options)).report;
    },
  };
}
