/** The library's functions. A new one is declared and bound here, and named in `index.ts` and `browser.ts`. */
import type { ScenarioResult } from "../engine/scenario/result.js";
import { type CheckOptions, type CheckReport, check } from "../tools/check/check.js";
import type { Host } from "../tools/common/host.js";
import type { LoadOptions } from "../tools/common/options.js";
import { type MutateOptions, type MutateReport, mutate } from "../tools/mutate/mutate.js";
import { type OddsOptions, type OddsReport, odds } from "../tools/odds/odds.js";
import { type Simulate, type SimulateOptions, simulate } from "../tools/simulate/simulate.js";
import { type SolveOptions, type SolveReport, solve } from "../tools/solve/solve.js";
import { type TestOptions, type TestReport, testScenarios } from "../tools/test/test-scenarios.js";
import { type Game, loadGame } from "./game.js";
import type { Match } from "./match.js";
import { resume } from "./resume.js";
import { type RunOptions, runScenario } from "./run-scenario.js";

export interface Library {
  /** `game` is a name or the path of a folder. It throws a ContentError, with `problems`, if the content is invalid. */
  loadGame(game: string, options?: LoadOptions): Promise<Game>;
  /**
   * Gives what `run --json` prints. It reads no golden file: for that, use `testScenarios`.
   * It throws a ContentError if the scenario or its game is invalid.
   */
  runScenario(path: string, options?: RunOptions): Promise<ScenarioResult>;
  /** Gives what `check --json` prints. With no game, it checks the whole project. */
  check(game?: string | readonly string[], options?: CheckOptions): Promise<CheckReport>;
  /** Gives what `test --reporter json` prints. With no path, it runs all under `scenarios`. */
  testScenarios(paths?: string | readonly string[], options?: TestOptions): Promise<TestReport>;
  /** Gives what `simulate --json` prints. A fault in play is in the report, and is not thrown. */
  readonly simulate: Simulate;
  /** Gives what `solve --json` prints. A fault in play is in the report, and is not thrown. */
  solve(game: Game, options: SolveOptions): Promise<SolveReport>;
  /** Gives what `odds --json` prints. A fault in play is in the report, and is not thrown. */
  odds(game: Game, options?: OddsOptions): Promise<OddsReport>;
  /** Gives what `mutate --json` prints. It throws a UsageError if a scenario fails before any rule is changed. */
  mutate(game: Game, options?: MutateOptions): Promise<MutateReport>;
  /** Goes on with a save. It throws a ContentError if the text is no save, or does not replay as it says. */
  resume(saveText: string): Match;
}

export function libraryOn(host: Host): Library {
  return {
    loadGame: (game, options) => loadGame(host, game, options),
    runScenario: (path, options) => runScenario(host, path, options),
    check: (game, options) => check(host, game, options),
    testScenarios: (paths, options) => testScenarios(host, paths, options),
    simulate: ((game: Game, options?: SimulateOptions) => simulate(host, game, options)) as Simulate,
    solve: (game, options) => solve(host, game, options),
    odds: (game, options) => odds(host, game, options),
    mutate,
    resume: (saveText: string, options?: object) => resume(host, saveText, options),
  };
}
