/** Games to vary, by what they reach. Rare features are favoured, as what is still unseen lies beyond those. */

import type { FuzzCase } from "./case-generator.js";
import { isCase } from "./coverage-probe.js";
import { oddnessOf } from "./plan.js";
import type { RandomSource } from "./random-source.js";

/** A game, and the step at which it has something of interest. */
export interface Lead {
  readonly walk: FuzzCase;
  readonly step: number;
}

/** For each feature and oddness of start. */
const MOST_KEPT = 8;
/** The rarest of up to so many features is picked. */
const MOST_RIVALS = 6;

export class CorpusIndex {
  readonly features: number[] = [];
  readonly cases: number[] = [];
  private readonly holders = new Map<number, { count: number; readonly byOddness: FuzzCase[][] }>();

  /** Tells whether the game has a case that none had. */
  add(walk: FuzzCase): boolean {
    const { features, cases, holders } = this;
    const [before, oddness] = [cases.length, oddnessOf(walk.plan)];
    for (const feature of walk.features.keys()) {
      let known = holders.get(feature);
      if (!known) {
        known = { count: 0, byOddness: [[], [], []] };
        holders.set(feature, known);
        features.push(feature);
        if (isCase(feature)) cases.push(feature);
      }
      const walks = known.byOddness[oddness];
      walks[walks.length < MOST_KEPT ? walks.length : known.count % MOST_KEPT] = walk;
      known.count++;
    }
    return cases.length > before;
  }

  /** A game with one of these features, whose start is no odder than this. */
  pick(among: readonly number[], oddness: number, dice: RandomSource): Lead | undefined {
    let best: { feature: number; count: number; walks: FuzzCase[] } | undefined;
    for (let left = dice.between(1, MOST_RIVALS); left > 0; left--) {
      const feature = dice.pick(among);
      const known = this.holders.get(feature);
      if (!known || (best && best.count <= known.count)) continue;
      const walks = known.byOddness.slice(0, oddness + 1).flat();
      if (walks.length > 0) best = { feature, count: known.count, walks };
    }
    if (!best) return undefined;
    const { feature, walks } = best;
    const [one, other] = [dice.pick(walks), dice.pick(walks)].map((walk) => ({
      walk,
      step: Math.min(walk.features.get(feature) ?? 0, walk.plan.steps.length),
    }));
    return other.step < one.step ? other : one;
  }
}
