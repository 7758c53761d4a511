/** The errors and types that both entries export. Every export is a promise to those who use it. */
export { Fault } from "../engine/problems/fault.js";
export type { Problem } from "../engine/problems/problem.js";
export { ContentError } from "../engine/problems/problems.js";
export type { TextEdit } from "../engine/problems/text-edit.js";
export { UsageError } from "../engine/problems/usage-error.js";
export type { ScenarioResult } from "../engine/scenario/result.js";
export type { BalanceReport } from "../tools/balance/report.js";
export type { CheckReport } from "../tools/check/check.js";
export type { Files } from "../tools/common/memory-files.js";
export type { MutateReport } from "../tools/mutate/mutate.js";
export type { OddsReport } from "../tools/odds/odds.js";
export type { SampleReport, SimulateReport } from "../tools/simulate/report.js";
export type { SolveReport } from "../tools/solve/solve.js";
export type { TestReport } from "../tools/test/report.js";
export type { Game } from "./game.js";
export type {
  BalanceOptions,
  CheckOptions,
  MutateOptions,
  OddsOptions,
  SimulateOptions,
  SolveOptions,
  TestOptions,
} from "./library.js";
export type { LoadOptions, StartOptions } from "./load-options.js";
export type { Match, Reply } from "./match.js";
