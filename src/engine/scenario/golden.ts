/** A scenario as a test: its run against its golden file. */

import type { Engine } from "../play/engine.js";
import { LIMITS } from "../problems/limits.js";
import { type Source, startOf } from "../problems/place.js";
import type { Problem } from "../problems/problem.js";
import { ContentError, Problems, quietly, warningOf } from "../problems/problems.js";
import { goldenPath, goldenPathUnder } from "../project/golden-path.js";
import type { Reader } from "../project/reader.js";
import { readSource } from "../project/source.js";
import type { Probe } from "../runtime/probe.js";
import { changedLines } from "./diff.js";
import type { Failure } from "./failure.js";
import type { GameLoader, ModsAndSettings } from "./game-loader.js";
import { newRefusals } from "./replies.js";
import { failuresOf } from "./result.js";
import { Run } from "./run.js";
import { readScenario, type Scenario } from "./scenario.js";
import { linesOf } from "./transcript.js";
import { updateOf } from "./update.js";

export interface TestResult {
  readonly file: string;
  /** Warnings, and errors if the scenario or its game is invalid. */
  readonly problems: readonly Problem[];
  readonly failures: readonly Failure[];
  /** What to write to accept this run's transcript. It is there only if nothing else is wrong. */
  readonly update?: Source;
  /** With `update`, if it was asked for: how many lines of the transcript that changes. */
  readonly changedLines?: number;
}

export function isInvalid({ problems }: TestResult): boolean {
  return problems.some(({ severity }) => severity === "error");
}

export function hasPassed(result: TestResult): boolean {
  return result.failures.length === 0 && !isInvalid(result);
}

/** Compares a run with its golden file. It throws a ContentError only for a golden file that cannot be read and is not about to be replaced. */
function compareWithGolden(run: Run, reader: Reader, name: string, replacing: boolean): void {
  const problems = new Problems();
  const golden = reader.kindOf(name) && problems.attempt(() => readSource(reader, name, LIMITS.saveBytes));
  if (!replacing) problems.throwIfAny();
  if (golden) run.compare(name, linesOf(golden.text));
  else if (!run.faulted) {
    const { root, steps } = run.scenario;
    const message = `there is no golden file ${name}`;
    run.failures.push({
      at: root,
      step: steps.length + 1,
      message,
      cause: "there is no golden file",
      transcript: { name, actual: run.transcript },
    });
  }
}

/** A golden file that is never compared looks like a test, and is none. */
function unusedGolden({ file, transcript }: Scenario, reader: Reader): Problem[] {
  const golden = goldenPath(file);
  if (transcript === "golden" || reader.kindOf(golden) !== "file") return [];
  const message = `this golden file is never compared, as ${file} has a 'transcript'`;
  const hint = "Delete this file, or that key.";
  return [warningOf({ code: "unused-golden", at: startOf({ file: golden, text: "" }), message, hint })];
}

/** A transcript inside a scenario is that of its usual data, so another set of golden files has its own. */
function forGoldenFolder(scenario: Scenario): Scenario {
  return scenario.transcript === "none" || scenario.snapshot ? scenario : { ...scenario, transcript: "golden" };
}

/** The transcript that a scenario has without `--golden`. A new file under that folder is compared with it. */
function usualTranscript({ file, transcript }: Scenario, reader: Reader): string[] {
  if (typeof transcript === "object") return linesOf(transcript.text);
  return linesOf(quietly(() => readSource(reader, goldenPath(file), LIMITS.saveBytes))?.text ?? "");
}

interface TestOptions {
  readonly modsAndSettings: ModsAndSettings;
  readonly probe?: Probe<Engine>;
  readonly update?: boolean;
  readonly golden?: string;
}

/** Like `testScenario`, but it yields after each command so that a slow scenario can be stopped. */
export function* testStepwise(
  games: GameLoader,
  path: string,
  options: TestOptions,
): Generator<void, TestResult, void> {
  const { modsAndSettings, probe, update = false, golden } = options;
  const file = games.reader.resolve(".", path);
  try {
    const written = readScenario(games.reader, file);
    const scenario = golden === undefined ? written : forGoldenFolder(written);
    const goldenFile = goldenPathUnder(games.reader, file, golden);
    const { spec, snapshot } = scenario;
    const loaded = games.load(spec, modsAndSettings, { snapshot });
    let run = new Run(scenario, loaded.game, { probe, isStepwise: true });
    yield* run.moves;
    // A fault may lie in a `given` that another scenario shares, and must be shown in this one's file.
    if (run.faulted && spec.given.length > 0) {
      const { game } = games.load(spec, modsAndSettings, { snapshot, fresh: true });
      run = new Run(scenario, game, { probe, isStepwise: true });
      yield* run.moves;
    }
    if (scenario.transcript === "golden") compareWithGolden(run, games.reader, goldenFile, update);
    const problems = [...loaded.warnings, ...unusedGolden(written, games.reader)];
    const result = { file, problems, failures: failuresOf(run), update: updateOf(run, goldenFile) };
    const compared = update && result.update && run.failures[0].transcript;
    if (!compared) return result;
    return {
      ...result,
      problems: [...problems, ...newRefusals(run, compared.expected ?? usualTranscript(written, games.reader))],
      changedLines: changedLines(compared.expected ?? [], compared.actual),
    };
  } catch (error) {
    if (!(error instanceof ContentError)) throw error;
    return { file, problems: error.problems, failures: [] };
  }
}

export function testScenario(games: GameLoader, path: string, options: TestOptions): TestResult {
  const testing = testStepwise(games, path, options);
  for (;;) {
    const { done, value } = testing.next();
    if (done) return value;
  }
}
