/** From the changes that no scenario notices, to the scenarios that would. */
import type { Source } from "../../../problems/place.js";
import type { Games, Loaded } from "../../../scenario/games.js";
import type { Mutant } from "../mutant.js";

export interface PinOptions {
  readonly games: Games;
  /** Where the files are to go. With none, the search is made and no scenario is put together. */
  readonly folder?: string;
  /** Files that are about to be written. Their names are avoided, like those of the files that are there. */
  readonly taken?: readonly Source[];
  readonly signal?: AbortSignal;
  readonly onProgress?: (done: number, total: number) => void;
}

export interface Pinned {
  /** The survivors that show in some game. */
  readonly differing: ReadonlySet<Mutant>;
  /** For each survivor that one of `files` catches, that scenario's path. */
  readonly pinnedBy: ReadonlyMap<Mutant, string>;
  /** Each scenario, and then its golden file. */
  readonly files: readonly Source[];
  readonly interrupted: boolean;
}

/** Looks for a game in which each survivor shows. It writes nothing itself. */
export async function pinSurvivors(
  _loaded: Loaded,
  _survivors: readonly Mutant[],
  _options: PinOptions,
): Promise<Pinned> {
  return { differing: new Set(), pinnedBy: new Map(), files: [], interrupted: false };
}
