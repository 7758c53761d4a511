/** The errors and types that both entries export. Every export is a promise to those who use it. */
export { Fault } from "../engine/problems/fault.js";
export type { Problem } from "../engine/problems/problem.js";
export { ContentError } from "../engine/problems/problems.js";
export type { TextEdit } from "../engine/problems/text-edit.js";
export { UsageError } from "../engine/problems/usage-error.js";
export type { ScenarioResult } from "../engine/scenario/result.js";
export type { CheckOptions, CheckReport } from "../tools/check/check.js";
export type { Files } from "../tools/common/memory-files.js";
export type { LoadOptions, StartOptions } from "../tools/common/options.js";
export type { MutateOptions, MutateReport } from "../tools/mutate/mutate.js";
export type { OddsOptions, OddsReport } from "../tools/odds/odds.js";
export type { SampleReport, SimulateOptions, SimulateReport } from "../tools/simulate/simulate.js";
export type { SolveOptions, SolveReport } from "../tools/solve/solve.js";
export type { TestOptions, TestReport } from "../tools/test/test-scenarios.js";
export type { Game } from "./game.js";
export type { Match, Reply } from "./match.js";
