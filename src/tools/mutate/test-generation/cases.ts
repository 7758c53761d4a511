/** What a whole suite shows besides the survivors, so that it also notices mistakes of sorts that were not tried. */
import type { Site } from "../../../engine/runtime/probe.js";
import type { Corpus } from "../fuzzer/corpus.js";
import { isCase, siteOf } from "../fuzzer/coverage-probe.js";
import { cutTo, oddnessOf, type Recording } from "../fuzzer/plan.js";
import type { Mutant } from "../mutant.js";
import type { Witness } from "./goal.js";
import { type Observation, Variety } from "./variety.js";

/** A case that needs a longer game than this is left to the survivors. */
const MOST_STEPS = 16;
/** A number that keeps growing is followed for fewer, as the steps that raise it are much alike. */
const MOST_GROWTH = 8;
/** A game with much data gets a part of its variety, so that its suite stays small. */
const MOST_OBSERVATIONS = 120;
const MOST_GAMES = 600;

function mutantAt({ is, label, at, expression }: Site, survivors: readonly Mutant[]): Mutant | undefined {
  if (is === "call") return survivors.find(({ part }) => part.endsWith(` ${label}`));
  const { source, start, end } = expression?.at.written ?? at;
  return survivors.find(({ at: own }) => own.source.file === source.file && start <= own.start && own.start < end);
}

/** Works something out once for each game. */
function remembered<T>(work: (recording: Recording) => T): (recording: Recording) => T {
  const known = new WeakMap<Recording, T>();
  return (recording) => {
    if (!known.has(recording)) known.set(recording, work(recording));
    return known.get(recording) as T;
  };
}

/** Each test true and false, each list empty and not, and each number on and beside its boundary. */
function testsIn({ walker, simplest }: Corpus, survivors: readonly Mutant[]): Witness[] {
  const sightsOf = remembered(({ plan }) => walker.watch(plan));
  const owners = walker.watcher.program.sites.map((site) => mutantAt(site, survivors));
  return [...simplest]
    .sort(([a], [b]) => a - b)
    .flatMap(([feature, { walk }]): Witness[] => {
      const [owner, steps = 0] = [owners[siteOf(feature)], walk.features.get(feature)];
      if (!owner || !isCase(feature) || steps > MOST_STEPS || oddnessOf(walk.plan) > 0) return [];
      const showsAfter = (recording: Recording): number | undefined => sightsOf(recording)?.features.get(feature);
      return [{ goal: { part: owner.part, showsAfter }, recording: cutTo(walk, steps) }];
    });
}

/** Of a number that changes only the greatest counts, as the least is mostly its start or a boundary. */
function isAtAnEnd({ scale }: Observation, all: readonly Observation[]): boolean {
  if (!scale) return true;
  const values = all.flatMap((other) => (other.scale?.name === scale.name ? [other.scale.value] : []));
  return (
    values.every((value) => value <= scale.value) || (scale.isConstant && values.every((value) => value >= scale.value))
  );
}

function* varietyIn({ walker, notable, others }: Corpus, survivors: readonly Mutant[]): Generator<void, Witness[]> {
  const variety = new Variety(walker.game);
  const observationsOf = remembered(({ plan }) => variety.observationsIn(plan));
  const soonest = new Map<string, Observation & { readonly recording: Recording }>();
  for (const walk of [...notable, ...others].filter(({ plan }) => oddnessOf(plan) === 0).slice(0, MOST_GAMES)) {
    for (const [key, seen] of variety.observationsIn(cutTo(walk, MOST_STEPS).plan))
      if (seen.step < (soonest.get(key)?.step ?? (seen.scale?.isConstant === false ? MOST_GROWTH : Infinity)))
        soonest.set(key, { ...seen, recording: cutTo(walk, seen.step) });
    yield;
  }
  const all = [...soonest.values()];
  const witnesses = [...soonest].flatMap(([key, seen]): Witness[] => {
    const owner = isAtAnEnd(seen, all) ? mutantAt(seen.site, survivors) : undefined;
    const showsAfter = (recording: Recording): number | undefined => observationsOf(recording).get(key)?.step;
    return owner ? [{ goal: { part: owner.part, showsAfter }, recording: seen.recording }] : [];
  });
  return witnesses.slice(0, MOST_OBSERVATIONS);
}

/** Only the rules that hold one of these survivors are looked at. */
export function* casesIn(pool: Corpus, survivors: readonly Mutant[]): Generator<void, Witness[]> {
  return [...testsIn(pool, survivors), ...(yield* varietyIn(pool, survivors))];
}
