/** The search for a game in which one mutant shows. */
import type { Place } from "../../../engine/problems/place.js";
import { type Mutant, mutantIn, mutatedGame } from "../mutant.js";
import type { FuzzCase } from "./case-generator.js";
import { withLooseConstants } from "./cells.js";
import type { Corpus } from "./corpus.js";
import { entryOf } from "./coverage-probe.js";
import type { AimedWalks, Focus } from "./directed-cases.js";
import { burdenOf, cutTo, type Recording } from "./plan.js";
import { PlanRunner } from "./plan-runner.js";

/** In steps: for the pool's notable games, for its others, and for a simpler game than the first that was found. */
const BUDGETS = { notable: 10_000, others: 20_000, simpler: 4000 };

/** A game of more steps than this is worth a longer search for a simpler one. */
const LONG = 24;

/** The share of the budgets that a mutant gets in a variant of a game in which it has been looked for already. */
const SECOND_LOOK = 0.08;

export class WitnessSearch {
  /** There is none if the game no longer loads, which any scenario notices. */
  private readonly stage: PlanRunner | undefined;
  /** The features of which a game must have one, if it is to reach the change. */
  private readonly entries: readonly number[];

  /** The pool's game must have the mutant's place. */
  constructor(
    readonly mutant: Mutant,
    private readonly pool: Corpus,
    private readonly aimedWalks: AimedWalks,
  ) {
    const changed = mutatedGame(pool.walker.game, mutant);
    this.stage = changed && new PlanRunner(withLooseConstants(changed));
    const gates = new Set(mutant.bots ? [] : mutantIn(pool.walker.game, mutant)?.gates);
    this.entries = pool.walker.watcher.program.sites.flatMap(({ at, expression }, i) =>
      gates.has(at) || (expression && gates.has(expression)) ? [entryOf(i)] : [],
    );
  }

  get part(): string {
    return this.mutant.part;
  }

  /** After how many steps the mutant shows in a game, if it does. */
  showsAfter(recording: Recording, most?: number): number | undefined {
    return this.stage ? this.stage.departure(recording, most) : 0;
  }

  /** A game that ends as the mutant shows. What is found does not depend on which other mutants are looked for. */
  *find(isSecondLook: boolean): Generator<void, Recording | undefined> {
    const { notable, others } = this.pool;
    const share = isSecondLook ? SECOND_LOOK : 1;
    if (this.mutant.bots) return yield* this.aimed(2 * share);
    return (
      (yield* this.among(notable, BUDGETS.notable * share)) ??
      (yield* this.among(others, BUDGETS.others * share)) ??
      (yield* this.aimed(share))
    );
  }

  /** The game that is easiest to read, of this one, the pool's, and for a long one, those aimed at the change. */
  simplest(found: Recording): Recording {
    const { pool } = this;
    const end = this.work + BUDGETS.simpler * Math.ceil(found.plan.steps.length / LONG);
    const aimed = found.plan.steps.length > LONG ? [...this.aimedWalks.at(this.focus(1))].flat() : [];
    const leads = [...pool.notable, ...pool.others, ...aimed]
      .map((walk) => ({ walk, least: burdenOf(walk.plan, this.reachIn(walk)) }))
      .filter(({ least }) => least < burdenOf(found.plan))
      .sort((a, b) => a.least - b.least);
    let best = found;
    for (const { walk, least } of leads) {
      const spare = burdenOf(best.plan) - burdenOf(walk.plan, 0);
      if (this.work > end || least >= burdenOf(best.plan)) break;
      const steps = this.showsAfter(walk, spare - 1);
      if (steps !== undefined) best = cutTo(walk, steps);
    }
    return best;
  }

  private get work(): number {
    return this.stage?.work ?? 0;
  }

  /** The first step of a game that reaches the change, or Infinity. */
  private reachIn({ features }: FuzzCase): number {
    if (this.entries.length === 0) return 0;
    return this.entries.reduce((first, entry) => Math.min(first, features.get(entry) ?? Infinity), Infinity);
  }

  private tryOn(walk: FuzzCase): Recording | undefined {
    const steps = this.reachIn(walk) < Infinity ? this.showsAfter(walk) : undefined;
    return steps === undefined ? undefined : cutTo(walk, steps);
  }

  private *among(walks: readonly FuzzCase[], budget: number): Generator<void, Recording | undefined> {
    const end = this.work + budget;
    for (const walk of walks) {
      const found = this.tryOn(walk);
      if (found || this.work > end) return found;
      yield;
    }
    return undefined;
  }

  private focus(share: number): Focus {
    const { at, bots } = this.mutant;
    const holds = (place: Place): boolean =>
      place.source.file === at.source.file && place.start <= at.end && at.start <= place.end;
    const sites = this.pool.walker.watcher.program.sites.flatMap((site, i) =>
      holds(site.expression?.at.written ?? site.at) || this.entries.includes(entryOf(i)) ? [i] : [],
    );
    return { sites, bots, share };
  }

  private *aimed(share: number): Generator<void, Recording | undefined> {
    for (const walks of this.aimedWalks.at(this.focus(share))) {
      const found = yield* this.among(walks, Infinity);
      if (found) return found;
      yield;
    }
    return undefined;
  }
}
