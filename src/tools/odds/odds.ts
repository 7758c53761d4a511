/** Works out a game's exact odds, and makes the JSON report of them. */

import type { CompiledGame } from "../../engine/play/compiled-game.js";
import type { Fault } from "../../engine/problems/fault.js";
import type { Problem } from "../../engine/problems/problem.js";
import { type Host, memoryBudget } from "../common/host.js";
import type { Resolved } from "../common/options.js";
import { metricsOf } from "../explore/metrics.js";
import { findOdds, type OddsProgress, type OddsStop } from "./calculate.js";
import type { Figures } from "./figures.js";
import { ODDS_OPTIONS } from "./options.js";
import type { RollText } from "./retrace.js";

/** What `odds --json` prints. */
export interface OddsReport extends Figures {
  /** Whether every figure is settled, so that `stop` is "resolved". */
  readonly exact: boolean;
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

/** It throws a ContentError for a bad formula or name, and a UsageError for what cannot be followed. */
export async function odds(
  host: Host,
  game: CompiledGame,
  options: Resolved<typeof ODDS_OPTIONS> & OddsProgress,
): Promise<{ readonly report: OddsReport; readonly fault?: Fault }> {
  const task = {
    bots: options.bot.length > 0 ? options.bot : ODDS_OPTIONS.bot.default,
    metrics: metricsOf(game, options.metric),
    states: options.states,
    memory: memoryBudget(await host.memory(), false),
  };
  const { figures, states, stop, faultPath } = await findOdds(game, task, options);
  const fault = faultPath && { message: faultPath.fault.message, commands: faultPath.commands, rolls: faultPath.rolls };
  const report = {
    ...figures,
    exact: stop === "resolved",
    states,
    stop,
    interrupted: stop === "interrupted",
    ...(fault && { fault }),
    warnings: [],
  };
  return { report, fault: faultPath?.fault };
}
