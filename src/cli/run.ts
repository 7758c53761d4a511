import { disk } from "../files/disk.js";
import { showFailure } from "../scenario/failure.js";
import { Games } from "../scenario/games.js";
import { failuresOf, resultOf } from "../scenario/result.js";
import { Run, textOf } from "../scenario/run.js";
import { readScenario } from "../scenario/scenario.js";
import { extrasOf, type GameFlags } from "./game-flags.js";
import { errorColours, FAILED, OK, printJson, type Status, warn, warnOf } from "./output.js";

export interface RunFlags extends GameFlags {
  readonly seed?: string;
  readonly current?: boolean;
  readonly json?: boolean;
}

export function run(path: string, flags: RunFlags): Status {
  const scenario = readScenario(disk, path);
  const snapshot = flags.current ? undefined : scenario.snapshot;
  const { game } = new Games(disk).load(scenario.origin, extrasOf(flags), { snapshot });
  warnOf(game.warnings);
  const played = new Run(scenario, game, { seed: flags.seed });
  if (flags.json) printJson(resultOf(played));
  else process.stdout.write(textOf(played.transcript));
  for (const failure of failuresOf(played)) warn(showFailure(failure, errorColours));
  return played.failures.length > 0 ? FAILED : OK;
}
