/**
 * The goals of a whole suite besides its survivors. They cover the game's data, so that the suite also catches a rule
 * that is wrong only for one sort of row, or for large numbers.
 */
import { memoize } from "../../../engine/problems/memoize.js";
import type { Site } from "../../../engine/runtime/probe.js";
import type { Work } from "../../common/work.js";
import type { Corpus } from "../fuzzer/corpus.js";
import { cutTo, type Recording } from "../fuzzer/plan.js";
import type { Mutant } from "../mutant.js";
import { type DataPoint, DataProbe } from "./data-probe.js";
import type { Witness } from "./goal.js";

/** What needs a longer game than this gets no goal. */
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

/** For a number that changes, only the greatest value counts, since the least is mostly its start or a boundary. */
function isAtAnEnd({ scale }: DataPoint, all: readonly DataPoint[]): boolean {
  if (!scale) return true;
  const values = all.flatMap((other) => (other.scale?.name === scale.name ? [other.scale.value] : []));
  return (
    values.every((value) => value <= scale.value) || (scale.isConstant && values.every((value) => value >= scale.value))
  );
}

/** Only the rules that hold one of these survivors get goals. */
export function* dataGoalsIn({ generator, favoured, others }: Corpus, survivors: readonly Mutant[]): Work<Witness[]> {
  const dataProbe = new DataProbe(generator.game);
  const pointsOf = memoize(({ plan }: Recording) => dataProbe.pointsIn(plan), new WeakMap());
  const soonest = new Map<string, DataPoint & { readonly recording: Recording }>();
  const usual = [...favoured, ...others].filter(({ plan }) => plan.start.size === 0);
  for (const fuzzCase of usual.slice(0, MOST_GAMES)) {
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
