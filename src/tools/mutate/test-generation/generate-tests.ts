/** From the changes that no scenario notices, to the scenarios that would. */

import type { Source } from "../../../engine/problems/place.js";
import type { GameLoader, LoadedGame } from "../../../engine/scenario/game-loader.js";
import { Pacer } from "../../common/pacer.js";
import type { Work } from "../../common/work.js";
import { CaseGenerator } from "../fuzzer/case-generator.js";
import { Corpus } from "../fuzzer/corpus.js";
import { AimedWalks } from "../fuzzer/directed-cases.js";
import { WitnessSearch } from "../fuzzer/witness-search.js";
import type { Mutant } from "../mutant.js";
import { casesIn } from "./cases.js";
import { Drafts } from "./drafts.js";
import { filesFor } from "./files.js";
import type { Witness } from "./goal.js";

export interface PinOptions {
  readonly games: GameLoader;
  /** Where the files are to go. With none, the search is made and no scenario is put together. */
  readonly folder?: string;
  /** Set for a further variant of a game: the survivors that were looked for already. They get a shorter search. */
  readonly sought?: ReadonlySet<Mutant>;
  /** Set if there are no scenarios yet. Then the cases of the rules are pinned too, whether or not a survivor needs them. */
  readonly isWholeSuite?: boolean;
  readonly signal?: AbortSignal;
  readonly onProgress?: (done: number, total: number) => void;
}

/** What the searches have come to so far. */
export class Pinned {
  /** The survivors that show in some game. */
  readonly differing = new Set<Mutant>();
  /** For each survivor that one of `files` catches, that scenario's path. */
  readonly pinnedBy = new Map<Mutant, string>();
  /** Each scenario, and then its golden file. */
  readonly files: Source[] = [];
}

function* pin(loaded: LoadedGame, survivors: readonly Mutant[], options: PinOptions, pinned: Pinned): Work {
  const { games, folder, sought, onProgress } = options;
  const total = survivors.length * (folder === undefined ? 1 : 2);
  let done = 0;
  const advance = (): void => onProgress?.(++done, total);
  const pool = new Corpus(new CaseGenerator(loaded.game));
  yield* pool.fill(sought === undefined);
  const aimed = new AimedWalks(pool);
  const witnesses: Witness[] = [];
  for (const mutant of survivors) {
    const hunt = new WitnessSearch(mutant, pool, aimed);
    const recording = yield* hunt.find(sought?.has(mutant) ?? false);
    if (recording) pinned.differing.add(mutant);
    if (recording && folder !== undefined) witnesses.push({ goal: hunt, recording });
    else if (folder !== undefined) advance();
    advance();
    yield;
  }
  if (folder === undefined) return;
  const drafts = new Drafts(pool);
  yield* drafts.cover(witnesses, advance);
  if (options.isWholeSuite && witnesses.length > 0)
    yield* drafts.cover(
      yield* casesIn(
        pool,
        survivors.filter((mutant) => !sought?.has(mutant)),
      ),
    );
  yield* drafts.tidy();
  const taken = new Set(pinned.files.map(({ file }) => file.toLowerCase()));
  const shelf = { games, folder: games.reader.resolve(".", folder), taken };
  for (const draft of drafts.all) {
    const files = filesFor(draft, loaded, shelf);
    if (!files) continue;
    const caught: Mutant[] = [];
    for (const goal of draft.goals) {
      if (goal instanceof WitnessSearch && files.catches(goal.mutant)) caught.push(goal.mutant);
      yield;
    }
    for (const mutant of caught) pinned.pinnedBy.set(mutant, files.scenario.file);
    pinned.files.push(files.scenario, files.golden);
    taken.add(files.scenario.file.toLowerCase());
  }
}

/** Looks for a game in which each survivor shows, and adds what it finds to `pinned`. It writes nothing itself. */
export async function pinSurvivors(
  loaded: LoadedGame,
  survivors: readonly Mutant[],
  options: PinOptions,
  pinned: Pinned,
): Promise<void> {
  await new Pacer(options.signal).finish(pin(loaded, survivors, options, pinned));
}
