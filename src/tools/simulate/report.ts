/** What `simulate --json` prints, and what the library's `simulate` returns. */

import type { Plain } from "../../engine/model/values.js";
import type { Problem } from "../../engine/problems/problem.js";
import type { Sample } from "./sample.js";
import type { BanResult, Simulation, SweepVariant } from "./simulation.js";
import type { Difference } from "./statistics/differences.js";
import type { Report } from "./variant-report.js";

interface SweepReport extends Report, Pick<SweepVariant, "gap" | "fresh"> {
  /** Only a single sweep has this. */
  readonly value?: Plain;
  readonly values: Record<string, Plain>;
}

function sweepReport({ settings, report, gap, fresh }: SweepVariant): SweepReport {
  return {
    ...(settings.length === 1 && { value: settings[0].value }),
    values: Object.fromEntries(settings.map(({ path, value }) => [path, value])),
    ...(gap !== undefined && { gap }),
    ...report,
    ...(fresh && { fresh }),
  };
}

export interface SimulateReport extends Report {
  readonly seconds: number;
  readonly interrupted: boolean;
  readonly variants?: ReadonlyArray<Report & { readonly mod: string; readonly differences: readonly Difference[] }>;
  readonly sweep?: readonly SweepReport[];
  /** Only the library gives this, with the option `csv`. */
  readonly csv?: string;
  readonly bans?: ReadonlyArray<Omit<BanResult, "unfinished">>;
}

/** What `simulate --sample I --json` prints. */
export interface SampleReport {
  readonly scenario: string;
  readonly fault?: { readonly message: string };
  readonly warnings: readonly Problem[];
  readonly interrupted?: true;
}

export function simulateReport(simulation: Simulation): SimulateReport {
  const { plan, base, mods, warnings, seconds, interrupted } = simulation;
  const variants = mods.map(({ mod, report, differences }) => ({ mod, ...report, differences }));
  const sweep = simulation.sweep.map(sweepReport);
  const bans = simulation.bans.map(({ unfinished: _unfinished, ...ban }) => ban);
  return {
    ...base.report,
    warnings,
    seconds,
    interrupted,
    ...(variants.length > 0 && { variants }),
    ...(sweep.length > 0 && { sweep }),
    ...(plan.ban !== undefined && { bans }),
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
