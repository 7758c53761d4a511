/** A game's exact odds as plain data. */

import { type Game, loadedOf } from "../../api/game.js";
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import type { Fault } from "../../engine/problems/fault.js";
import type { Problem } from "../../engine/problems/problem.js";
import { aCount, aString, checkOptions, oneOrSeveral } from "../common/check-arguments.js";
import { ODDS_DEFAULTS } from "../common/defaults.js";
import type { Host } from "../common/host.js";
import { roomFor } from "../common/memory.js";
import { PROGRESS_OPTIONS } from "../common/options.js";
import type { ProgressOptions } from "../common/progress.js";
import { metricsOf } from "../explore/metrics.js";
import { findOdds, type OddsProgress, type OddsStop } from "./calculate.js";
import type { Figures } from "./figures.js";
import type { RollText } from "./retrace.js";

export interface OddsOptions extends ProgressOptions {
  /** One for all seats, or one for each. */
  readonly bot?: string | readonly string[];
  readonly metric?: string | readonly string[];
  readonly states?: number;
}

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
  readonly warnings: readonly Problem[];
}

/** It throws a ContentError for a bad formula or name, and a UsageError for what cannot be followed. */
export async function runOdds(
  host: Host,
  game: CompiledGame,
  options: Omit<OddsOptions, "onProgress"> & OddsProgress,
): Promise<{ readonly report: OddsReport; readonly fault?: Fault }> {
  const named = [options.bot ?? []].flat();
  const question = {
    bots: named.length > 0 ? named : [ODDS_DEFAULTS.bot],
    metrics: metricsOf(game, [options.metric ?? []].flat()),
    states: options.states ?? ODDS_DEFAULTS.states,
    memory: roomFor(await host.memory(), false),
  };
  const { figures, states, stop, faulting, warnings } = await findOdds(game, question, options);
  const fault = faulting && { message: faulting.fault.message, commands: faulting.commands, rolls: faulting.rolls };
  const report = {
    ...figures,
    exact: stop === "resolved",
    states,
    stop,
    interrupted: stop === "interrupted",
    ...(fault && { fault }),
    warnings,
  };
  return { report, fault: faulting?.fault };
}

export async function odds(host: Host, game: Game, options: OddsOptions = {}): Promise<OddsReport> {
  const loaded = loadedOf(game, "odds");
  checkOptions("odds", options, {
    ...PROGRESS_OPTIONS,
    bot: oneOrSeveral(aString),
    metric: oneOrSeveral(aString),
    states: aCount(1),
  });
  const onProgress = (done: number): void => options.onProgress?.(done, options.states ?? ODDS_DEFAULTS.states);
  return (await runOdds(host, loaded.game, { ...options, onProgress })).report;
}
