/**
 * Indexes cases by their features, and picks the next one to vary. It favours rare features, since unseen rules mostly
 * lie beyond those.
 */

import type { FuzzCase } from "./case-generator.js";
import { isBranch } from "./coverage-probe.js";
import { type StartKind, startKindOf } from "./plan.js";
import type { RandomSource } from "./random-source.js";

/** A case to vary, and the step at which it has the feature that it was picked for. */
export interface Parent {
  readonly fuzzCase: FuzzCase;
  readonly step: number;
}

/** This many cases are kept for each feature and kind of start. */
const MOST_KEPT = 8;
/** Picking is by tournament: up to this many features are drawn, and the rarest wins. */
const TOURNAMENT_SIZE = 6;

export class CorpusIndex {
  readonly features: number[] = [];
  readonly branches: number[] = [];
  private readonly byFeature = new Map<number, { count: number; readonly byStartKind: FuzzCase[][] }>();

  /** Tells whether the case takes a branch that no earlier one took. */
  add(fuzzCase: FuzzCase): boolean {
    const { features, branches, byFeature } = this;
    const [before, startKind] = [branches.length, startKindOf(fuzzCase.plan)];
    for (const feature of fuzzCase.features.keys()) {
      let known = byFeature.get(feature);
      if (!known) {
        known = { count: 0, byStartKind: [[], [], []] };
        byFeature.set(feature, known);
        features.push(feature);
        if (isBranch(feature)) branches.push(feature);
      }
      const fuzzCases = known.byStartKind[startKind];
      fuzzCases[fuzzCases.length < MOST_KEPT ? fuzzCases.length : known.count % MOST_KEPT] = fuzzCase;
      known.count++;
    }
    return branches.length > before;
  }

  /** Picks a case that has one of these features, and whose start is of this kind or a plainer one. */
  pick(among: readonly number[], startKind: StartKind, random: RandomSource): Parent | undefined {
    let best: { feature: number; count: number; fuzzCases: FuzzCase[] } | undefined;
    for (let left = random.between(1, TOURNAMENT_SIZE); left > 0; left--) {
      const feature = random.pick(among);
      const known = this.byFeature.get(feature);
      if (!known || (best && best.count <= known.count)) continue;
      const fuzzCases = known.byStartKind.slice(0, startKind + 1).flat();
      if (fuzzCases.length > 0) best = { feature, count: known.count, fuzzCases };
    }
    if (!best) return undefined;
    const { feature, fuzzCases } = best;
    const [one, other] = [random.pick(fuzzCases), random.pick(fuzzCases)].map((fuzzCase) => ({
      fuzzCase,
      step: Math.min(fuzzCase.features.get(feature) ?? 0, fuzzCase.plan.steps.length),
    }));
    return other.step < one.step ? other : one;
  }
}
