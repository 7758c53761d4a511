/** What a whole suite shows besides the survivors, so that it also notices mistakes of sorts that were not tried. */
import type { Site } from "../../../runtime/probe.js";
import type { Mutant } from "../mutant.js";
import { cutTo, oddnessOf, type Recording } from "../witness/plan.js";
import type { Pool } from "../witness/pool.js";
import { isCase, type Sights, siteOf } from "../witness/watcher.js";
import type { Witness } from "./goal.js";

/** A case that needs a longer game than this is left to the survivors. */
const MOST_STEPS = 16;

function mutantAt({ at, expression }: Site, survivors: readonly Mutant[]): Mutant | undefined {
  const { source, start, end } = expression?.at.written ?? at;
  return survivors.find(({ at: own }) => own.source.file === source.file && start <= own.start && own.start < end);
}

/** Each test true and false, each list empty and not, and each number on and beside its boundary. */
export function casesIn({ walker, simplest }: Pool, survivors: readonly Mutant[]): Witness[] {
  const seen = new WeakMap<Recording, Sights | undefined>();
  const sightsOf = (recording: Recording): Sights | undefined => {
    if (!seen.has(recording)) seen.set(recording, walker.watch(recording.plan));
    return seen.get(recording);
  };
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
