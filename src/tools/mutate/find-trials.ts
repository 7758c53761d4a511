/** Finds the scenarios that the mutants are tried against, and makes sure that they pass on the original game. */

import { ContentError } from "../../engine/problems/problems.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { counted } from "../../engine/problems/words.js";
import { isWithin } from "../../engine/project/files.js";
import { lookForGame, lookForMod } from "../../engine/project/find.js";
import { SCENARIOS_FOLDER } from "../../engine/project/kinds.js";
import { projectScenarios } from "../../engine/project/project.js";
import type { Reader } from "../../engine/project/reader.js";
import { checkPathsExist, suiteUnder } from "../../engine/scenario/find-scenarios.js";
import {
  type GameLoader,
  type ModsAndSettings,
  NO_MODS_OR_SETTINGS,
  type Reference,
} from "../../engine/scenario/game-loader.js";
import { hasPassed, isInvalid, type TestResult, testStepwise } from "../../engine/scenario/golden.js";
import { Run } from "../../engine/scenario/run.js";
import { readScenario, type Scenario } from "../../engine/scenario/scenario.js";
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
  /** For marking, those that have a `given`. They catch nothing, but they can show that a survivor differs. */
  readonly withGiven?: Trial[];
  /** The scenarios that fail only with the mods or settings that were asked for, or that `mark` could not use. */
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

/** `mark` leaves out a scenario with a mod that the program does not follow. */
function hasOtherMod(reader: Reader, { spec }: Scenario, { folder, modsAndSettings }: TrialsRequest): boolean {
  const pathOf = ({ name, from }: Reference): string | undefined => lookForMod(reader, name.text, folder, from);
  return spec.mods.some((mod) => !modsAndSettings.mods.map(pathOf).includes(pathOf(mod)));
}

/** Lists the scenarios of the game. A save is none, since it has its own copy of the rules. */
function* scenariosOf(reader: Reader, request: TrialsRequest): Generator<[file: string, Scenario]> {
  for (const file of suiteUnder(reader, pathsOf(reader, request)).scenarios) {
    const scenario = readScenario(reader, file);
    const { name, from } = scenario.spec.game;
    if (!scenario.snapshot && lookForGame(reader, name.text, from) === request.folder) yield [file, scenario];
  }
}

/** Tests a scenario. It returns a trial if the scenario passes, and otherwise its result. */
function* tested(games: GameLoader, scenario: Scenario, request: TrialsRequest): Work<Trial | TestResult> {
  const { file, spec, transcript } = scenario;
  const { modsAndSettings, golden } = request;
  const result = yield* testStepwise(games, file, { modsAndSettings, golden });
  if (hasPassed(result)) {
    const compared = golden === undefined || transcript === "none" ? transcript : "golden";
    return yield* Trial.of({ ...scenario, transcript: compared }, games.load(spec, modsAndSettings).game);
  }
  if (spec.given.length === 0 || modsAndSettings.settings.length === 0) return result;
  // A scenario that was generated under `--set` has the setting in its `given`, or another value that it needs.
  return yield* tested(games, scenario, { ...request, modsAndSettings: { ...modsAndSettings, settings: [] } });
}

/** It throws a UsageError if a scenario of the game fails, and a ContentError if one is invalid. */
export function* findTrials(games: GameLoader, request: TrialsRequest): Work<Trials> {
  const trials: Trial[] = [];
  const leftOut: string[] = [];
  const failed: TestResult[] = [];
  const asWritten = { modsAndSettings: NO_MODS_OR_SETTINGS };
  for (const [file, scenario] of scenariosOf(games.reader, request)) {
    yield;
    const result = yield* tested(games, scenario, request);
    if (result instanceof Trial) trials.push(result);
    else if (request.golden === undefined && hasPassed(yield* testStepwise(games, file, asWritten))) leftOut.push(file);
    else failed.push(result);
  }
  if (failed.length > 0) refuse(failed);
  return { trials, leftOut };
}

/** Finds the scenarios that `mark` can use. They need not pass, since `mark` asks the game itself for the replies. */
export function* findMarkingTrials(games: GameLoader, request: TrialsRequest): Work<Trials> {
  const trials: Trial[] = [];
  const withGiven: Trial[] = [];
  const leftOut: string[] = [];
  for (const [file, scenario] of scenariosOf(games.reader, request)) {
    yield;
    if (hasOtherMod(games.reader, scenario, request)) leftOut.push(file);
    else if (scenario.spec.given.length > 0) {
      leftOut.push(file);
      const result = yield* tested(games, scenario, request);
      if (result instanceof Trial) withGiven.push(result);
    } else {
      const { game } = games.load(scenario.spec, request.modsAndSettings);
      if (new Run(scenario, game).faulted) leftOut.push(file);
      else trials.push(yield* Trial.of(scenario, game, true));
    }
  }
  return { trials, withGiven, leftOut };
}
