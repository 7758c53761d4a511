/** Directed fuzzing makes cases that are aimed at one formula. All the mutants of that formula share them. */

import { readsOf } from "../../../engine/model/facts.js";
import { LruCache } from "../../../engine/problems/lru-cache.js";
import type { FuzzCase } from "./case-generator.js";
import type { Corpus } from "./corpus.js";
import { siteOf } from "./coverage-probe.js";
import { START_KINDS } from "./plan.js";
import { RandomSource } from "./random-source.js";

/** The number of steps to spend on each kind of start. */
const BUDGETS = [8000, 20_000, 5000];

/** Its JSON seeds the fuzzer, so renaming a property changes which scenarios are found. */
export interface Focus {
  /** The indexes of the sites that are in the formula or lead to it. If there are none, every site is of interest. */
  readonly sites: readonly number[];
  /** The bots that must play, if only they use the formula. */
  readonly bots?: readonly string[];
  /** The share of the budgets to spend. */
  readonly share: number;
}

/** Varies the cases that reach the sites, at the step that does so, and mostly in the data that those sites read. */
function* casesAt(focus: Focus, corpus: Corpus): Generator<FuzzCase[]> {
  const { generator, index } = corpus;
  const { sites } = generator.probe.program;
  const random = new RandomSource().seed(JSON.stringify(focus));
  const formulas = focus.sites.flatMap((site) => sites[site].expression ?? []);
  const boundaries = new Set(generator.probe.boundaries.filter(({ left }) => formulas.includes(left)));
  const reads = readsOf(formulas);
  const near = index.branches.filter((feature) => focus.sites.includes(siteOf(feature)));
  for (const startKind of START_KINDS) {
    // Other searches use the generator between yields, so only what is spent here is counted.
    for (let left = BUDGETS[startKind] * focus.share; left > 0; ) {
      const begun = generator.work;
      const parent = index.pick(near.length > 0 && random.hits(0.75) ? near : index.features, startKind, random);
      const guidance = { boundaries, reads, bot: focus.bots && random.pick(focus.bots) };
      const fuzzCases =
        parent && random.hits(0.9)
          ? corpus.variationsOf(parent, startKind, random, guidance)
          : corpus.freshCases(startKind, random, guidance);
      left -= generator.work - begun + 1;
      yield fuzzCases;
    }
  }
}

interface Series {
  readonly made: Array<FuzzCase[]>;
  readonly rest: Iterator<FuzzCase[]>;
}

/** Mutants come in the order of their places, so only the latest focuses are worth keeping. */
const MOST_KEPT = 8;

export class DirectedCases {
  private readonly kept = new LruCache<Series>(MOST_KEPT);

  constructor(private readonly corpus: Corpus) {}

  /** Yields the same cases each time that it is asked for a focus, a few at once. */
  *at(focus: Focus): Generator<FuzzCase[]> {
    const key = JSON.stringify(focus);
    const series = this.kept.get(key) ?? { made: [], rest: casesAt(focus, this.corpus) };
    this.kept.set(key, series);
    yield* series.made;
    for (let next = series.rest.next(); !next.done; next = series.rest.next()) {
      series.made.push(next.value);
      yield next.value;
    }
  }
}
