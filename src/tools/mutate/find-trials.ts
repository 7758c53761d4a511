/** Finds the scenarios that the mutants are tried against, and makes sure that they pass on the original game. */

import { ContentError } from "../../engine/problems/problems.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { counted } from "../../engine/problems/words.js";
import { isWithin } from "../../engine/project/files.js";
import { lookForGame } from "../../engine/project/find.js";
import { SCENARIOS_FOLDER } from "../../engine/project/kinds.js";
import { projectScenarios } from "../../engine/project/project.js";
import type { Reader } from "../../engine/project/reader.js";
import { checkPathsExist, suiteUnder } from "../../engine/scenario/find-scenarios.js";
import { type GameLoader, type ModsAndSettings, NO_MODS_OR_SETTINGS } from "../../engine/scenario/game-loader.js";
import { hasPassed, isInvalid, type TestResult, testStepwise } from "../../engine/scenario/golden.js";
import { readScenario } from "../../engine/scenario/scenario.js";
import type { Work } from "../common/work.js";
import { Trial } from "./trial.js";

export interface TrialsRequest {
  /** The game's folder. */
  readonly folder: string;
  readonly modsAndSettings: ModsAndSettings;
  readonly scenarios: readonly string[];
  readonly write?: string;
  readonly golden?: string;
}

export interface Trials {
  readonly trials: readonly Trial[];
  /** The scenarios that pass as they are written, but not with the mods or settings that were asked for. */
  readonly leftOut: readonly string[];
}

const FAILURES_SHOWN = 10;

/** The folder to write counts as a folder of scenarios, so that a second run does not write the same ones again. */
function pathsOf(reader: Reader, { folder, scenarios, write }: TrialsRequest): string[] {
  const isWritten = (path: string): boolean =>
    write !== undefined && reader.resolve(".", path) === reader.resolve(".", write);
  checkPathsExist(
    reader,
    scenarios.filter((path) => !isWritten(path)),
  );
  const usual = [SCENARIOS_FOLDER, ...projectScenarios(reader, ".")];
  if (!isWithin(reader, reader.shipped, folder)) usual.push(reader.resolve(folder, SCENARIOS_FOLDER));
  return [...(scenarios.length > 0 ? scenarios : usual), ...(write === undefined ? [] : [write])].filter(reader.kindOf);
}

function refuse(failed: readonly TestResult[]): never {
  const invalid = failed.filter(isInvalid).flatMap(({ problems }) => problems);
  if (invalid.length > 0) throw new ContentError(invalid);
  const lines = failed.slice(0, FAILURES_SHOWN).map(({ file, failures }) => `  ${file}: ${failures[0].message}`);
  const more = failed.length > FAILURES_SHOWN ? [`  and ${failed.length - FAILURES_SHOWN} more`] : [];
  const count = `${counted(failed.length, "scenario")} ${failed.length === 1 ? "fails" : "fail"}`;
  const advice = "A scenario that fails anyway cannot notice a change. Run 'rulebook test', and mend that first.";
  throw new UsageError([`${count} before any rule is changed:`, ...lines, ...more, advice].join("\n"));
}

/** It throws a UsageError if a scenario of the game fails, and a ContentError if one is invalid. */
export function* findTrials(games: GameLoader, request: TrialsRequest): Work<Trials> {
  const { reader } = games;
  const { folder, golden } = request;
  const trials: Trial[] = [];
  const leftOut: string[] = [];
  const failed: TestResult[] = [];
  for (const file of suiteUnder(reader, pathsOf(reader, request)).scenarios) {
    yield;
    const scenario = readScenario(reader, file);
    const { spec, snapshot } = scenario;
    // A save has its own copy of the rules.
    if (snapshot || lookForGame(reader, spec.game.name.text, spec.game.from) !== folder) continue;
    let { modsAndSettings } = request;
    let result = yield* testStepwise(games, file, { modsAndSettings, golden });
    // A scenario that was generated under `--set` has the setting in its `given`, or another value that it needs.
    if (!hasPassed(result) && spec.given.length > 0 && modsAndSettings.settings.length > 0) {
      modsAndSettings = { ...modsAndSettings, settings: [] };
      result = yield* testStepwise(games, file, { modsAndSettings, golden });
    }
    if (hasPassed(result)) {
      const compared = golden === undefined || scenario.transcript === "none" ? scenario.transcript : "golden";
      trials.push(yield* Trial.of({ ...scenario, transcript: compared }, games.load(spec, modsAndSettings).game));
    } else if (
      golden === undefined &&
      hasPassed(yield* testStepwise(games, file, { modsAndSettings: NO_MODS_OR_SETTINGS }))
    )
      leftOut.push(file);
    else failed.push(result);
  }
  if (failed.length > 0) refuse(failed);
  return { trials, leftOut };
}
