/** Simulates loaded games. The JSON, the terminal's report and the page are all made from what this gives. */
import { Pacer } from "../analysis/pacer.js";
import type { Plan } from "../analysis/simulate/plan.js";
import { type Difference, differencesOf, type Report, reportOf } from "../analysis/simulate/report.js";
import { faultSample, type Sample, sampleOf } from "../analysis/simulate/sample.js";
import { playGames } from "../analysis/simulate/simulate.js";
import type { Reader } from "../content/reader.js";
import { unknownBot } from "../play/bot-names.js";
import type { Fault } from "../problems/fault.js";
import { distinct, type Problem } from "../problems/problem.js";
import { contentError } from "../problems/problems.js";
import { writtenAs } from "../problems/written.js";
import type { Loaded } from "../scenario/games.js";
import { writeScenario } from "../scenario/write.js";
import { SIMULATE_DEFAULTS } from "./defaults.js";
import type { Host } from "./host.js";
import { GRACE_MS, type ProgressOptions } from "./progress.js";

export interface SimulationOptions extends ProgressOptions {
  readonly games?: number;
  readonly bot?: string;
  readonly moves?: number;
  readonly seed?: string | number;
  readonly workers?: number;
  readonly metric?: string | readonly string[];
}

/** The shortest game that faulted, cut down. There is no `fault` if it was too long, or time too short, to replay. */
export interface ShrunkFault {
  readonly game: number;
  readonly seed: string;
  readonly commands: readonly string[];
  readonly scenario: string;
  readonly fault?: Fault;
}

/** A variant of the game, and how it went. */
export interface Side {
  readonly variant: Loaded;
  readonly report: Report;
  readonly shrunk?: ShrunkFault;
  /** From play. */
  readonly warnings: readonly Problem[];
  /** From the first side, which has none. */
  readonly differences?: readonly Difference[];
}

export interface Simulation {
  readonly plan: Plan;
  readonly sides: readonly Side[];
  /** From play, on any side. */
  readonly warnings: readonly Problem[];
  readonly seconds: number;
  readonly interrupted: boolean;
}

function planOf(variants: readonly Loaded[], options: SimulationOptions): Plan {
  const { bot = SIMULATE_DEFAULTS.bot, moves = SIMULATE_DEFAULTS.moves, seed, metric = [] } = options;
  for (const { game } of variants) {
    const problem = unknownBot(game.model, writtenAs("--bot", bot));
    if (problem) throw contentError(problem);
  }
  return {
    definitions: variants.map(({ game }) => game.definition),
    bot,
    seed: String(seed ?? SIMULATE_DEFAULTS.seed).normalize("NFC"),
    moves,
    metrics: [metric].flat(),
  };
}

/** Plays the same seeds on each variant. The first is the game as it is. `reader` finds what their scenarios name. */
export async function runSimulation(
  host: Host,
  reader: Reader,
  variants: readonly Loaded[],
  options: SimulationOptions,
): Promise<Simulation> {
  const { games = SIMULATE_DEFAULTS.games, workers, signal, onProgress } = options;
  const plan = planOf(variants, options);
  const checked = variants.map(({ game }) => game);
  const how = { games, threads: host.threads, workers, signal, onProgress };
  const { tallies, seconds } = await playGames(checked, plan, how);

  const pacer = new Pacer(signal, GRACE_MS);
  const sides: Side[] = [];
  let interrupted = tallies.sides[0].games < games;
  for (const [i, variant] of variants.entries()) {
    const tally = tallies.sides[i];
    let shrunk: ShrunkFault | undefined;
    if (tally.fault) {
      const { script, fault, interrupted: wasCut } = await faultSample(variant.game, plan, tally.fault, pacer);
      const commands = script.steps.flatMap(({ command }) => command ?? []);
      const scenario = writeScenario(variant.origin, script, { reader, folder: "." });
      shrunk = { game: tally.fault.game, seed: script.seed, commands, scenario, fault };
      interrupted ||= wasCut;
    }
    const differences = i > 0 ? differencesOf(tallies) : undefined;
    sides.push({ variant, report: reportOf(variant.game, plan, tally), shrunk, warnings: tally.warnings, differences });
  }
  return { plan, sides, warnings: distinct(sides.flatMap(({ warnings }) => warnings)), seconds, interrupted };
}

/** Plays the game of this number alone, and writes it as a scenario. */
export async function runSample(
  reader: Reader,
  loaded: Loaded,
  number: number,
  options: SimulationOptions,
): Promise<Sample & { readonly scenario: string }> {
  const sample = await sampleOf(loaded.game, planOf([loaded], options), number, new Pacer(options.signal));
  return { ...sample, scenario: writeScenario(loaded.origin, sample.script, { reader, folder: "." }) };
}
