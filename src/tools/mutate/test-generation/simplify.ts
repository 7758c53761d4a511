/** Makes a game as short and as plain as it can be, while it still shows what it did. */

import type { Work } from "../../common/work.js";
import { dropSteps, type Shrinkable } from "../../explore/shrink.js";
import type { Corpus } from "../fuzzer/corpus.js";
import { burdenOf, cutTo, NO_ROLLS, type Plan, type Recording, USUAL_SEED } from "../fuzzer/plan.js";
import type { Goal } from "./goal.js";

/** In steps of the game as it is. */
const BUDGET = 30_000;
/** How many steps are tried after a start that stands for those before them. */
const LAST_STEPS = [1, 2, 3, 5, 8];
const SEEDS_TRIED = 30;

class Simplifier implements Shrinkable {
  private readonly end: number;

  constructor(
    public best: Recording,
    private readonly goal: Goal,
    private readonly pool: Corpus,
  ) {
    this.end = pool.walker.work + BUDGET;
  }

  get plan(): Plan {
    return this.best.plan;
  }

  get length(): number {
    return this.plan.steps.length;
  }

  get isOutOfBudget(): boolean {
    return this.pool.walker.work >= this.end;
  }

  *tryWithout(from: number, count: number): Work<boolean> {
    yield;
    return this.accepts({ ...this.plan, steps: this.plan.steps.toSpliced(from, count) });
  }

  /** Takes a plan in place of the best, if it still shows the goal. */
  accepts(plan: Plan | undefined): boolean {
    const recording = plan && !this.isOutOfBudget ? this.pool.record(plan) : undefined;
    const steps = recording && this.goal.showsAfter(recording);
    if (recording && steps !== undefined) this.best = cutTo(recording, steps);
    return steps !== undefined;
  }

  /** Lists go together or not at all, as they tend to describe one thing between them. */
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

  /** A game that must keep its seed may show the same much sooner with another. */
  reseed(): void {
    for (let seed = 0; seed < SEEDS_TRIED && this.plan.steps.length > 3; seed++)
      this.accepts({ ...this.plan, seed: String(seed), steps: this.plan.steps.slice(0, -1) });
  }

  *trim(): Work {
    for (let before = Infinity; burdenOf(this.plan) < before; ) {
      before = burdenOf(this.plan);
      yield* dropSteps(this, { shortRun: 2, keepsLast: true });
      this.dropCells();
    }
  }
}

export function* simplify(found: Recording, goal: Goal, pool: Corpus): Work<Recording> {
  const { walker } = pool;
  const simplifier = new Simplifier(found, goal, pool);
  if (found.plan.steps.some(({ bot }) => bot))
    simplifier.accepts({ ...found.plan, steps: found.plan.steps.map(({ command, rolls }) => ({ command, rolls })) });
  if (walker.hasChance && !simplifier.accepts(walker.withRolls(simplifier.plan))) simplifier.reseed();
  yield* simplifier.trim();
  const { plan } = simplifier;
  for (const kept of LAST_STEPS.filter((steps) => burdenOf(plan) > burdenOf(plan, steps) + 2)) {
    const late = new Simplifier(simplifier.best, goal, pool);
    if (!late.accepts(walker.resumed(plan, plan.steps.length - kept))) continue;
    yield* late.trim();
    if (burdenOf(late.plan) < burdenOf(plan)) simplifier.best = late.best;
    break;
  }
  const last = new Simplifier(simplifier.best, goal, pool);
  if (last.plan.rolls.length > 0 && last.plan.steps.length > 0) last.accepts({ ...last.plan, rolls: NO_ROLLS });
  if (last.plan.seed !== USUAL_SEED) last.accepts({ ...last.plan, seed: USUAL_SEED });
  return last.best;
}
