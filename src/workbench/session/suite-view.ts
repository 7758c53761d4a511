/** One game's scenarios and problems, as plain data for a page. */

import { linksIn, targetOf } from "../../engine/content/links.js";
import { positionOf, startOf } from "../../engine/problems/place.js";
import { distinct, type Problem } from "../../engine/problems/problem.js";
import { warningOf } from "../../engine/problems/problems.js";
import { fileName } from "../../engine/problems/words.js";
import { quoteIfNeeded } from "../../engine/problems/yaml-quoting.js";
import { isYaml } from "../../engine/project/files.js";
import { isScenario, SCENARIOS_FOLDER } from "../../engine/project/kinds.js";
import type { Reader } from "../../engine/project/reader.js";
import { visible } from "../../engine/scenario/diff.js";
import type { Failure } from "../../engine/scenario/failure.js";
import { suiteUnder } from "../../engine/scenario/find-scenarios.js";
import { GameLoader, NO_MODS_OR_SETTINGS } from "../../engine/scenario/game-loader.js";
import { hasPassed, type TestResult } from "../../engine/scenario/golden.js";
import { checkGames } from "../../tools/check/check.js";
import { staleWarnings } from "../../tools/check/stale-scenarios.js";
import type { Host, Storage } from "../../tools/common/host.js";
import { type ProgressOptions, workThrough } from "../../tools/common/progress.js";
import { causesOf } from "../../tools/test/causes.js";
import type { CoverageReport } from "../../tools/test/coverage.js";
import { runSuite } from "../../tools/test/run-suite.js";
import { type GameOutline, outlineOf } from "../project/outline.js";
import { withNewOutcomes } from "./new-outcomes.js";
import { type Notice, noticeAt, noticeOf } from "./notice.js";

export interface FailedScenario {
  readonly file: string;
  readonly failures: readonly Notice[];
  /** A scenario with no golden file yet has no `expected`. */
  readonly transcripts?: { readonly expected?: string; readonly actual: string };
  /** Whether only its transcript is at fault. */
  readonly canAccept: boolean;
  /** Whether it can be accepted if the outcomes that it names are rewritten too. */
  readonly hasNewOutcomes: boolean;
}

export interface SuiteView {
  readonly passed: readonly string[];
  /** The failures, grouped by what first went wrong. */
  readonly causes: ReadonlyArray<{ readonly summary: string; readonly scenarios: readonly FailedScenario[] }>;
  readonly coverage?: CoverageReport;
}

export interface GameVerdict {
  readonly title: string;
  readonly errors: number;
  /** How many of its scenarios fail. */
  readonly failed: number;
}

function noticesOf({ at, message, detail, fault }: Failure): Notice[] {
  return [noticeAt(positionOf(at), message, detail), ...(fault ? [noticeOf(fault)] : [])];
}

function failedScenario(games: GameLoader, { file, problems, failures, update }: TestResult): FailedScenario {
  const errors = problems.filter(({ severity }) => severity === "error");
  const compared = failures.find(({ transcript }) => transcript)?.transcript;
  const text = (lines: readonly string[]): string => lines.map(visible).join("\n");
  return {
    file,
    failures: [...errors.map((error) => noticeAt(error, error.message, error.hint)), ...failures.flatMap(noticesOf)],
    transcripts: compared && { expected: compared.expected && text(compared.expected), actual: text(compared.actual) },
    canAccept: update !== undefined,
    hasNewOutcomes: update === undefined && errors.length === 0 && withNewOutcomes(games, file) !== undefined,
  };
}

/** Warns of CSV files that nothing names. Any YAML file in a game's folder is read, but a table is not. */
function unreadTables(reader: Reader, { folder, files }: GameOutline): Problem[] {
  const tablesOf = (file: string): Array<string | undefined> =>
    linksIn(reader, file, isScenario(reader, file) ? "scenario" : "mod").map((link) => targetOf(reader, link, folder));
  const tables = files.filter((file) => /\.[ct]sv$/i.test(file));
  const named = new Set(tables.length > 0 ? files.filter(isYaml).flatMap(tablesOf) : []);
  return tables
    .filter((file) => !named.has(file))
    .map((file) =>
      warningOf({
        code: "unread-file",
        at: startOf({ file, text: "" }),
        message: `${fileName(file)} is not read, as no 'data' names it`,
        hint: `In game.yaml, write 'TABLE: ${quoteIfNeeded(reader.relative(folder, file))}' under 'data', where TABLE is a kind's table.`,
      }),
    );
}

/** Finds the problems of one game, of each of its mods and of its scenarios, as `check` does. */
export async function gameProblems(
  { reader }: Storage,
  game: GameOutline,
  progress: ProgressOptions,
): Promise<Problem[]> {
  const { folder, scenarios } = game;
  const { problems } = await checkGames(reader, [`./${folder}`], { ...progress, modsAndSettings: NO_MODS_OR_SETTINGS });
  const games = new GameLoader(reader);
  const stale: Problem[] = [];
  await workThrough(scenarios, progress, (file) => stale.push(...staleWarnings(games, file)));
  const { orphans } = suiteUnder(reader, [SCENARIOS_FOLDER].filter(reader.kindOf));
  return distinct([...problems, ...unreadTables(reader, game), ...stale, ...orphans]);
}

export async function suiteViewOf(
  host: Host,
  storage: Storage,
  { scenarios }: GameOutline,
  progress: ProgressOptions,
): Promise<SuiteView> {
  if (scenarios.length === 0) return { passed: [], causes: [] };
  const request = { ...progress, modsAndSettings: NO_MODS_OR_SETTINGS, coverage: true };
  const { results, coverage } = await runSuite(host, storage, scenarios, request);
  const games = new GameLoader(storage.reader);
  return {
    passed: results.filter(hasPassed).map(({ file }) => file),
    causes: causesOf(results).map((cause) => ({
      summary: cause.summary,
      scenarios: cause.results.map((result) => failedScenario(games, result)),
    })),
    coverage,
  };
}

/** Counts the errors and the failing scenarios of each game in the project. */
export async function verdictsOf(host: Host, storage: Storage, progress: ProgressOptions): Promise<GameVerdict[]> {
  const request = { ...progress, modsAndSettings: NO_MODS_OR_SETTINGS };
  const verdicts: GameVerdict[] = [];
  for (const { folder, title, scenarios } of outlineOf(storage.reader)) {
    const { problems } = await checkGames(storage.reader, [`./${folder}`], request);
    const results = scenarios.length > 0 ? (await runSuite(host, storage, scenarios, request)).results : [];
    const errors = problems.filter(({ severity }) => severity === "error").length;
    verdicts.push({ title, errors, failed: results.filter((result) => !hasPassed(result)).length });
  }
  return verdicts;
}
