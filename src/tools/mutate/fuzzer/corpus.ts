/** The varied games that are tried on every survivor. Those that reached something new are varied further. */
import type { Stored } from "../../../engine/model/facts.js";
import type { CaseGenerator, FuzzCase } from "./case-generator.js";
import { CorpusIndex, type Lead } from "./corpus-index.js";
import type { Boundary, Gap } from "./coverage-probe.js";
import { burdenOf, NO_ROLLS, oddnessOf, type Plan, type Recording, USUAL_SEED, USUAL_START } from "./plan.js";
import { endIn } from "./plan-runner.js";
import { RandomSource } from "./random-source.js";

/** In steps, for each oddness of start: the most work, and how long it goes on with nothing new. */
const BUDGETS = [
  { most: 50_000, patience: 2500 },
  { most: 8000, patience: 1000 },
  { most: 5000, patience: 600 },
];
/** How many times as long it waits in the game itself as in a variant, most of whose rules have been seen. */
const THOROUGH = 10;
const LENGTHS = [3, 6, 6, 12, 12, 25, 50, 150];
const LAST_STEPS = [0, 0, 0, 1, 2, 6];

function isEquality({ node }: Boundary): boolean {
  return node.is === "compare" && (node.operator === "==" || node.operator === "!=");
}

/** The boundaries and the data that matter most, and the bot that is to play on. */
interface Aim {
  readonly boundaries?: ReadonlySet<Boundary>;
  readonly reads?: ReadonlySet<Stored>;
  readonly bot?: string;
}

export class Corpus {
  /** Each reached something that none before it had, or did so more simply. */
  readonly notable: FuzzCase[] = [];
  readonly others: FuzzCase[] = [];
  readonly leads = new CorpusIndex();
  /** For each feature, the simplest game that has it. */
  readonly simplest = new Map<number, { readonly walk: FuzzCase; readonly burden: number }>();
  /** The signs of each boundary's gaps in play from the usual start. */
  private readonly sides = new Map<Boundary, Set<number>>();
  private readonly usually = { endsAtOnce: false, hasWarnings: false };

  constructor(readonly walker: CaseGenerator) {}

  /** The longer new things took to turn up, the longer it waits for more. */
  *fill(isThorough: boolean): Generator<void> {
    const { walker, leads } = this;
    const dice = new RandomSource().seed("pool");
    for (const [oddness, { most, patience }] of BUDGETS.entries()) {
      const begun = walker.work;
      for (
        let lastNew = 0;
        walker.work - begun < Math.min(most, 1.5 * lastNew + patience * (isThorough ? THOROUGH : 1));
        yield
      ) {
        const lead = dice.hits(oddness === 0 ? 0.5 : 0.85) ? leads.pick(leads.features, oddness, dice) : undefined;
        for (const walk of lead ? this.varied(lead, oddness, dice) : this.fresh(oddness, dice))
          if (this.add(walk)) lastNew = walker.work - begun;
      }
    }
  }

  /** Games that are like a lead up to about its step, or that start like that moment of it. */
  varied({ walk: { plan }, step }: Lead, oddness: number, dice: RandomSource, aim: Aim = {}): FuzzCase[] {
    const upTo = (steps: number): Plan => ({ ...plan, steps: plan.steps.slice(0, Math.max(0, steps)) });
    if (oddness === 0) {
      const hasNumber = /\s-?\d/.test(plan.steps[step - 1]?.command ?? "");
      const gap = hasNumber && dice.hits(0.15) ? this.gapIn(upTo(step), aim, dice) : undefined;
      const retyped = gap && withShiftedArgument(upTo(step), gap.size + dice.between(-1, 1), dice);
      const base = retyped ?? upTo(step - dice.pick([0, 0, 1, 1, 2, 4, 8]));
      const seed = dice.hits(step < 4 ? 0.5 : 0.1) ? this.seed(dice) : plan.seed;
      return this.sound({ ...base, seed }, dice.pick(LENGTHS) >> 1, dice, aim.bot);
    }
    const { starts } = this.walker;
    const skipped = dice.hits(0.7) ? Math.max(0, step - dice.pick([1, 1, 1, 2, 3])) : 0;
    const base = this.walker.resumed(upTo(step), skipped);
    if (!base) return [];
    const gap = dice.hits(0.3) ? this.gapIn(base, aim, dice) : undefined;
    let { start } = base;
    for (let isDue = !gap; isDue || dice.hits(0.2); isDue = false)
      start = starts.nudged(start, dice, oddness > 1, aim.reads);
    return (gap ? starts.shifted(start, gap, dice, oddness > 1) : [start]).flatMap((other) =>
      this.sound({ ...base, start: other }, dice.pick(LAST_STEPS), dice, aim.bot),
    );
  }

  /** Games that start just before a lead's step, on and beside a boundary. */
  edged({ walk: { plan }, step }: Lead, dice: RandomSource, aim: Aim): FuzzCase[] {
    const late = this.walker.resumed({ ...plan, steps: plan.steps.slice(0, step) }, Math.max(0, step - 1));
    const base = late && dice.hits(0.65) ? this.withDetour(late, dice) : late;
    const gap = base && this.gapIn(base, aim, dice);
    const starts = gap ? this.walker.starts.shifted(base.start, gap, dice, false) : [];
    return starts.flatMap((start) => this.sound({ ...plan, ...base, start }, 0, dice));
  }

  fresh(oddness: number, dice: RandomSource, { reads, bot }: Aim = {}): FuzzCase[] {
    let start = USUAL_START;
    if (oddness > 0)
      do start = this.walker.starts.nudged(start, dice, oddness > 1, reads);
      while (dice.hits(0.5));
    return this.sound({ start, seed: this.seed(dice), rolls: NO_ROLLS, steps: [] }, dice.pick(LENGTHS), dice, bot);
  }

  /** Gives nothing if the plan cannot be played to its end, or its start is not sound. */
  record(plan: Plan): Recording | undefined {
    const recording = this.walker.stage.record(plan);
    if (!recording || plan.start.size === 0) return recording;
    const hasWarnings = this.walker.stage.engine.warnings.length > 0;
    const gaps = this.walker.watch(plan)?.gaps ?? [];
    return this.isSound({ endsAtOnce: endIn(recording.replies[0]).ending !== null, hasWarnings, gaps })
      ? recording
      : undefined;
  }

  /** A rare case may have been reached in one way only, so other steps go first. */
  private withDetour(plan: Plan, dice: RandomSource): Plan {
    const length = dice.between(1, 3);
    const detour = this.walker.walk({ ...plan, steps: [] }, length, dice)?.plan ?? { ...plan, steps: [] };
    return { ...detour, steps: [...detour.steps.slice(0, length), ...plan.steps] };
  }

  /** How far a plan is from a boundary as it ends. */
  private gapIn(plan: Plan, { boundaries }: Aim, dice: RandomSource): Gap | undefined {
    const latest = this.walker.watch(plan) ? this.walker.watcher.latestGaps() : [];
    const near = latest.filter(({ boundary }) => boundaries?.has(boundary));
    return dice.pick(near.length > 0 && dice.hits(0.8) ? near : latest);
  }

  private seed(dice: RandomSource): string {
    return this.walker.hasChance ? String(dice.below(1000)) : USUAL_SEED;
  }

  private sound(plan: Plan, more: number, dice: RandomSource, bot?: string): FuzzCase[] {
    const walk = this.walker.walk(plan, more, dice, bot);
    return walk && (plan.start.size === 0 || this.isSound(walk)) ? [walk] : [];
  }

  /** A start must not be over already, nor past a count such as `round == 10` that play only ever comes up to. */
  private isSound({ endsAtOnce, hasWarnings, gaps }: Pick<FuzzCase, "endsAtOnce" | "hasWarnings" | "gaps">): boolean {
    if ((endsAtOnce && !this.usually.endsAtOnce) || (hasWarnings && !this.usually.hasWarnings)) return false;
    const met = new Set<Boundary>();
    return !gaps.some(({ boundary, size }) => {
      const isFirst = !met.has(boundary);
      met.add(boundary);
      return isFirst && size !== 0 && isEquality(boundary) && this.sides.get(boundary)?.has(Math.sign(size)) === false;
    });
  }

  /** Tells whether the game reached a new case. */
  private add(walk: FuzzCase): boolean {
    const { simplest, usually } = this;
    if (oddnessOf(walk.plan) === 0) {
      usually.endsAtOnce ||= walk.endsAtOnce;
      usually.hasWarnings ||= walk.hasWarnings;
      for (const { boundary, size } of walk.gaps)
        this.sides.set(boundary, (this.sides.get(boundary) ?? new Set<number>()).add(Math.sign(size)));
    }
    const base = burdenOf(walk.plan, 0);
    let isSimpler = false;
    for (const [feature, step] of walk.features) {
      const known = simplest.get(feature)?.burden ?? Infinity;
      if (step > walk.plan.steps.length || base + step >= known) continue;
      simplest.set(feature, { walk, burden: base + step });
      isSimpler ||= base + step < known / 2;
    }
    (isSimpler ? this.notable : this.others).push(walk);
    return this.leads.add(walk);
  }
}

/** The plan with a number in its last command moved, if that has any. */
function withShiftedArgument(plan: Plan, distance: number, dice: RandomSource): Plan | undefined {
  const last = plan.steps.at(-1);
  const words = last?.command.split(" ") ?? [];
  const at = dice.pick([...words.keys()].filter((i) => /^-?\d+$/.test(words[i])));
  if (!last || at === undefined) return undefined;
  const command = words.with(at, String(Number(words[at]) + Math.round(distance) * dice.pick([1, -1]))).join(" ");
  return { ...plan, steps: plan.steps.with(-1, { command, rolls: last.rolls }) };
}
