/** A simulation of the game that is open, as a page asks for it. */

import { baseName } from "../../engine/project/find.js";
import type { Reader } from "../../engine/project/reader.js";
import { GameLoader, type LoadedGame } from "../../engine/scenario/game-loader.js";
import type { Host } from "../../tools/common/host.js";
import { memoryFiles } from "../../tools/common/memory-files.js";
import { Pacer } from "../../tools/common/pacer.js";
import type { ProgressOptions } from "../../tools/common/progress.js";
import { sampleOf } from "../../tools/simulate/sample.js";
import { runSimulation, shrunkFaultsOf } from "../../tools/simulate/simulation.js";
import { type SimulationOptions, samplePlanOf } from "../../tools/simulate/simulation-plan.js";
import { findingsOf, type SimulationView } from "../../tools/simulate/wording/simulation-view.js";
import type { ProjectFiles } from "../project/project.js";
import { type Notice, noticeAt, noticeOf } from "./notice.js";
import type { PlayRecord } from "./play-record.js";
import { loadSelected, type Selection } from "./selection.js";

export interface BalanceRequest {
  readonly selection: Selection;
  readonly options: Omit<SimulationOptions, keyof ProgressOptions>;
  /** A mod to compare with, by its path, or the files as they were before some edits. */
  readonly versus?: { readonly mod: string } | { readonly before: ProjectFiles };
}

export interface Balance {
  readonly findings: SimulationView;
  /** The side that is the game as it is selected. */
  readonly ownSide: number;
  /** Faults and warnings from play. */
  readonly notices: readonly Notice[];
}

/** A mod that did not exist before the edits is one of them. One that is on already is compared with being off. */
function sidesOf(reader: Reader, { selection, versus }: BalanceRequest): { variants: LoadedGame[]; ownSide: number } {
  const games = new GameLoader(reader);
  const own = loadSelected(games, selection);
  const withMods = (mods: readonly string[], from = games): LoadedGame => loadSelected(from, { ...selection, mods });
  if (!versus) return { variants: [own], ownSide: 0 };
  if ("before" in versus) {
    const earlier = new GameLoader(memoryFiles(new Map(versus.before)).reader);
    const mods = selection.mods.filter((path) => versus.before.has(path));
    return { variants: [withMods(mods, earlier), own], ownSide: 1 };
  }
  const others = selection.mods.filter((path) => path !== versus.mod);
  return others.length < selection.mods.length
    ? { variants: [withMods(others), own], ownSide: 1 }
    : { variants: [own, withMods([...others, versus.mod])], ownSide: 0 };
}

export async function balanceOf(
  host: Host,
  reader: Reader,
  request: BalanceRequest,
  progress: ProgressOptions,
): Promise<Balance> {
  const { options, versus } = request;
  const { variants, ownSide } = sidesOf(reader, request);
  const simulation = await runSimulation(host, reader, variants, { ...options, ...progress });
  const names = versus ? ["before" in versus ? "your edits" : baseName(versus.mod)] : [];
  const faults = shrunkFaultsOf(simulation).flatMap(({ fault }) => (fault ? [noticeOf(fault)] : []));
  const warnings = simulation.warnings.map((warning) => noticeAt(warning, warning.message, warning.hint));
  return { findings: findingsOf(simulation, names), ownSide, notices: [...faults, ...warnings] };
}

/** One game of that simulation, on its own side, to be played again. */
export async function sampleGame(
  reader: Reader,
  { selection, options }: BalanceRequest,
  number: number,
  { signal }: ProgressOptions,
): Promise<Pick<PlayRecord, "seed" | "steps">> {
  const loaded = loadSelected(new GameLoader(reader), selection);
  const plan = await samplePlanOf(loaded, { ...options, signal });
  const { script } = await sampleOf(loaded.game, plan, number, new Pacer(signal));
  return { seed: script.seed, steps: script.steps.flatMap(({ command }) => (command ? [{ command }] : [])) };
}
