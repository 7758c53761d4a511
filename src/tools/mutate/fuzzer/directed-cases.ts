/** Games that are aimed at one part of the rules. They are made as they are needed, and shared by its mutants. */
import { readsOf } from "../../../engine/model/facts.js";
import type { FuzzCase } from "./case-generator.js";
import type { Corpus } from "./corpus.js";
import { CorpusIndex } from "./corpus-index.js";
import { siteOf } from "./coverage-probe.js";
import { RandomSource } from "./random-source.js";

/** In steps, for each oddness of start. */
const BUDGETS = [8000, 20_000, 5000];

const EDGE_TRIES = 6;

export interface Focus {
  /** The indexes of the sites in and before the formula. With none, all are of interest. */
  readonly sites: readonly number[];
  /** The bots that are to play, as nothing else runs it. */
  readonly bots?: readonly string[];
  /** Of the usual work. */
  readonly share: number;
}

/** Varies the games that reach the sites, at the step that does, and most of all in what they read. */
function* walksAt(focus: Focus, pool: Corpus): Generator<FuzzCase[]> {
  const { walker } = pool;
  const { sites } = walker.watcher.program;
  const dice = new RandomSource().seed(JSON.stringify(focus));
  const formulas = focus.sites.flatMap((site) => sites[site].expression ?? []);
  const boundaries = new Set(walker.watcher.boundaries.filter(({ left }) => formulas.includes(left)));
  const reads = readsOf(formulas);
  const isNear = (feature: number): boolean => focus.sites.includes(siteOf(feature));
  const near = pool.leads.cases.filter(isNear);
  // A boundary may matter only in one case of the formula around it, so it is tried in each, a few times.
  const edges = boundaries.size > 0 ? Array.from({ length: EDGE_TRIES }, () => near).flat() : [];
  const own = new CorpusIndex();
  for (const [oddness, budget] of BUDGETS.entries()) {
    // Others use the walker in between, so only what is spent here is counted.
    for (let left = budget * focus.share; left > 0; ) {
      const begun = walker.work;
      const leads = own.features.length > 0 && dice.hits(0.4) ? own : pool.leads;
      const close = leads === own ? own.features.filter(isNear) : near;
      const lead = leads.pick(close.length > 0 && dice.hits(0.75) ? close : leads.features, oddness, dice);
      const aim = { boundaries, reads, bot: focus.bots && dice.pick(focus.bots) };
      const feature = oddness > 0 ? edges.pop() : undefined;
      const edge =
        feature === undefined
          ? undefined
          : (own.pick([feature], oddness, dice) ?? pool.leads.pick([feature], oddness, dice));
      const walks = edge
        ? pool.edged(edge, dice, aim)
        : lead && dice.hits(0.9)
          ? pool.varied(lead, oddness, dice, aim)
          : pool.fresh(oddness, dice, aim);
      const known = own.cases.length;
      for (const walk of walks) own.add(walk);
      const found = own.cases.slice(known).filter((one) => isNear(one) && !near.includes(one));
      if (boundaries.size > 0) edges.push(...found, ...found, ...found);
      left -= walker.work - begun + 1;
      yield walks;
    }
  }
}

interface Series {
  readonly made: Array<FuzzCase[]>;
  readonly rest: Iterator<FuzzCase[]>;
}

/** Mutants come in the order of their places, so only the latest focuses are worth keeping. */
const MOST_KEPT = 8;

export class AimedWalks {
  private readonly kept = new Map<string, Series>();

  constructor(private readonly pool: Corpus) {}

  /** The same games each time, a few at once. */
  *at(focus: Focus): Generator<FuzzCase[]> {
    const key = JSON.stringify(focus);
    const series = this.kept.get(key) ?? { made: [], rest: walksAt(focus, this.pool) };
    this.kept.delete(key);
    this.kept.set(key, series);
    const [oldest] = this.kept.keys();
    if (this.kept.size > MOST_KEPT) this.kept.delete(oldest);
    yield* series.made;
    for (let next = series.rest.next(); !next.done; next = series.rest.next()) {
      series.made.push(next.value);
      yield next.value;
    }
  }
}
