/** Makes a witness as easy to read as it can: with few steps, few edited cells, and no needless seed or rolls. */

import type { Work } from "../../common/work.js";
import { dropSteps, type Shrinkable } from "../../explore/shrink.js";
import type { Corpus } from "../fuzzer/corpus.js";
import { cutTo, NO_ROLLS, type Plan, type Recording, startKindOf, USUAL_SEED } from "../fuzzer/plan.js";
import type { Goal } from "./goal.js";

/** Each simplifier may play this many steps. */
const BUDGET = 30_000;
/** A long game may be replaced by an edited start and its last few steps. These numbers of steps are tried. */
const LAST_STEPS = [1, 2, 3, 5, 8];

/** Each kind of start is as hard to read as this many more steps. Besides, `mark` can use only the usual one. */
const START_COSTS = [0, 12, 24];

/** Estimates how hard a plan is to read, counted in steps. */
function readingCostOf(plan: Plan): number {
  return plan.steps.length + plan.start.size + START_COSTS[startKindOf(plan)];
}

class Simplifier implements Shrinkable {
  private readonly end: number;

  constructor(
    public best: Recording,
    private readonly goal: Goal,
    private readonly corpus: Corpus,
  ) {
    this.end = corpus.generator.work + BUDGET;
  }

  get plan(): Plan {
    return this.best.plan;
  }

  /** The last step shows the goal, so it stays. */
  get length(): number {
    return this.plan.steps.length - 1;
  }

  get isOutOfBudget(): boolean {
    return this.corpus.generator.work >= this.end;
  }

  *tryWithout(from: number, count: number): Work<boolean> {
    yield;
    return this.accepts({ ...this.plan, steps: this.plan.steps.toSpliced(from, Math.min(count, this.length - from)) });
  }

  /** Makes a plan the best so far, if it still shows the goal. */
  accepts(plan: Plan | undefined): boolean {
    const recording = plan && !this.isOutOfBudget ? this.corpus.record(plan) : undefined;
    const steps = recording && this.goal.showsAfter(recording);
    if (recording && steps !== undefined) this.best = cutTo(recording, steps);
    return steps !== undefined;
  }

  /** Lists are dropped together or not at all, since they often describe one thing, as a deck and a hand do. */
  dropCells(): void {
    const cells = [...this.plan.start.keys()];
    const lists = cells.filter(({ stored }) => stored.type.is === "list");
    const singles = cells.filter((cell) => !lists.includes(cell)).map((cell) => [cell]);
    const constants = cells.filter(({ isConstant }) => isConstant);
    const withFields = cells.filter((cell) => lists.includes(cell) || cell.entity > 0);
    for (const group of [cells, constants, withFields, lists, ...singles]) {
      const start = new Map([...this.plan.start].filter(([cell]) => !group.includes(cell)));
      if (start.size < this.plan.start.size) this.accepts({ ...this.plan, start });
    }
  }

  *trim(): Work {
    for (let before = Infinity; readingCostOf(this.plan) < before; ) {
      before = readingCostOf(this.plan);
      yield* dropSteps(this, 2);
      this.dropCells();
    }
  }
}

export function* simplify(found: Recording, goal: Goal, corpus: Corpus): Work<Recording> {
  const { generator } = corpus;
  const simplifier = new Simplifier(found, goal, corpus);
  if (found.plan.steps.some(({ bot }) => bot))
    simplifier.accepts({ ...found.plan, steps: found.plan.steps.map(({ command, rolls }) => ({ command, rolls })) });
  if (generator.hasChance) simplifier.accepts(generator.withRolls(simplifier.plan));
  yield* simplifier.trim();
  const { plan } = simplifier;
  for (const kept of LAST_STEPS.filter((steps) => plan.steps.length > steps + 2)) {
    const late = new Simplifier(simplifier.best, goal, corpus);
    if (!late.accepts(generator.resumed(plan, plan.steps.length - kept))) continue;
    yield* late.trim();
    if (readingCostOf(late.plan) < readingCostOf(plan)) simplifier.best = late.best;
    break;
  }
  const last = new Simplifier(simplifier.best, goal, corpus);
  if (last.plan.rolls.length > 0 && last.plan.steps.length > 0) last.accepts({ ...last.plan, rolls: NO_ROLLS });
  if (last.plan.seed !== USUAL_SEED) last.accepts({ ...last.plan, seed: USUAL_SEED });
  return last.best;
}
