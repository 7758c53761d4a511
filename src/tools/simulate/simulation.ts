/** Simulates loaded games. The JSON, the terminal's report and the page are all made from what this gives. */

import type { Table } from "../../engine/model/types.js";
import type { Fault } from "../../engine/problems/fault.js";
import { distinct, type Problem } from "../../engine/problems/problem.js";
import { baseName } from "../../engine/project/find.js";
import type { Reader } from "../../engine/project/reader.js";
import type { LoadedGame } from "../../engine/scenario/game-loader.js";
import { writeScenario } from "../../engine/scenario/write.js";
import { SIMULATE_DEFAULTS } from "../common/defaults.js";
import type { Host } from "../common/host.js";
import { Pacer } from "../common/pacer.js";
import { GRACE_MS } from "../common/progress.js";
import { bannedTable, type Plan, planForSide } from "./plan.js";
import { playToEnd } from "./play/run-batches.js";
import { type Report, reportOf } from "./report.js";
import { faultSample, type Reach, type Sample, sampleOf } from "./sample.js";
import { planOf, type SimulationOptions, type SweptGame, samplePlanOf, sweptGames } from "./simulation-plan.js";
import { type Difference, differencesOf, type ScoreChange, scoreChangeOf } from "./statistics/differences.js";
import { isWithinNoise } from "./statistics/intervals.js";
import type { BanTally, BotTally, Faulted } from "./statistics/tally.js";

/** The shortest game that faulted, cut down. There is no `fault` if it was too long, or time too short, to replay. */
export interface ShrunkFault {
  readonly game: number;
  readonly seed: string;
  readonly commands: readonly string[];
  readonly scenario: string;
  readonly reach: Reach;
  readonly fault?: Fault;
}

/** A variant of the game, and how it went. */
export interface Variant {
  readonly variant: LoadedGame;
  readonly report: Report;
  readonly bots: readonly BotTally[];
  readonly shrunk?: ShrunkFault;
  /** From play. */
  readonly warnings: readonly Problem[];
}

/** What a ban does to the score, as far as the games can tell. */
export type BanVerdict = "unknown" | "unchanged" | "noise" | "costs" | "gains";

export interface BanResult {
  /** Its name, or in a numbered table its number. */
  readonly row: string | number;
  readonly score: ScoreChange;
  readonly verdict: BanVerdict;
  /** The share of the games with this ban that did not end. */
  readonly unfinished: number;
  readonly faults: number;
  readonly shrunk?: ShrunkFault;
}

/** Of a sweep's values, and of the bans, only the first that faults has its fault cut down. */
export interface Simulation {
  readonly plan: Plan;
  /** The game as it is. */
  readonly base: Variant;
  readonly mods: ReadonlyArray<Variant & { readonly differences: readonly Difference[] }>;
  readonly sweep: ReadonlyArray<Variant & SweptGame>;
  /** The row whose ban costs most is first. */
  readonly bans: readonly BanResult[];
  /** From play, on any side. */
  readonly warnings: readonly Problem[];
  /** Whether a bot looks ahead. */
  readonly searches: boolean;
  readonly seconds: number;
  readonly interrupted: boolean;
}

export function modsOf({ variant }: Variant): string[] {
  return variant.origin.mods.map(({ name }) => baseName(name.text));
}

/** The sides that a report is about. A sweep alone is about its values, and not about the game as it is. */
export function shownSides({ base, mods, sweep, bans }: Simulation): Variant[] {
  const isSweepAlone = sweep.length > 0 && mods.length + bans.length === 0;
  return isSweepAlone ? [...sweep] : [base, ...mods, ...sweep];
}

/** How many of a side's games were cut at the limit of moves. In its other unfinished games, a bot had no move. */
export function cutGames({ report, bots }: Variant): number {
  return bots.reduce((cut, { stalls }) => cut - stalls, report.endings.unfinished);
}

export function shrunkFaultsOf({ base, mods, sweep, bans }: Simulation): ShrunkFault[] {
  return [base, ...mods, ...sweep, ...bans].flatMap(({ shrunk }) => shrunk ?? []);
}

class Shrinker {
  wasStopped = false;
  private readonly pacer: Pacer;

  constructor(
    private readonly reader: Reader,
    private readonly plan: Plan,
    signal: AbortSignal | undefined,
  ) {
    this.pacer = new Pacer(signal, GRACE_MS);
  }

  async shrink(
    { game, origin }: LoadedGame,
    side: number,
    faulted: Faulted | undefined,
  ): Promise<ShrunkFault | undefined> {
    if (!faulted) return undefined;
    const plan = planForSide(this.plan, side);
    const { script, reach, fault, interrupted } = await faultSample(game, plan, faulted, this.pacer);
    this.wasStopped ||= interrupted;
    const commands = script.steps.flatMap(({ command }) => command ?? []);
    const scenario = writeScenario(origin, script, { reader: this.reader, folder: "." });
    return { game: faulted.game, seed: script.seed, commands, scenario, reach, fault };
  }
}

function verdictOn({ difference, interval }: ScoreChange): BanVerdict {
  if (difference === null || interval[0] === null) return "unknown";
  if (interval[0] === 0 && interval[1] === 0) return "unchanged";
  if (isWithinNoise(interval)) return "noise";
  return difference < 0 ? "costs" : "gains";
}

async function bansOf(
  loaded: LoadedGame,
  { keys, numbered }: Table,
  tallies: readonly BanTally[],
  shrinker: Shrinker,
): Promise<BanResult[]> {
  const faulting = tallies.find(({ fault }) => fault);
  const shrunk = await shrinker.shrink(loaded, 0, faulting?.fault);
  const bans = tallies.map((tally, i) => ({
    row: numbered ? i + 1 : keys[i + 1],
    score: scoreChangeOf(tally),
    verdict: verdictOn(scoreChangeOf(tally)),
    unfinished: tally.unfinished / tally.pairs,
    faults: tally.faults,
    shrunk: tally === faulting ? shrunk : undefined,
  }));
  return bans.sort((a, b) => (a.score.difference ?? 0) - (b.score.difference ?? 0));
}

/** Plays the same seeds on the game, with each of `mods`, and as `options` ask. `reader` finds what scenarios name. */
export async function runSimulation(
  host: Host,
  reader: Reader,
  [loaded, ...mods]: readonly LoadedGame[],
  options: SimulationOptions,
): Promise<Simulation> {
  const { games = SIMULATE_DEFAULTS.games, workers, signal, onProgress } = options;
  const swept = await sweptGames(loaded, options);
  const variants = [loaded, ...mods, ...swept.map(({ variant }) => variant)];
  const checked = variants.map(({ game }) => game);
  const how = { games, threads: host.threads, workers, signal, onProgress };
  const { plan, tallies, seconds, searches } = await playToEnd(
    checked,
    await planOf(variants, mods.length, options),
    how,
  );

  const shrinker = new Shrinker(reader, plan, signal);
  const faultingValue = tallies.sides.findIndex(({ fault }, i) => fault && i > mods.length);
  const sides: Variant[] = [];
  for (const [i, variant] of variants.entries()) {
    const tally = tallies.sides[i];
    const shrunk = i <= mods.length || i === faultingValue ? await shrinker.shrink(variant, i, tally.fault) : undefined;
    const { bots, warnings } = tally;
    sides.push({ variant, report: reportOf(variant.game, planForSide(plan, i), tally), bots, shrunk, warnings });
  }
  const table = bannedTable(loaded.game, plan);
  const bans = table ? await bansOf(loaded, table, tallies.bans, shrinker) : [];
  return {
    plan,
    base: sides[0],
    mods: tallies.comparisons.map((tally, i) => ({ ...sides[1 + i], differences: differencesOf(tally) })),
    sweep: swept.map((one, i) => ({ ...sides[1 + mods.length + i], ...one })),
    bans,
    warnings: distinct([...sides.flatMap(({ warnings }) => warnings), ...tallies.banWarnings]),
    searches,
    seconds,
    interrupted: tallies.sides[0].games < games || shrinker.wasStopped,
  };
}

/** Plays the game of this number alone, and writes it as a scenario. */
export async function runSample(
  reader: Reader,
  loaded: LoadedGame,
  number: number,
  options: SimulationOptions,
): Promise<Sample & { readonly scenario: string }> {
  const sample = await sampleOf(loaded.game, await samplePlanOf(loaded, options), number, new Pacer(options.signal));
  return { ...sample, scenario: writeScenario(loaded.origin, sample.script, { reader, folder: "." }) };
}
