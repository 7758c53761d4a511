/** A simulation's results as plain data. */
import type { Difference, Report } from "../analysis/simulate/report.js";
import type { Sample } from "../analysis/simulate/sample.js";
import { distinct, type Problem } from "../problems/problem.js";
import { UsageError } from "../problems/usage-error.js";
import { referenceTo } from "../scenario/games.js";
import { aCount, aNameOrPath, aSeed, aString, checkOptions, oneOrSeveral } from "./arguments.js";
import { MOST_WORKERS } from "./defaults.js";
import { type Game, loadedOf } from "./game.js";
import type { Host } from "./host.js";
import { PROGRESS_OPTIONS } from "./options.js";
import {
  runSample,
  runSimulation,
  type ShrunkFault,
  type Side,
  type Simulation,
  type SimulationOptions,
} from "./simulation.js";

export interface SimulateOptions extends SimulationOptions {
  /** A mod, with which the same seeds are played too. */
  readonly vs?: string;
  /** The number of one game to give as a scenario, in place of a report. */
  readonly sample?: number;
}

interface SideReport extends Report {
  readonly fault?: Omit<ShrunkFault, "fault"> & { readonly message?: string };
  readonly warnings: readonly Problem[];
}

/** What `simulate --json` prints. */
export interface SimulateReport extends SideReport {
  readonly seconds: number;
  readonly interrupted: boolean;
  readonly vs?: SideReport & { readonly mod: string; readonly differences: readonly Difference[] };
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

function sideReport({ report, shrunk }: Side, warnings: readonly Problem[]): SideReport {
  if (!shrunk) return { ...report, warnings };
  const { fault, ...rest } = shrunk;
  return { ...report, fault: { ...rest, ...(fault && { message: fault.message }) }, warnings };
}

/** The caller has seen the warnings of the game that it loaded, but not those that a mod of `vs` brings. */
function warningsOfVariant({ variant, warnings }: Side, first: Side): Problem[] {
  const known = distinct(first.variant.warnings);
  return distinct([...known, ...variant.warnings, ...warnings]).slice(known.length);
}

export function simulateReport(simulation: Simulation, mod: string | undefined): SimulateReport {
  const { sides, warnings, seconds, interrupted } = simulation;
  const [first, other] = sides;
  const report = { ...sideReport(first, warnings), seconds, interrupted };
  if (mod === undefined) return report;
  const { differences = [] } = other;
  return { ...report, vs: { mod, ...sideReport(other, warningsOfVariant(other, first)), differences } };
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
    bot: aString,
    moves: aCount(0),
    seed: aSeed,
    workers: aCount(1, MOST_WORKERS),
    metric: oneOrSeveral(aString),
    vs: aNameOrPath,
    sample: aCount(1),
  });
  const { vs, sample } = options;
  if (sample !== undefined) {
    if (vs !== undefined) throw new UsageError("simulate: sample does not go with vs");
    return sampleReport(await runSample(loaded.reader, loaded, sample, options));
  }
  const variants = vs === undefined ? [loaded] : [loaded, loaded.withMod(referenceTo("--vs", vs))];
  return simulateReport(await runSimulation(host, loaded.reader, variants, options), vs);
}
