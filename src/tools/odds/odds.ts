/** Works out a game's exact odds, and makes the JSON report of them. */

import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { Fault } from "../../engine/problems/fault.js";
import type { Problem } from "../../engine/problems/problem.js";
import { RuleError } from "../../engine/runtime/rule-error.js";
import { type Host, memoryBudget } from "../common/host.js";
import type { Resolved } from "../common/options.js";
import { Pacer } from "../common/pacer.js";
import { Calculation, type OddsStop } from "../exact/calculate.js";
import { HiddenCalculation } from "../exact/equilibrium/calculate.js";
import type { Figures } from "../exact/figures.js";
import { needsRecall } from "../exact/players.js";
import type { DrawMethod } from "../exact/stepper.js";
import { TooManyWays } from "../explore/every-draw.js";
import { metricsOf } from "../explore/metrics.js";
import type { ODDS_OPTIONS } from "./options.js";
import { type FaultPath, type RollText, retrace } from "./retrace.js";

/** What `odds --json` prints. */
export interface OddsReport extends Figures {
  /** Whether every figure is settled, so that `stop` is "resolved". */
  readonly exact: boolean;
  /** Where `best` plays itself with secrets or sealed moves: the mean of what each seat could gain by deviating. */
  readonly exploitability?: number;
  readonly states: number;
  readonly stop: OddsStop;
  readonly interrupted: boolean;
  readonly fault?: {
    readonly message: string;
    readonly commands: readonly string[];
    readonly rolls: readonly RollText[];
  };
  /** It is always empty. Only a searching bot gives warnings in play, and `odds` uses none. */
  readonly warnings: readonly Problem[];
}

interface OddsProgress {
  readonly signal?: AbortSignal;
  /** `unresolved` is from the latest evaluation. */
  readonly onProgress?: (states: number, unresolved: number, exploitability?: number) => void;
}

/** After the signal, a last evaluation may take this long. If it does not finish, the earlier figures stand. */
const GRACE_MS = 400;

type OddsOptions = Resolved<typeof ODDS_OPTIONS> & OddsProgress;
type OddsResult = { readonly report: OddsReport; readonly fault?: Fault };

/** It throws a ContentError for a bad formula or name, and a UsageError for what cannot be followed. */
export async function odds(host: Host, game: CompiledGame, options: OddsOptions): Promise<OddsResult> {
  // Merging would lose what the seats see and hear.
  if (needsRecall(game, options.bot)) return oddsBy("each", host, game, options);
  // Merging costs more for each outcome, so it is used only where there are many, and given up if too few merge.
  for (const method of ["few", "merged"] as const) {
    try {
      return await oddsBy(method, host, game, options);
    } catch (error) {
      if (!(error instanceof TooManyWays)) throw error;
    }
  }
  return oddsBy("each", host, game, options);
}

export async function oddsBy(
  method: DrawMethod,
  host: Host,
  game: CompiledGame,
  options: OddsOptions,
): Promise<OddsResult> {
  const task = {
    bots: options.bot,
    metrics: metricsOf(game, options.metric),
    states: options.states,
    memory: memoryBudget(await host.memory(), false),
  };
  const { signal, onProgress } = options;
  const calculation = needsRecall(game, task.bots)
    ? new HiddenCalculation(game, task)
    : new Calculation(game, task, method);
  const exploitability = (): number | undefined =>
    calculation instanceof HiddenCalculation ? calculation.exploitability : undefined;
  const { stepper, explorer, evaluator } = calculation;
  // The state before the opening is not counted.
  const states = (): number => explorer.graph.count - 1;
  const reportProgress = (): void => onProgress?.(states(), calculation.figures.unresolved, exploitability());
  const afterSignal = new Pacer(signal, GRACE_MS);
  let stop: OddsStop;
  let faultPath: FaultPath | undefined;
  try {
    stop = (await new Pacer(signal).finish(calculation.run(), reportProgress)) ?? "interrupted";
    if (stop === "interrupted") await afterSignal.finish(calculation.evaluate());
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
    stop = "fault";
    const where = evaluator.measuring === undefined ? explorer.trying : { state: evaluator.measuring, stepIndex: -1 };
    faultPath = await afterSignal.finish(retrace(stepper, where, task.metrics.values(), error));
    faultPath ??= { fault: new Fault(error, [], null), commands: [], rolls: [] };
  }
  reportProgress();

  const fault = faultPath && { message: faultPath.fault.message, commands: faultPath.commands, rolls: faultPath.rolls };
  const report = {
    ...calculation.figures,
    exact: stop === "resolved",
    ...(exploitability() !== undefined && { exploitability: exploitability() }),
    states: states(),
    stop,
    interrupted: stop === "interrupted",
    ...(fault && { fault }),
    warnings: [],
  };
  return { report, fault: faultPath?.fault };
}
