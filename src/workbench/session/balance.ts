/** Assesses or simulates the open game for the Balance screen. */

import type { Fault } from "../../engine/problems/fault.js";
import type { Problem } from "../../engine/problems/problem.js";
import type { Reader } from "../../engine/project/reader.js";
import { GameLoader, type LoadedGame } from "../../engine/scenario/game-loader.js";
import { balance } from "../../tools/balance/balance.js";
import { BALANCE_OPTIONS } from "../../tools/balance/options.js";
import type { Assessment } from "../../tools/balance/report.js";
import { gameWordsOf } from "../../tools/balance/trials.js";
import type { Host } from "../../tools/common/host.js";
import { memoryFiles } from "../../tools/common/memory-files.js";
import { type OptionsOf, readOptions } from "../../tools/common/options.js";
import type { ProgressOptions } from "../../tools/common/progress.js";
import { CsvText } from "../../tools/simulate/csv.js";
import { makePlan } from "../../tools/simulate/make-plan.js";
import { SIMULATE_OPTIONS, type SimulateListeners } from "../../tools/simulate/options.js";
import { planForVariant } from "../../tools/simulate/plan.js";
import { sampleOf } from "../../tools/simulate/sample.js";
import { simulate } from "../../tools/simulate/simulate.js";
import type { Simulation } from "../../tools/simulate/simulation.js";
import type { ProjectFiles } from "../project/project.js";
import { type Notice, noticeAt, noticeOf } from "./notice.js";
import type { PlayRecord } from "./play-record.js";
import { loadSelected, type Selection } from "./selection.js";

export interface SimulationRequest {
  readonly selection: Selection;
  readonly options: OptionsOf<typeof SIMULATE_OPTIONS>;
  /** Whether to keep a row for each game, as `--csv` does. */
  readonly keepsGames?: boolean;
  /** What to compare the game with: a mod, by its path, or the files as they were before some edits. */
  readonly versus?: { readonly mod: string } | { readonly before: ProjectFiles };
}

export interface Simulated {
  readonly simulation: Simulation;
  /** The number of the variant that is the game as it is selected. */
  readonly ownVariant: number;
  readonly csv?: string;
  /** Faults and warnings from play. */
  readonly notices: readonly Notice[];
}

export interface Assessed extends Pick<Simulated, "notices"> {
  readonly assessment: Assessment;
}

function noticesOf(faults: readonly Fault[], warnings: readonly Problem[]): Notice[] {
  return [...faults.map((fault) => noticeOf(fault)), ...warnings.map((one) => noticeAt(one, one.message, one.hint))];
}

/**
 * Loads the games to compare. A mod that was added since `before` counts as one of the edits. A mod that is already on
 * is compared with being off.
 */
function variantsOf(
  reader: Reader,
  { selection, versus }: SimulationRequest,
): { variants: LoadedGame[]; ownVariant: number } {
  const games = new GameLoader(reader);
  const own = loadSelected(games, selection);
  const withMods = (mods: readonly string[], from = games): LoadedGame => loadSelected(from, { ...selection, mods });
  if (!versus) return { variants: [own], ownVariant: 0 };
  if ("before" in versus) {
    const earlier = new GameLoader(memoryFiles(new Map(versus.before)).reader);
    const mods = selection.mods.filter((path) => versus.before.has(path));
    return { variants: [withMods(mods, earlier), own], ownVariant: 1 };
  }
  const others = selection.mods.filter((path) => path !== versus.mod);
  return others.length < selection.mods.length
    ? { variants: [withMods(others), own], ownVariant: 1 }
    : { variants: [own, withMods([...others, versus.mod])], ownVariant: 0 };
}

export async function simulationOf(
  host: Host,
  reader: Reader,
  request: SimulationRequest,
  progress: SimulateListeners,
): Promise<Simulated> {
  const { versus } = request;
  const { variants, ownVariant } = variantsOf(reader, request);
  const vs = versus ? ["before" in versus ? "your edits" : versus.mod] : [];
  const csvSink = request.keepsGames ? new CsvText() : undefined;
  const options = { ...readOptions("simulate", SIMULATE_OPTIONS, request.options), ...progress, vs, csvSink };
  const { simulation, faults } = await simulate(host, reader, variants, options);
  return { simulation, ownVariant, csv: csvSink?.text, notices: noticesOf(faults, simulation.warnings) };
}

export async function assessmentOf(
  host: Host,
  reader: Reader,
  { selection, seconds }: { readonly selection: Selection; readonly seconds: number },
  progress: ProgressOptions,
): Promise<Assessed> {
  const loaded = loadSelected(new GameLoader(reader), selection);
  const options = readOptions("balance", BALANCE_OPTIONS, { seconds });
  const request = { ...options, ...progress, gameWords: gameWordsOf(loaded.spec) };
  const { assessment, faults } = await balance(host, reader, loaded, request);
  return { assessment, notices: noticesOf(faults, assessment.warnings) };
}

/** Gives the commands of one simulated game, so that it can be opened in Play. */
export async function sampleGame(
  reader: Reader,
  { selection, options }: SimulationRequest,
  number: number,
  { signal }: ProgressOptions,
): Promise<Pick<PlayRecord, "seed" | "steps">> {
  const loaded = loadSelected(new GameLoader(reader), selection);
  const plan = await makePlan([loaded], { ...readOptions("simulate", SIMULATE_OPTIONS, options), signal });
  const { script } = await sampleOf(loaded.game, planForVariant(plan, 0), number, signal);
  return { seed: script.seed, steps: script.steps.flatMap(({ command }) => (command ? [{ command }] : [])) };
}
