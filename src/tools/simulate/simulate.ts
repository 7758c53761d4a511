/** A simulation's results as plain data. */

import { type Game, loadedOf } from "../../api/game.js";
import type { Plain } from "../../engine/model/values.js";
import { distinct, type Problem } from "../../engine/problems/problem.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { referenceTo } from "../../engine/scenario/game-loader.js";
import {
  aBoolean,
  aCount,
  aNameOrPath,
  aSeed,
  aString,
  checkOptions,
  oneOrSeveral,
} from "../common/check-arguments.js";
import { MOST_WORKERS } from "../common/defaults.js";
import type { Host } from "../common/host.js";
import { PROGRESS_OPTIONS } from "../common/options.js";
import type { Report } from "./report.js";
import type { Sample } from "./sample.js";
import {
  type BanResult,
  runSample,
  runSimulation,
  type ShrunkFault,
  type Simulation,
  type Variant,
} from "./simulation.js";
import type { SimulationOptions } from "./simulation-plan.js";
import type { Difference, ScoreChange } from "./statistics/differences.js";

export interface SimulateOptions extends SimulationOptions {
  /** One mod or several, with each of which the same seeds are played too. */
  readonly vs?: string | readonly string[];
  /** The number of one game to give as a scenario, in place of a report. */
  readonly sample?: number;
}

interface SideReport extends Report {
  readonly fault?: Omit<ShrunkFault, "fault" | "reach"> & { readonly message?: string };
  readonly warnings: readonly Problem[];
}

interface VariantReport extends SideReport {
  readonly mod: string;
  readonly differences: readonly Difference[];
}

interface BanReport extends Pick<SideReport, "fault"> {
  readonly row: string | number;
  readonly score: ScoreChange;
  /** Only where there are some. */
  readonly faults?: number;
}

/** What `simulate --json` prints. */
export interface SimulateReport extends SideReport {
  readonly seconds: number;
  readonly interrupted: boolean;
  readonly variants?: readonly VariantReport[];
  readonly sweep?: ReadonlyArray<SideReport & { readonly value: Plain }>;
  readonly bans?: readonly BanReport[];
}

/** What `simulate --sample I --json` prints. */
export interface SampleReport {
  readonly scenario: string;
  readonly fault?: { readonly message: string };
  readonly warnings: readonly Problem[];
  readonly interrupted?: true;
}

export interface Simulate {
  (game: Game, options: SimulateOptions & { readonly sample: number }): Promise<SampleReport>;
  (game: Game, options?: SimulateOptions): Promise<SimulateReport>;
}

function faultReport(shrunk: ShrunkFault | undefined): Pick<SideReport, "fault"> {
  if (!shrunk) return {};
  const { fault, game, seed, commands, scenario } = shrunk;
  return { fault: { game, seed, commands, scenario, ...(fault && { message: fault.message }) } };
}

function sideReport({ report, shrunk }: Variant, warnings: readonly Problem[]): SideReport {
  return { ...report, ...faultReport(shrunk), warnings };
}

/** The caller has seen the warnings of the game that it loaded, but not those that a mod of `vs` brings. */
function warningsOfVariant({ variant, warnings }: Variant, first: Variant): Problem[] {
  const known = distinct(first.variant.warnings);
  return distinct([...known, ...variant.warnings, ...warnings]).slice(known.length);
}

function banReport({ row, score, faults, shrunk }: BanResult): BanReport {
  return { row, score, ...(faults > 0 && { faults }), ...faultReport(shrunk) };
}

/** `names` are those of the mods, as they were given. */
export function simulateReport(simulation: Simulation, names: readonly string[]): SimulateReport {
  const { plan, base, mods, sweep, bans, warnings, seconds, interrupted } = simulation;
  const variants = mods.map((side, i) => ({
    mod: names[i],
    ...sideReport(side, warningsOfVariant(side, base)),
    differences: side.differences,
  }));
  return {
    ...sideReport(base, warnings),
    seconds,
    interrupted,
    ...(variants.length > 0 && { variants }),
    ...(sweep.length > 0 && {
      sweep: sweep.map((side) => ({ value: side.value, ...sideReport(side, side.warnings) })),
    }),
    ...(plan.ban !== undefined && { bans: bans.map(banReport) }),
  };
}

export function sampleReport({ scenario, fault, warnings, interrupted }: Sample & { scenario: string }): SampleReport {
  return {
    scenario,
    ...(fault && { fault: { message: fault.message } }),
    warnings,
    ...(interrupted && { interrupted }),
  };
}

export async function simulate(
  host: Host,
  game: Game,
  options: SimulateOptions = {},
): Promise<SimulateReport | SampleReport> {
  const loaded = loadedOf(game, "simulate");
  checkOptions("simulate", options, {
    ...PROGRESS_OPTIONS,
    games: aCount(1),
    bot: oneOrSeveral(aString),
    rotate: aBoolean,
    moves: aCount(0),
    seed: aSeed,
    workers: aCount(1, MOST_WORKERS),
    metric: oneOrSeveral(aString),
    vs: oneOrSeveral(aNameOrPath),
    sweep: aString,
    ban: aString,
    sample: aCount(1),
  });
  const { vs = [], sweep, ban, sample } = options;
  const mods = [vs].flat();
  if (sample !== undefined) {
    if (mods.length > 0 || (sweep ?? ban) !== undefined)
      throw new UsageError("simulate: sample does not go with vs, sweep or ban");
    return sampleReport(await runSample(loaded.reader, loaded, sample, options));
  }
  const variants = [loaded, ...mods.map((mod) => loaded.withMod(referenceTo("--vs", mod)))];
  return simulateReport(await runSimulation(host, loaded.reader, variants, options), mods);
}
