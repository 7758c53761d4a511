/** One game's scenarios and problems, as plain data for a page. */
import type { CoverageReport } from "../../analysis/coverage.js";
import { distinct, excerptOf, type Problem } from "../../problems/problem.js";
import { causesOf } from "../../scenario/causes.js";
import { visible } from "../../scenario/diff.js";
import type { Failure } from "../../scenario/failure.js";
import { Games, NO_EXTRAS } from "../../scenario/games.js";
import { hasPassed, type TestResult } from "../../scenario/golden.js";
import { staleWarnings } from "../../scenario/stale.js";
import { SCENARIOS_FOLDER, suiteUnder } from "../../scenario/suite.js";
import { checkGames } from "../check.js";
import type { Host } from "../host.js";
import { type ProgressOptions, workThrough } from "../progress.js";
import type { GameOutline } from "../project/outline.js";
import { runSuite } from "../run-suite.js";
import type { Storage } from "../storage.js";
import { type Notice, noticeAt, noticeOf } from "./notice.js";

export interface FailedScenario {
  readonly file: string;
  readonly failures: readonly Notice[];
  /** There is no `expected` if it has no golden file yet. */
  readonly transcripts?: { readonly expected?: string; readonly actual: string };
  /** Whether only its transcript is at fault. */
  readonly canAccept: boolean;
}

export interface SuiteView {
  readonly passed: readonly string[];
  /** The failures, by what first went wrong. */
  readonly causes: ReadonlyArray<{ readonly summary: string; readonly scenarios: readonly FailedScenario[] }>;
  readonly coverage?: CoverageReport;
}

function noticesOf({ at, message, detail, fault }: Failure): Notice[] {
  return [noticeAt(excerptOf(at), message, detail), ...(fault ? [noticeOf(fault)] : [])];
}

function failedScenario({ file, problems, failures, update }: TestResult): FailedScenario {
  const errors = problems.filter(({ severity }) => severity === "error");
  const compared = failures.find(({ transcript }) => transcript)?.transcript;
  const text = (lines: readonly string[]): string => lines.map(visible).join("\n");
  return {
    file,
    failures: [...errors.map((error) => noticeAt(error, error.message, error.hint)), ...failures.flatMap(noticesOf)],
    transcripts: compared && { expected: compared.expected && text(compared.expected), actual: text(compared.actual) },
    canAccept: update !== undefined,
  };
}

/** What `check` says of one game of a project: of the game itself, each of its mods, and its scenarios. */
export async function gameProblems(
  { reader }: Storage,
  { folder, scenarios }: GameOutline,
  progress: ProgressOptions,
): Promise<Problem[]> {
  const { problems } = await checkGames(reader, [`./${folder}`], { ...progress, extras: NO_EXTRAS });
  const games = new Games(reader);
  const stale: Problem[] = [];
  await workThrough(scenarios, progress, (file) => stale.push(...staleWarnings(games, file)));
  const { orphans } = suiteUnder(reader, [SCENARIOS_FOLDER].filter(reader.kindOf));
  return distinct([...problems, ...stale, ...orphans]);
}

export async function suiteViewOf(
  host: Host,
  storage: Storage,
  { scenarios }: GameOutline,
  progress: ProgressOptions,
): Promise<SuiteView> {
  if (scenarios.length === 0) return { passed: [], causes: [] };
  const request = { ...progress, extras: NO_EXTRAS, coverage: true };
  const { results, coverage } = await runSuite(host, storage, scenarios, request);
  return {
    passed: results.filter(hasPassed).map(({ file }) => file),
    causes: causesOf(results).map((cause) => ({
      summary: cause.summary,
      scenarios: cause.results.map(failedScenario),
    })),
    coverage,
  };
}
