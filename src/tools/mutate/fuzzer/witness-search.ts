/** Searches for a witness of one mutant: a game in which it replies differently from the original. */
import type { CompiledGame } from "../../../engine/play/compiled-game.js";
import type { Engine } from "../../../engine/play/engine.js";
import { LIMITS } from "../../../engine/problems/limits.js";
import type { Place } from "../../../engine/problems/place.js";
import type { Work } from "../../common/work.js";
import { type Mutant, mutantIn, mutatedGame } from "../mutant.js";
import type { FuzzCase } from "./case-generator.js";
import { withConstantsInState } from "./cells.js";
import type { Corpus } from "./corpus.js";
import { entryOf } from "./coverage-probe.js";
import type { DirectedCases, Focus } from "./directed-cases.js";
import { cutTo, type Recording } from "./plan.js";
import { PlanRunner } from "./plan-runner.js";

/** The steps to spend on the corpus's favoured cases, and on its others. */
const BUDGETS = { favoured: 10_000, others: 20_000 };

/** A mutant that was already searched for in the game itself gets this share of the budgets in each mod. */
const SECOND_LOOK = 0.08;

/**
 * A lower limit on a mutant's work for one command, from the work that the original took for the whole game. Many mutants
 * of a `while` never stop, and would take a good part of a second to reach the format's limit each time they are played.
 */
function lowLimitFor({ work }: Recording): number {
  return Math.min(LIMITS.work, 10_000 + 20 * work);
}

/** Plays recorded games on one mutant. */
export interface Judge {
  readonly engine: Engine;
  /** The steps that it has spent. */
  readonly work: number;
  /** Returns the number of steps after which the mutant differs from the recording, if it does. */
  divergence(recording: Recording): number | undefined;
}

/** This judge compares all that a scenario would. There is none if the mutant does not load. */
export function judgeOf(mutant: Mutant, game: CompiledGame): Judge | undefined {
  const changed = mutatedGame(game, mutant);
  return changed && new PlanRunner(withConstantsInState(changed));
}

export class WitnessSearch {
  /** A case can reach the mutated place only if it has one of these features. */
  private readonly entries: readonly number[];
  /** Whether the mutant only seemed to differ, because it passed the low limit. The first difference decides that. */
  private isOnlySlow: boolean | undefined;

  /** The corpus's game must have the mutant's place. With no judge, any game shows the mutant at once. */
  constructor(
    readonly mutant: Mutant,
    private readonly judge: Judge | undefined,
    private readonly corpus: Corpus,
    private readonly directedCases: DirectedCases,
  ) {
    const gates = new Set(mutant.bots ? [] : mutantIn(corpus.generator.game, mutant)?.gates);
    this.entries = corpus.generator.probe.program.sites.flatMap(({ at, expression }, i) =>
      gates.has(at) || (expression && gates.has(expression)) ? [entryOf(i)] : [],
    );
  }

  get part(): string {
    return this.mutant.part;
  }

  /** Returns the number of steps after which the mutant's replies differ, if they do. */
  showsAfter(recording: Recording): number | undefined {
    const { judge } = this;
    if (!judge) return 0;
    const within = (limit: number): number | undefined => {
      judge.engine.hooks.limitWork(limit);
      return judge.divergence(recording);
    };
    const steps = within(this.isOnlySlow ? LIMITS.work : lowLimitFor(recording));
    if (steps === undefined || this.isOnlySlow !== undefined) return steps;
    const confirmed = within(LIMITS.work);
    this.isOnlySlow = confirmed !== steps;
    return confirmed;
  }

  /** Returns a witness that ends at its first difference. Searching for other mutants does not change it. */
  *find(isSecondLook: boolean): Work<Recording | undefined> {
    const { favoured, others } = this.corpus;
    const share = isSecondLook ? SECOND_LOOK : 1;
    if (this.mutant.bots) return yield* this.directed(2 * share);
    // A witness from the usual start is best, since `mark` can use no other.
    const isUsual = ({ plan }: FuzzCase): boolean => plan.start.size === 0;
    const edited = favoured.filter((fuzzCase) => !isUsual(fuzzCase));
    return (
      (yield* this.among(favoured.filter(isUsual), BUDGETS.favoured * share)) ??
      (yield* this.among(others, BUDGETS.others * share)) ??
      (yield* this.among(edited, BUDGETS.favoured * share)) ??
      (yield* this.directed(share))
    );
  }

  private get work(): number {
    return this.judge?.work ?? 0;
  }

  private *among(fuzzCases: readonly FuzzCase[], budget: number): Work<Recording | undefined> {
    const { entries } = this;
    const end = this.work + budget;
    for (const fuzzCase of fuzzCases) {
      if (entries.length > 0 && !entries.some((entry) => fuzzCase.features.has(entry))) continue;
      const steps = this.showsAfter(fuzzCase);
      if (steps !== undefined) return cutTo(fuzzCase, steps);
      if (this.work > end) break;
      yield;
    }
    return undefined;
  }

  private focus(share: number): Focus {
    const { at, bots } = this.mutant;
    const holds = (place: Place): boolean =>
      place.source.file === at.source.file && place.start <= at.end && at.start <= place.end;
    const sites = this.corpus.generator.probe.program.sites.flatMap((site, i) =>
      holds(site.expression?.at.written ?? site.at) || this.entries.includes(entryOf(i)) ? [i] : [],
    );
    return { sites, bots, share };
  }

  private *directed(share: number): Work<Recording | undefined> {
    for (const fuzzCases of this.directedCases.at(this.focus(share))) {
      const found = yield* this.among(fuzzCases, Infinity);
      if (found) return found;
      yield;
    }
    return undefined;
  }
}
