/** Mutation testing: makes small wrong changes to a game's rules, and reports those that no scenario notices. */

import { ContentLoader } from "../../engine/content/load.js";
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { positionOf, type Source } from "../../engine/problems/place.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { isYaml } from "../../engine/project/files.js";
import { findGame } from "../../engine/project/find.js";
import { goldenPathUnder } from "../../engine/project/golden-path.js";
import { isGame, modsOf } from "../../engine/project/kinds.js";
import type { Reader } from "../../engine/project/reader.js";
import {
  GameLoader,
  type GameSpec,
  type LoadedGame,
  type ModsAndSettings,
  referenceTo,
} from "../../engine/scenario/game-loader.js";
import type { Storage } from "../common/host.js";
import type { Resolved } from "../common/options.js";
import { Pacer } from "../common/pacer.js";
import type { ProgressOptions } from "../common/progress.js";
import { findMarkingTrials, findTrials } from "./find-trials.js";
import { byPlace, type Mutant, mutantIn, mutantsOf, placeKey } from "./mutant.js";
import type { MUTATE_OPTIONS } from "./options.js";
import { isCaught, tryMutants } from "./survivors.js";
import { GeneratedTests, generateTests, type Unmarkable } from "./test-generation/generate-tests.js";

type MutateRequest = Resolved<typeof MUTATE_OPTIONS> & ProgressOptions;

export interface Survivor {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** The part of the game that holds the change, such as "action buy". */
  readonly part: string;
  readonly was: string;
  /** It is empty if `was` is left out. */
  readonly now: string;
  /** Whether a game was found in which the change makes a difference. */
  readonly differs: boolean;
  /** The written scenario that catches it. */
  readonly caughtBy?: string;
  /** With `noGiven`: why no scenario was found with which `mark` would catch it, although it differs. */
  readonly unmarkable?: Unmarkable;
}

/** Whether a survivor lacks a scenario that could be written for it. */
export function isMissed({ differs, caughtBy, unmarkable }: Survivor): boolean {
  return differs && !caughtBy && !unmarkable;
}

/** What `mutate --json` prints. */
export interface MutateReport {
  /** Whether all was tried, and every survivor that differs has a written scenario or is unmarkable. */
  readonly ok: boolean;
  readonly total: number;
  readonly caught: number;
  readonly written: readonly string[];
  readonly survivors: readonly Survivor[];
  /** How many scenarios the changes were tried against. */
  readonly scenarios: number;
  /** The scenarios that pass only without the mods or settings that were asked for, or that `mark` cannot use. */
  readonly leftOut: readonly string[];
  readonly interrupted?: true;
}

export interface MutateResult {
  readonly report: MutateReport;
  /** There is one for each of the report's survivors, in the same order. */
  readonly mutants: readonly Mutant[];
  readonly isForMarking: boolean;
}

/** The variants are the game, and the game with each of `ownMods`. If mods are asked for, that game is the only one. */
function variantsOf(
  games: GameLoader,
  spec: GameSpec,
  asked: ModsAndSettings,
  ownMods: readonly string[],
): LoadedGame[] {
  const others = asked.mods.length > 0 ? [] : ownMods.map((mod) => [referenceTo("--mod", mod)]);
  return [asked.mods, ...others].map((mods) => games.load(spec, { ...asked, mods }));
}

/**
 * Lists the mutants of all variants. A place in the rules gets its mutants from the first variant that has it, so that
 * a mod's names are never put into the game's own files.
 */
function mutantsOfAll(variants: readonly LoadedGame[], bots: ReadonlySet<string>): Map<Mutant, CompiledGame> {
  const homes = new Map<string, CompiledGame>();
  const all: Array<[Mutant, CompiledGame]> = [];
  for (const { game } of variants) {
    for (const mutant of mutantsOf(game, bots)) {
      const home = homes.get(placeKey(mutant)) ?? game;
      homes.set(placeKey(mutant), home);
      if (home === game) all.push([mutant, game]);
    }
  }
  return new Map(all.sort(([a], [b]) => byPlace(a, b)));
}

/** Every YAML file in a game's folder, in one that it includes, or in its `mods` is taken for a part of that game. */
function checkFolderToWrite(reader: Reader, write: string, game: string): void {
  if (write === "" || reader.kindOf(write) === "file")
    throw new UsageError(`scenarios are written into a folder, and ${write || "an empty name"} is none`);
  const parts = [reader.resolve(game, "mods"), ...new ContentLoader(reader).includedBy(game)];
  const real = (path: string): string => reader.realPath(reader.resolve(".", path));
  if (isGame(reader, write) || parts.some((part) => real(part) === real(write)))
    throw new UsageError(
      `scenarios in ${write} would be read as a part of a game. Write them elsewhere, such as in scenarios`,
    );
}

/** Each of `files` is a scenario, or the golden file of the one before it. */
function withGoldensUnder(reader: Reader, files: readonly Source[], golden: string | undefined): Source[] {
  return files.map((source, i) => {
    const file = isYaml(source.file) ? source.file : goldenPathUnder(reader, files[i - 1].file, golden);
    if (reader.kindOf(file)) throw new UsageError(`${file} exists already, so nothing was written`);
    return { ...source, file };
  });
}

function survivorOf(mutant: Mutant, generated: GeneratedTests): Survivor {
  const { at, part, was, now } = mutant;
  const [caughtBy, unmarkable] = [generated.catchers.get(mutant), generated.unmarkable.get(mutant)];
  const differs = generated.differing.has(mutant);
  return {
    ...positionOf(at),
    part,
    was,
    now,
    differs,
    ...(caughtBy && { caughtBy }),
    ...(unmarkable && { unmarkable }),
  };
}

/**
 * Progress counts each change twice: once as it is tried, and once more as the search for survivors goes on.
 * It throws a UsageError if a scenario fails already, and a ContentError for invalid content.
 */
export async function mutate(
  { reader, writeUpdate }: Storage,
  spec: GameSpec,
  modsAndSettings: ModsAndSettings,
  options: MutateRequest,
): Promise<MutateResult> {
  const { scenarios, write, golden, noGiven: isForMarking = false, signal, onProgress } = options;
  const games = new GameLoader(reader);
  const folder = findGame(reader, spec.game.name, spec.game.from);
  if (write !== undefined) checkFolderToWrite(reader, write, folder);
  if (isForMarking && write !== undefined && modsAndSettings.settings.length > 0)
    throw new UsageError(
      "a scenario would need a 'given' to hold what --set changes. Put that in a mod, and use --mod",
    );
  // A marked program follows one set of rules, so the game's own mods are no concern of it.
  const variants = variantsOf(games, spec, modsAndSettings, isForMarking ? [] : modsOf(reader, folder));
  const pacer = new Pacer(signal);
  const find = isForMarking ? findMarkingTrials : findTrials;
  const request = { folder, modsAndSettings, scenarios, write, golden };
  const { trials = [], withGiven = [], leftOut = [] } = (await pacer.finish(find(games, request))) ?? {};
  const mutants = isForMarking
    ? new Map(mutantsOf(variants[0].game).map((mutant) => [mutant, undefined]))
    : mutantsOfAll(variants, new Set(trials.flatMap(({ bots }) => bots)));
  const total = mutants.size;

  const survivors: Mutant[] = [];
  let caught = 0;
  await pacer.finish(
    tryMutants(mutants, trials, (mutant, isNoticed) => {
      if (isNoticed) caught++;
      else survivors.push(mutant);
      onProgress?.(caught + survivors.length, 2 * total);
    }),
  );

  // Each variant is searched for the survivors that are left.
  const generated = new GeneratedTests();
  const { differing, files } = generated;
  for (const [i, loaded] of variants.entries()) {
    const open = survivors.filter((mutant) => !differing.has(mutant) && mutantIn(loaded.game, mutant));
    const onShare = (share: number): void =>
      onProgress?.(total + Math.floor((total * (i + share)) / variants.length), 2 * total);
    const generation = { games, folder: write, isMod: i > 0, isWholeSuite: trials.length === 0, isForMarking, onShare };
    if (open.length > 0) await pacer.finish(generateTests(loaded, open, generation, generated));
  }
  for (const mutant of survivors.filter((one) => withGiven.length > 0 && !differing.has(one)))
    if (await pacer.finish(isCaught(mutant, withGiven))) generated.addUnmarkable(mutant, "given");
  const interrupted = signal?.aborted === true;
  if (!interrupted) onProgress?.(2 * total, 2 * total);
  const placed = withGoldensUnder(reader, files, golden);
  for (const source of placed) writeUpdate(source.file, source);
  const listed = survivors.map((mutant) => survivorOf(mutant, generated));
  const report = {
    ok: !interrupted && !listed.some(isMissed),
    total,
    caught,
    written: placed.map(({ file }) => file),
    survivors: listed,
    scenarios: trials.length,
    leftOut,
    ...(interrupted && { interrupted }),
  };
  return { report, mutants: survivors, isForMarking };
}
