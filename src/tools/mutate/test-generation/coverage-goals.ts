/**
 * The goals of a whole suite besides its survivors. They cover the rules' branches and the game's data, so that the
 * suite also catches sorts of mistake that no mutant makes.
 */
import type { Site } from "../../../engine/runtime/probe.js";
import type { Work } from "../../common/work.js";
import type { Corpus } from "../fuzzer/corpus.js";
import { isBranch, siteOf } from "../fuzzer/coverage-probe.js";
import { cutTo, type Recording, StartKind, startKindOf } from "../fuzzer/plan.js";
import type { Mutant } from "../mutant.js";
import { type DataPoint, DataProbe } from "./data-probe.js";
import type { Witness } from "./goal.js";

/** A branch that needs a longer game than this gets no goal of its own. */
const MOST_STEPS = 16;
/** A number that keeps growing is followed for fewer steps, since the steps that raise it are much alike. */
const MOST_GROWTH = 8;
/** A game with much data gets only this many data goals, so that its suite stays small. */
const MOST_DATA_GOALS = 120;
const MOST_GAMES = 600;

function mutantAt({ is, label, at, expression }: Site, survivors: readonly Mutant[]): Mutant | undefined {
  if (is === "call") return survivors.find(({ part }) => part.endsWith(` ${label}`));
  const { source, start, end } = expression?.at.written ?? at;
  return survivors.find(({ at: own }) => own.source.file === source.file && start <= own.start && own.start < end);
}

/** Memoizes a function of a recording. */
function memoized<T>(work: (recording: Recording) => T): (recording: Recording) => T {
  const known = new WeakMap<Recording, T>();
  return (recording) => {
    if (!known.has(recording)) known.set(recording, work(recording));
    return known.get(recording) as T;
  };
}

/**
 * Makes goals for each test being true and false, each list being empty and not, and each number being on and beside
 * its boundary.
 */
function branchGoalsIn({ generator, simplest }: Corpus, survivors: readonly Mutant[]): Witness[] {
  const coverageOf = memoized(({ plan }) => generator.coverageOf(plan));
  const owners = generator.probe.program.sites.map((site) => mutantAt(site, survivors));
  return [...simplest]
    .sort(([a], [b]) => a - b)
    .flatMap(([feature, { fuzzCase }]): Witness[] => {
      const [owner, steps = 0] = [owners[siteOf(feature)], fuzzCase.features.get(feature)];
      if (!owner || !isBranch(feature) || steps > MOST_STEPS || startKindOf(fuzzCase.plan) !== StartKind.usual)
        return [];
      const showsAfter = (recording: Recording): number | undefined => coverageOf(recording)?.features.get(feature);
      return [{ goal: { part: owner.part, showsAfter }, recording: cutTo(fuzzCase, steps) }];
    });
}

/** For a number that changes, only the greatest value counts, since the least is mostly its start or a boundary. */
function isAtAnEnd({ scale }: DataPoint, all: readonly DataPoint[]): boolean {
  if (!scale) return true;
  const values = all.flatMap((other) => (other.scale?.name === scale.name ? [other.scale.value] : []));
  return (
    values.every((value) => value <= scale.value) || (scale.isConstant && values.every((value) => value >= scale.value))
  );
}

function* dataGoalsIn({ generator, favoured, others }: Corpus, survivors: readonly Mutant[]): Work<Witness[]> {
  const dataProbe = new DataProbe(generator.game);
  const pointsOf = memoized(({ plan }) => dataProbe.pointsIn(plan));
  const soonest = new Map<string, DataPoint & { readonly recording: Recording }>();
  for (const fuzzCase of [...favoured, ...others]
    .filter(({ plan }) => startKindOf(plan) === StartKind.usual)
    .slice(0, MOST_GAMES)) {
    for (const [key, seen] of dataProbe.pointsIn(cutTo(fuzzCase, MOST_STEPS).plan))
      if (seen.step < (soonest.get(key)?.step ?? (seen.scale?.isConstant === false ? MOST_GROWTH : Infinity)))
        soonest.set(key, { ...seen, recording: cutTo(fuzzCase, seen.step) });
    yield;
  }
  const all = [...soonest.values()];
  const witnesses = [...soonest].flatMap(([key, seen]): Witness[] => {
    const owner = isAtAnEnd(seen, all) ? mutantAt(seen.site, survivors) : undefined;
    const showsAfter = (recording: Recording): number | undefined => pointsOf(recording).get(key)?.step;
    return owner ? [{ goal: { part: owner.part, showsAfter }, recording: seen.recording }] : [];
  });
  return witnesses.slice(0, MOST_DATA_GOALS);
}

/** Only the rules that hold one of these survivors get goals. */
export function* coverageGoalsIn(corpus: Corpus, survivors: readonly Mutant[]): Work<Witness[]> {
  return [...branchGoalsIn(corpus, survivors), ...(yield* dataGoalsIn(corpus, survivors))];
}
