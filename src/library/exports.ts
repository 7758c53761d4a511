/** The errors and types that both entries export. Every export is a promise to those who use it. */
export { Fault } from "../problems/fault.js";
export type { Problem } from "../problems/problem.js";
export { ContentError } from "../problems/problems.js";
export type { TextEdit } from "../problems/text-edit.js";
export { UsageError } from "../problems/usage-error.js";
export type { ScenarioResult } from "../scenario/result.js";
export type { CheckOptions, CheckReport } from "./check.js";
export type { Game } from "./game.js";
export type { Match, Reply } from "./match.js";
export type { Files } from "./memory-files.js";
export type { MutateOptions, MutateReport } from "./mutate.js";
export type { OddsOptions, OddsReport } from "./odds.js";
export type { LoadOptions, StartOptions } from "./options.js";
export type { SampleReport, SimulateOptions, SimulateReport } from "./simulate.js";
export type { SolveOptions, SolveReport } from "./solve.js";
export type { TestOptions, TestReport } from "./test-scenarios.js";
