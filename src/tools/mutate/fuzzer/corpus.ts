/**
 * The heart of a coverage-guided fuzzer, in the manner of AFL. Its job is to find a witness for each mutant that the
 * scenarios miss: a short game in which the mutant and the original reply differently.
 *
 * An input is a `Plan`, which has a start state, a seed and some commands. `CaseGenerator` plays one on the original
 * game while `CoverageProbe` records its features: the branches that it took, and its branch distance at each
 * comparison of numbers. The result is a `FuzzCase`, and the corpus holds these. To grow the corpus, the fuzzer picks a
 * parent that has a rare feature, cuts it off near the step that had the feature, and plays on at random. It stops when
 * new branches stop turning up. This is done for each `StartKind` in turn, so that rules which plain play seldom
 * reaches are reached from an edited start.
 *
 * `WitnessSearch` then does differential testing: it plays the corpus on one mutant, and compares the replies. If none
 * differs, `DirectedCases` does directed fuzzing near the mutated formula. The folder `test-generation` shrinks the
 * witnesses and merges them into scenarios.
 *
 * All choices are seeded, and all budgets count steps of play and not time, so every run gives the same result.
 */
import type { Stored } from "../../../engine/model/facts.js";
import type { Work } from "../../common/work.js";
import type { CaseGenerator, FuzzCase } from "./case-generator.js";
import { CorpusIndex, type Parent } from "./corpus-index.js";
import type { Boundary, Distance } from "./coverage-probe.js";
import {
  NO_ROLLS,
  type Plan,
  type Recording,
  START_KINDS,
  StartKind,
  startKindOf,
  USUAL_SEED,
  USUAL_START,
} from "./plan.js";
import { RandomSource } from "./random-source.js";

/** For each kind of start: the most steps to spend, and how many may pass with no new branch. */
const BUDGETS = [
  { most: 50_000, patience: 2500 },
  { most: 8000, patience: 1000 },
  { most: 5000, patience: 600 },
];
/** The fuzzer is this many times as patient with the game itself as with a mod, most of whose rules it has seen. */
const THOROUGH = 10;
/** The number of random steps to play is drawn from this list, or after an edit to a parent's start, from the next. */
const LENGTHS = [3, 6, 6, 12, 12, 25, 50, 150];
const LAST_STEPS = [0, 0, 0, 1, 2, 6];

function isEquality({ node }: Boundary): boolean {
  return node.is === "compare" && (node.operator === "==" || node.operator === "!=");
}

/** What directed fuzzing prefers: the boundaries to aim at, the data to edit, and the bot that is to play. */
interface Guidance {
  readonly boundaries?: ReadonlySet<Boundary>;
  readonly reads?: ReadonlySet<Stored>;
  readonly bot?: string;
}

export class Corpus {
  /** Each of these was the first to take some branch. */
  readonly favoured: FuzzCase[] = [];
  readonly others: FuzzCase[] = [];
  readonly index = new CorpusIndex();
  /** The signs that each boundary's distance has had in play from the usual start. */
  private readonly signs = new Map<Boundary, Set<number>>();
  /** What has happened from the usual start, and so is no reason to reject another start. */
  private readonly usually = { endsAtOnce: false, hasWarnings: false };

  constructor(readonly generator: CaseGenerator) {}

  /** Fuzzes until the budgets run out. The later the last new branch turned up, the longer it waits for another. */
  *fill(isThorough: boolean): Work {
    const { generator, index } = this;
    const random = new RandomSource().seed("pool");
    for (const startKind of START_KINDS) {
      const { most, patience } = BUDGETS[startKind];
      const wait = patience * (isThorough ? THOROUGH : 1);
      const parentChance = startKind === StartKind.usual ? 0.5 : 0.85;
      const begun = generator.work;
      let lastNew = 0;
      while (generator.work - begun < Math.min(most, 1.5 * lastNew + wait)) {
        const parent = random.hits(parentChance) ? index.pick(index.features, startKind, random) : undefined;
        const made = parent ? this.variationsOf(parent, startKind, random) : this.freshCases(startKind, random);
        for (const fuzzCase of made) if (this.add(fuzzCase)) lastNew = generator.work - begun;
        yield;
      }
    }
  }

  /** Makes cases that follow a parent up to about its step, or that start from an edited copy of the state there. */
  variationsOf(
    { fuzzCase: { plan }, step }: Parent,
    startKind: StartKind,
    random: RandomSource,
    guidance: Guidance = {},
  ): FuzzCase[] {
    const upTo = (steps: number): Plan => ({ ...plan, steps: plan.steps.slice(0, Math.max(0, steps)) });
    if (startKind === StartKind.usual) {
      const base = upTo(step - random.pick([0, 0, 1, 1, 2, 4, 8]));
      const seed = random.hits(step < 4 ? 0.5 : 0.1) ? this.seed(random) : plan.seed;
      return this.plausibleCases({ ...base, seed }, random.pick(LENGTHS) >> 1, random, guidance.bot);
    }
    const { starts } = this.generator;
    const skipped = random.hits(0.7) ? Math.max(0, step - random.pick([1, 1, 1, 2, 3])) : 0;
    const late = this.generator.resumed(upTo(step), skipped);
    if (!late) return [];
    // A case that is aimed starts with a number set on a boundary, or on either side of it.
    const isAimed = random.hits(guidance.boundaries?.size ? 0.5 : 0.3);
    const base = isAimed && random.hits(0.5) ? this.withDetour(late, random) : late;
    const distance = isAimed ? this.distanceIn(base, guidance, random) : undefined;
    const withConstants = startKind === StartKind.variant;
    let { start } = base;
    for (let mustEdit = !distance; mustEdit || random.hits(0.2); mustEdit = false)
      start = starts.withRandomEdit(start, random, withConstants, guidance.reads);
    const edited = distance ? starts.nearBoundary(start, distance, random, withConstants) : [start];
    return edited.flatMap((other) =>
      this.plausibleCases({ ...base, start: other }, random.pick(LAST_STEPS), random, guidance.bot),
    );
  }

  freshCases(startKind: StartKind, random: RandomSource, { reads, bot }: Guidance = {}): FuzzCase[] {
    let start = USUAL_START;
    if (startKind !== StartKind.usual)
      do start = this.generator.starts.withRandomEdit(start, random, startKind === StartKind.variant, reads);
      while (random.hits(0.5));
    const plan = { start, seed: this.seed(random), rolls: NO_ROLLS, steps: [] };
    return this.plausibleCases(plan, random.pick(LENGTHS), random, bot);
  }

  /** Plays a plan. The result is undefined if it cannot be played to its end, or if its start is not plausible. */
  record(plan: Plan): Recording | undefined {
    if (plan.start.size === 0) return this.generator.runner.record(plan);
    const fuzzCase = this.generator.replay(plan);
    return fuzzCase && this.isPlausible(fuzzCase) ? fuzzCase : undefined;
  }

  /** Puts a few random steps first, since a rare branch may so far have been reached in only one way. */
  private withDetour(plan: Plan, random: RandomSource): Plan {
    const length = random.between(1, 3);
    const detour = this.generator.generate({ ...plan, steps: [] }, length, random)?.plan ?? { ...plan, steps: [] };
    return { ...detour, steps: [...detour.steps.slice(0, length), ...plan.steps] };
  }

  /** Picks one of the boundaries that a plan comes to, and returns its distance as the plan ends. */
  private distanceIn(plan: Plan, { boundaries }: Guidance, random: RandomSource): Distance | undefined {
    const latest = this.generator.replay(plan) ? this.generator.probe.latestDistances() : [];
    const near = latest.filter(({ boundary }) => boundaries?.has(boundary));
    return random.pick(near.length > 0 && random.hits(0.8) ? near : latest);
  }

  private seed(random: RandomSource): string {
    return this.generator.hasChance ? String(random.below(1000)) : USUAL_SEED;
  }

  private plausibleCases(plan: Plan, more: number, random: RandomSource, bot?: string): FuzzCase[] {
    const fuzzCase = this.generator.generate(plan, more, random, bot);
    return fuzzCase && (plan.start.size === 0 || this.isPlausible(fuzzCase)) ? [fuzzCase] : [];
  }

  /**
   * An edited start must be one that play might reach. The game must not be over already, and must not be past a test
   * such as `round == 10` that play only ever approaches from below.
   */
  private isPlausible({ endsAtOnce, hasWarnings, distances }: FuzzCase): boolean {
    if ((endsAtOnce && !this.usually.endsAtOnce) || (hasWarnings && !this.usually.hasWarnings)) return false;
    const seen = new Set<Boundary>();
    return !distances.some(({ boundary, size }) => {
      const isFirst = !seen.has(boundary);
      seen.add(boundary);
      return isFirst && size !== 0 && isEquality(boundary) && this.signs.get(boundary)?.has(Math.sign(size)) === false;
    });
  }

  /** Tells whether the case took a new branch. */
  private add(fuzzCase: FuzzCase): boolean {
    const { usually } = this;
    if (startKindOf(fuzzCase.plan) === StartKind.usual) {
      usually.endsAtOnce ||= fuzzCase.endsAtOnce;
      usually.hasWarnings ||= fuzzCase.hasWarnings;
      for (const { boundary, size } of fuzzCase.distances)
        this.signs.set(boundary, (this.signs.get(boundary) ?? new Set<number>()).add(Math.sign(size)));
    }
    const isNew = this.index.add(fuzzCase);
    (isNew ? this.favoured : this.others).push(fuzzCase);
    return isNew;
  }
}
