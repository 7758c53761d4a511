/**
 * Generates scenarios that catch the mutants which the existing ones miss. It fuzzes for a witness of each mutant,
 * shrinks the witnesses, merges them into a few drafts, and checks each draft as `rulebook test` would.
 */

import type { Source } from "../../../engine/problems/place.js";
import type { GameLoader, LoadedGame } from "../../../engine/scenario/game-loader.js";
import type { Work } from "../../common/work.js";
import { CaseGenerator } from "../fuzzer/case-generator.js";
import { Corpus } from "../fuzzer/corpus.js";
import { DirectedCases } from "../fuzzer/directed-cases.js";
import { type Judge, judgeOf, WitnessSearch } from "../fuzzer/witness-search.js";
import { markingJudges } from "../marking/judges.js";
import type { Mutant } from "../mutant.js";
import { isCaught } from "../survivors.js";
import { Trial } from "../trial.js";
import { dataGoalsIn } from "./data-goals.js";
import { Drafts } from "./drafts.js";
import { filesFor } from "./files.js";
import type { Witness } from "./goal.js";

interface GenerationOptions {
  readonly games: GameLoader;
  /** The folder for the files. Without one, the witnesses are searched for but no scenario is made. */
  readonly folder?: string;
  /** A mod gets a shorter search, since most of its rules were seen in the game itself. */
  readonly isMod?: boolean;
  /** If there are no scenarios yet, the variety of the game's data is tested too, even if no survivor needs it. */
  readonly isWholeSuite?: boolean;
  /** Only a game that `mark` can use is a witness, and only if the mutant prints something else in it. */
  readonly isForMarking?: boolean;
  /** It is called with the share of the work that is done. */
  readonly onShare?: (share: number) => void;
}

/** Why `mark` misses a change: it shows only from a `given` start, or it changes nothing that a program prints. */
export type Unmarkable = "given" | "unprinted";

/** The results so far. They are kept here so that they outlast an interruption. */
export class GeneratedTests {
  /** The survivors that were searched for, and those for which a witness was found. */
  readonly sought = new Set<Mutant>();
  readonly differing = new Set<Mutant>();
  /** For marking, the differing survivors for which no witness was found that `mark` can use. */
  readonly unmarkable = new Map<Mutant, Unmarkable>();
  /** For each survivor that one of `files` catches, that scenario's path. */
  readonly catchers = new Map<Mutant, string>();
  /** Each scenario, and then its golden file. */
  readonly files: Source[] = [];

  addUnmarkable(mutant: Mutant, reason: Unmarkable): void {
    this.differing.add(mutant);
    this.unmarkable.set(mutant, reason);
  }
}

/** Adds what it finds to `generated`. It writes no file itself. */
export function* generateTests(
  loaded: LoadedGame,
  survivors: readonly Mutant[],
  options: GenerationOptions,
  generated: GeneratedTests,
): Work {
  const { games, folder, isMod, isForMarking, onShare } = options;
  const { sought } = generated;
  const unsought = survivors.filter((mutant) => !sought.has(mutant));
  const total = survivors.length * (folder === undefined ? 1 : 2);
  let done = 0;
  const advance = (): void => onShare?.(++done / total);
  const corpus = new Corpus(new CaseGenerator(loaded.game));
  yield* corpus.fill(!isMod);
  const directed = new DirectedCases(corpus);
  const markingJudgeOf = isForMarking ? markingJudges(loaded.game, corpus.generator.runner) : undefined;
  const usualJudgeOf = (mutant: Mutant): Judge | undefined => judgeOf(mutant, loaded.game);
  const witnesses: Witness[] = [];
  for (const mutant of survivors) {
    const search = new WitnessSearch(mutant, (markingJudgeOf ?? usualJudgeOf)(mutant), corpus, directed);
    const recording = yield* search.find(sought.has(mutant));
    if (isForMarking && !recording) {
      // The usual search tells a change that `mark` will miss from one that makes no difference.
      const unusable = yield* new WitnessSearch(mutant, usualJudgeOf(mutant), corpus, directed).find(false);
      if (unusable) generated.addUnmarkable(mutant, unusable.plan.start.size > 0 ? "given" : "unprinted");
    }
    sought.add(mutant);
    if (recording) generated.differing.add(mutant);
    if (recording && folder !== undefined) witnesses.push({ goal: search, recording });
    else if (folder !== undefined) advance();
    advance();
    yield;
  }
  if (folder === undefined) return;
  const drafts = new Drafts(corpus);
  yield* drafts.cover(witnesses, advance);
  if (options.isWholeSuite && witnesses.length > 0) yield* drafts.cover(yield* dataGoalsIn(corpus, unsought));
  yield* drafts.tidy();
  const destination = { games, folder: games.reader.resolve(".", folder), earlier: generated.files };
  for (const draft of drafts.all) {
    const files = filesFor(draft, loaded, destination);
    if (!files) continue;
    // Nothing is claimed until the whole draft has been checked, since the work may be stopped.
    const trial = yield* Trial.of(files.parsed, files.game, isForMarking);
    const caught: Mutant[] = [];
    for (const goal of draft.goals)
      if (goal instanceof WitnessSearch && (yield* isCaught(goal.mutant, [trial]))) caught.push(goal.mutant);
    for (const mutant of caught) generated.catchers.set(mutant, files.scenario.file);
    generated.files.push(files.scenario, files.golden);
  }
}
