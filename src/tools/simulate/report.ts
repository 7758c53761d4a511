/** What `simulate --json` prints, and what the library's `simulate` returns. */

import type { Plain } from "../../engine/model/values.js";
import type { Problem } from "../../engine/problems/problem.js";
import type { Sample } from "./sample.js";
import type { FaultScenario, Simulation, Variant } from "./simulation.js";
import type { Difference, ScoreChange } from "./statistics/differences.js";
import type { Report } from "./variant-report.js";

interface VariantReport extends Report {
  readonly fault?: Omit<FaultScenario, "reach">;
  readonly warnings: readonly Problem[];
}

interface BanReport extends Pick<VariantReport, "fault"> {
  readonly row: string | number;
  readonly score: ScoreChange;
  /** It is absent if no game with this ban faulted. */
  readonly faults?: number;
}

/** What `simulate --json` prints. */
export interface SimulateReport extends VariantReport {
  readonly seconds: number;
  readonly interrupted: boolean;
  readonly variants?: ReadonlyArray<
    VariantReport & { readonly mod: string; readonly differences: readonly Difference[] }
  >;
  readonly sweep?: ReadonlyArray<VariantReport & { readonly value: Plain }>;
  readonly bans?: readonly BanReport[];
}

/** What `simulate --sample I --json` prints. */
export interface SampleReport {
  readonly scenario: string;
  readonly fault?: { readonly message: string };
  readonly warnings: readonly Problem[];
  readonly interrupted?: true;
}

function faultReport(scenario: FaultScenario | undefined): Pick<VariantReport, "fault"> {
  if (!scenario) return {};
  const { reach: _reach, ...fault } = scenario;
  return { fault };
}

function variantReport({ report, fault, warnings }: Variant): VariantReport {
  return { ...report, ...faultReport(fault), warnings };
}

export function simulateReport(simulation: Simulation): SimulateReport {
  const { plan, base, mods, warnings, seconds, interrupted } = simulation;
  const variants = mods.map((one) => ({ mod: one.mod, ...variantReport(one), differences: one.differences }));
  const sweep = simulation.sweep.map((one) => ({ value: one.value, ...variantReport(one) }));
  const bans = simulation.bans.map(({ row, score, faults, fault }) => ({
    row,
    score,
    ...(faults > 0 && { faults }),
    ...faultReport(fault),
  }));
  return {
    ...variantReport({ ...base, warnings }),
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
