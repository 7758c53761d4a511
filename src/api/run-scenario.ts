import { GameLoader } from "../engine/scenario/game-loader.js";
import { resultOf, type ScenarioResult } from "../engine/scenario/result.js";
import { Run } from "../engine/scenario/run.js";
import { readScenario } from "../engine/scenario/scenario.js";
import { type Host, storageOf } from "../tools/common/host.js";
import { readOptions } from "../tools/common/options.js";
import { aString } from "../tools/common/value-types.js";
import { LOAD_OPTIONS, type LoadOptions, modsAndSettingsOf, START_OPTIONS, type StartOptions } from "./load-options.js";

export type RunOptions = LoadOptions & StartOptions;

export async function runScenario(host: Host, path: string, given: RunOptions = {}): Promise<ScenarioResult> {
  aString.check(path, "runScenario: the path");
  const options = readOptions("runScenario", { ...LOAD_OPTIONS, ...START_OPTIONS }, given);
  const { reader } = storageOf(host, options.files);
  const scenario = readScenario(reader, path);
  const { game } = new GameLoader(reader).load(scenario.origin, modsAndSettingsOf(options), {
    snapshot: scenario.snapshot,
  });
  return resultOf(new Run(scenario, game, { seed: options.seed?.toString() }));
}
