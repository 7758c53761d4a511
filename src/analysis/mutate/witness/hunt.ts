/** The search for a game in which one mutant shows. */
import { ContentError } from "../../../problems/problems.js";
import { type Mutant, mutatedGame } from "../mutant.js";
import { withLooseConstants } from "./cells.js";
import { Dice } from "./dice.js";
import { burdenOf, cutTo, oddnessOf, type Recording } from "./plan.js";
import type { Pool } from "./pool.js";
import { Stage } from "./stage.js";
import type { Walk } from "./walker.js";
import { type Boundary, entryOf } from "./watcher.js";

/** In steps: for the pool's notable games, for its others, for aimed games by oddness, and for a simpler game. */
const BUDGETS = { notable: 6000, others: 5000, aimed: [1500, 2000, 1000], simpler: 1500 };

export class Hunt {
  private readonly stage: Stage;
  /** The features of which a game must have one, if it is to reach the change. */
  private readonly entries: readonly number[];

  private constructor(
    readonly mutant: Mutant,
    private readonly pool: Pool,
    stage: Stage,
  ) {
    this.stage = stage;
    const gates = new Set(mutant.gates);
    this.entries = pool.walker.watcher.program.sites.flatMap(({ at, expression }, i) =>
      gates.has(at) || (expression && gates.has(expression)) ? [entryOf(i)] : [],
    );
  }

  /** There is none if the change cannot be made in the pool's game. */
  static for(mutant: Mutant, pool: Pool): Hunt | undefined {
    try {
      const game = mutatedGame(pool.walker.game, mutant);
      return game && new Hunt(mutant, pool, new Stage(withLooseConstants(game)));
    } catch (error) {
      if (error instanceof ContentError) return undefined;
      throw error;
    }
  }

  get part(): string {
    return this.mutant.part;
  }

  /** After how many steps the mutant shows in a game, if it does. */
  showsAfter(recording: Recording): number | undefined {
    return this.stage.departure(recording);
  }

  /** A game that ends as the mutant shows. What is found depends on the game and the mutant alone. */
  *find(): Generator<void, Recording | undefined> {
    const { notable, others } = this.pool;
    return (
      (yield* this.among(notable, BUDGETS.notable)) ??
      (yield* this.among(others, BUDGETS.others)) ??
      (yield* this.aimed())
    );
  }

  /** The game that is easiest to read, of this one and the pool's. */
  simplest(found: Recording): Recording {
    const { stage, pool } = this;
    const end = stage.work + BUDGETS.simpler;
    const leads = [...pool.notable, ...pool.others]
      .map((walk) => ({ walk, least: burdenOf(walk.plan, this.reachIn(walk)) }))
      .filter(({ least }) => least < burdenOf(found.plan))
      .sort((a, b) => a.least - b.least);
    let best = found;
    for (const { walk, least } of leads) {
      const spare = burdenOf(best.plan) - burdenOf(walk.plan, 0);
      if (stage.work > end || least >= burdenOf(best.plan)) break;
      const steps = stage.departure(walk, spare - 1);
      if (steps !== undefined) best = cutTo(walk, steps);
    }
    return best;
  }

  /** The first step of a game that reaches the change, or Infinity. */
  private reachIn({ features }: Walk): number {
    if (this.entries.length === 0) return 0;
    return this.entries.reduce((first, entry) => Math.min(first, features.get(entry) ?? Infinity), Infinity);
  }

  private tryOn(walk: Walk): Recording | undefined {
    const steps = this.reachIn(walk) < Infinity ? this.stage.departure(walk) : undefined;
    return steps === undefined ? undefined : cutTo(walk, steps);
  }

  private *among(walks: readonly Walk[], budget: number): Generator<void, Recording | undefined> {
    const end = this.stage.work + budget;
    for (const walk of walks) {
      const found = this.tryOn(walk);
      if (found || this.stage.work > end) return found;
      yield;
    }
    return undefined;
  }

  /** Varies the games that reach the change, at the step that does, and most of all at the boundaries beside it. */
  private *aimed(): Generator<void, Recording | undefined> {
    const { pool, mutant } = this;
    const { walker } = pool;
    const dice = new Dice().seed(`${mutant.part}\n${mutant.was}\n${mutant.now}`);
    const near = new Set(walker.watcher.boundaries.filter((boundary) => this.isBeside(boundary)));
    const reaching = [...pool.notable, ...pool.others].filter((walk) => this.reachIn(walk) < Infinity);
    for (const [oddness, budget] of BUDGETS.aimed.entries()) {
      const leads = reaching.filter(({ plan }) => oddnessOf(plan) <= oddness);
      const [end, seen] = [walker.work + budget, new Set<number>()];
      // The games that were last to reach something new are the furthest on.
      const frontier: Walk[] = [];
      while (walker.work < end) {
        const lead = frontier.length > 0 && dice.hits(0.4) ? dice.pick(frontier.slice(-12)) : dice.pick(leads);
        const gap =
          lead && dice.hits(0.7) ? dice.pick(lead.gaps.filter(({ boundary }) => near.has(boundary))) : undefined;
        const step = lead && dice.hits(0.6) ? this.reachIn(lead) : undefined;
        const walk = lead ? pool.varied(lead, oddness, dice, { gap, step }) : pool.fresh(oddness, dice);
        const found = walk && this.tryOn(walk);
        if (found) return found;
        const before = seen.size;
        if (walk && this.reachIn(walk) < Infinity) for (const feature of walk.features.keys()) seen.add(feature);
        if (walk && seen.size > before) frontier.push(walk);
        yield;
      }
    }
    return undefined;
  }

  private isBeside({ node }: Boundary): boolean {
    const [{ written }, { at }] = [node.at, this.mutant];
    return written.source.file === at.source.file && written.start <= at.end && at.start <= written.end;
  }
}
