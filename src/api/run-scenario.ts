import { GameLoader } from "../engine/scenario/game-loader.js";
import { resultOf, type ScenarioResult } from "../engine/scenario/result.js";
import { Run } from "../engine/scenario/run.js";
import { readScenario } from "../engine/scenario/scenario.js";
import { aString, checkOptions } from "../tools/common/check-arguments.js";
import { type Host, storageOf } from "../tools/common/host.js";
import { extrasOf, LOAD_OPTIONS, type LoadOptions, START_OPTIONS, type StartOptions } from "../tools/common/options.js";

export type RunOptions = LoadOptions & StartOptions;

export async function runScenario(host: Host, path: string, options: RunOptions = {}): Promise<ScenarioResult> {
  aString(path, "runScenario: the path");
  checkOptions("runScenario", options, { ...LOAD_OPTIONS, ...START_OPTIONS });
  const { reader } = storageOf(host, options.files);
  const scenario = readScenario(reader, path);
  const { game } = new GameLoader(reader).load(scenario.origin, extrasOf(options), { snapshot: scenario.snapshot });
  return resultOf(new Run(scenario, game, { seed: options.seed?.toString() }));
}
