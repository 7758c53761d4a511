/**
 * The result of a simulation. The JSON, the terminal's report and the page's charts are all made from it. It is plain
 * data, so that the workbench's worker can send it to the page.
 */
import type { Plain } from "../../engine/model/values.js";
import type { Problem } from "../../engine/problems/problem.js";
import type { Plan } from "./plan.js";
import type { Reach } from "./sample.js";
import type { Difference, ScoreChange } from "./statistics/differences.js";
import type { Tally } from "./statistics/tally.js";
import type { FaultScenario, Report } from "./variant-report.js";

/** How one variant of the game went. */
export interface Variant extends Pick<Tally, "botMoves" | "stalls"> {
  readonly report: Report;
  readonly seatNames: readonly string[];
  readonly hasScore: boolean;
  readonly hasEndings: boolean;
}

export interface ModVariant extends Variant {
  /** The mod as it was given, such as "mods/resting.yaml", and what a report calls it, such as "resting". */
  readonly mod: string;
  readonly name: string;
  readonly differences: readonly Difference[];
}

export interface SweptValue {
  readonly path: string;
  /** The value as it would be typed, and as the game read it. */
  readonly text: string;
  readonly value: Plain;
}

export interface SweepVariant extends Variant {
  /** There is one for each `--sweep`. */
  readonly settings: readonly SweptValue[];
  /** Only a ranked grid has this, which `gapOf` describes. */
  readonly gap?: number | null;
  /** The best few of a ranked grid have this, from the same number of games on other seeds. */
  readonly fresh?: Report & { readonly seed: string; readonly gap: number | null };
}

export interface BanResult {
  /** The row's name, or its number in a numbered table. */
  readonly row: string | number;
  readonly score: ScoreChange;
  /** How many moves named the row in all the games with no ban, from the seat that the ban binds. */
  readonly chosen: number;
  /** The change in score for each of those moves. It has no difference if the row was never chosen. */
  readonly perChoice: ScoreChange;
  /** The share of the games with this ban that did not end. */
  readonly unfinished: number;
  /** It is absent if no game with this ban faulted. */
  readonly faults?: number;
  readonly fault?: FaultScenario;
}

/** Among a sweep's values, and among the bans, only the first that faults has a `fault`. */
export interface Simulation {
  readonly plan: Plan;
  /** The game's title and its mods, such as "Shop + sale". */
  readonly title: string;
  readonly hasActions: boolean;
  /** The names of the figures that `--metric` asks for. A formula that reads `it` has one for each seat. */
  readonly asked: readonly string[];
  /** The game as it is. */
  readonly base: Variant;
  readonly mods: readonly ModVariant[];
  /** In a ranked grid, the most even is first. */
  readonly sweep: readonly SweepVariant[];
  /** The row whose ban costs most is first. */
  readonly bans: readonly BanResult[];
  /** The text of each `fault`, and how close it comes to the fault. */
  readonly faultScenarios: ReadonlyArray<{ readonly scenario: string; readonly reach: Reach }>;
  /** The warnings from the play of all variants and bans. Only a searching bot gives any. */
  readonly warnings: readonly Problem[];
  /** Whether a bot looks ahead. */
  readonly searches: boolean;
  readonly seconds: number;
  readonly interrupted: boolean;
}

/** Lists the variants in the order of their numbers. */
export function allVariants({ base, mods, sweep }: Simulation): Variant[] {
  return [base, ...mods, ...sweep];
}

/** Lists the variants that a report is about. A sweep alone is about its values, and not about the game as it is. */
export function shownVariants(simulation: Simulation): readonly Variant[] {
  const { mods, sweep, bans } = simulation;
  return sweep.length > 0 && mods.length + bans.length === 0 ? sweep : allVariants(simulation);
}

/** Counts the games that were cut at the limit of moves. In the other unfinished games, a bot had no move. */
export function cutGames({ report, stalls }: Variant): number {
  return stalls.reduce((cut, games) => cut - games, report.endings.unfinished);
}

export function sweptPaths({ sweep }: Simulation): string[] {
  return sweep[0]?.settings.map(({ path }) => path) ?? [];
}

/** Lists the values of a variant as `--set` would take them, such as "fee=300". */
export function settingsOf({ settings }: SweepVariant): string[] {
  return settings.map(({ path, text }) => `${path}=${text}`);
}
