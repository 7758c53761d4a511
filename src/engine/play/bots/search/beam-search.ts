/**
 * Beam search, for games with one seat and no chance, in which random playouts say little. It goes level by level over
 * distinct states, and follows only those that score best. It draws only to choose among equal moves, so it can
 * remember its answer for a state.
 */
import type { Searcher } from "../../../model/model.js";
import type { Snapshot } from "../../../runtime/machine.js";
import { PLAYOUT_MOVES, type SearchAlgorithm, type SearchContext } from "./search-context.js";
import { highestBy } from "./tree.js";

/**
 * `search:1000` means 1,000 futures. A future counts as this many moves, which is about its length in a tree search.
 */
const MOVES_PER_FUTURE = 20;
/** The effort is spread over this many levels. If a level has few states, what is left over goes on deeper levels. */
const LEVELS = 12;
/** If play stops within this many moves, the search goes all the way, or it would miss what pays only at the end. */
const NEAR_HORIZON = 30;
const MOST_LEVELS = 200;
/**
 * The limits at any effort: moves tried in a level and in all, values in one level's states, and answers remembered.
 */
const MOST = { level: 100_000, moves: 2_000_000, values: 8_000_000, answers: 10_000 };

/** A state in the beam. To save memory, it is kept as the state before it and the move from there. */
interface BeamEntry {
  readonly from: Snapshot;
  readonly position: number;
  /** The position, among the real game's legal moves, of the first move on the way here. */
  readonly first: number;
  readonly score: number;
  /** The sum of the scores on the way here. It makes an early gain beat the same gain later. */
  readonly gathered: number;
  readonly key: number;
  readonly shape: number;
  /** Whether an earlier level had this state. Then it is followed only if there is room. */
  readonly isRepeat: boolean;
}

/** Ties are broken by fingerprint, so that a state that was in the beam for one decision stays in it for the next. */
function byPromise(a: BeamEntry, b: BeamEntry): number {
  return Number(a.isRepeat) - Number(b.isRepeat) || b.score - a.score || b.gathered - a.gathered || a.key - b.key;
}

/**
 * Puts last the states that differ from a better one only in an amount, such as gold. Otherwise they would fill the
 * beam, and crowd out a purchase that pays later.
 */
function variedFirst(entries: readonly BeamEntry[]): BeamEntry[] {
  const best = new Map<number, BeamEntry>();
  for (const entry of entries) if (!best.has(entry.shape)) best.set(entry.shape, entry);
  return [...best.values(), ...entries.filter((entry) => best.get(entry.shape) !== entry)];
}

export class BeamSearch implements SearchAlgorithm {
  private readonly answers = new Map<number, readonly number[]>();
  private positionKey = 0;
  private answer: readonly number[] | undefined;
  private readonly budget: number;
  private levels = 0;
  private depth = 0;
  private rootKey = 0;
  private rootScore = 0;
  /** Whether play stops after the last level. */
  private seesHorizon = false;
  /** The depth at which each state was last reached. */
  private readonly seen = new Map<number, number>();
  /** This level's states, with the most promising last. `reached` has those of the next level. */
  private waiting: BeamEntry[] = [];
  private reached: BeamEntry[] = [];
  /** The best of the states from which play goes no further, each with its depth. */
  private stopped: Array<readonly [BeamEntry, number]> = [];
  private tried = 0;
  private triedInLevel = 0;
  private heldInLevel = 0;
  /** The state whose moves are being tried. The root has no entry. */
  private parent:
    | { readonly entry?: BeamEntry; readonly state: Snapshot; readonly count: number; next: number }
    | undefined;

  constructor(
    private readonly context: SearchContext,
    private readonly searcher: Searcher,
  ) {
    this.budget = Math.min(MOST.moves, searcher.effort * (searcher.playout ? 1 : MOVES_PER_FUTURE));
  }

  forget(): void {
    this.answers.clear();
  }

  start(count: number, movesLeft: number): void {
    const { engine, fingerprint } = this.context;
    const { playout, moves } = this.searcher;
    this.levels = Math.min(movesLeft, playout ? Infinity : Math.min(MOST_LEVELS, moves ?? Infinity));
    const horizon = Math.min(this.levels, MOST_LEVELS + this.playoutMoves);
    this.seesHorizon = this.levels === movesLeft;
    this.positionKey = fingerprint.take(this.seesHorizon ? -horizon : horizon).addMoves().key;
    this.answer = this.answers.get(this.positionKey);
    this.seen.clear();
    this.rootKey = fingerprint.take(0).key;
    this.rootScore = this.context.scoreSoFar(0);
    this.seen.set(this.rootKey, 0);
    this.waiting = [];
    this.reached = [];
    this.stopped = [];
    this.depth = this.tried = this.triedInLevel = this.heldInLevel = 0;
    this.parent = { state: engine.save(), count, next: 0 };
  }

  step(): boolean {
    const { parent } = this;
    if (this.answer) return true;
    if (parent && parent.next < parent.count) this.tryMove(parent.state, parent.next++, parent.entry);
    else if (this.waiting.length > 0 && this.levelHasRoom) this.open(this.waiting.pop() as BeamEntry);
    else this.endLevel();
    return this.answer !== undefined;
  }

  best(): number {
    const { answer = [] } = this;
    return answer[this.context.random.below(answer.length)] ?? 0;
  }

  private get playoutMoves(): number {
    return this.searcher.playout ? (this.searcher.moves ?? PLAYOUT_MOVES) : 0;
  }

  private get plannedLevels(): number {
    return this.levels <= NEAR_HORIZON ? this.levels : LEVELS;
  }

  private get levelHasRoom(): boolean {
    const share = Math.min(MOST.level, this.budget / this.plannedLevels);
    return this.triedInLevel < share && this.heldInLevel < MOST.values;
  }

  /** Makes an entry's state again. That is not kept, as most states that are reached are never opened. */
  private open(entry: BeamEntry): void {
    const { context } = this;
    const { engine } = context;
    this.parent = undefined;
    this.play(entry.from, entry.position);
    this.heldInLevel += context.fingerprint.take(0).size;
    try {
      const count = engine.legal.list();
      if (count === 0) this.stop(entry, this.depth);
      else this.parent = { entry, state: engine.save(), count, next: 0 };
    } catch (error) {
      context.survive(error);
    }
  }

  /** Moves that were listed stay so until the next listing. */
  private play(from: Snapshot, position: number, isListed = false): void {
    const { engine } = this.context;
    this.context.returnTo(from);
    if (!isListed) engine.legal.list();
    engine.legal.select(position);
    engine.playSelected();
  }

  private tryMove(from: Snapshot, position: number, parent: BeamEntry | undefined): void {
    const { context, seen } = this;
    const { engine } = context;
    const depth = this.depth + 1;
    this.triedInLevel++;
    try {
      this.play(from, position, !this.searcher.playout);
      const { key, shape } = context.fingerprint.take(0);
      const before = seen.get(key);
      if (before === depth) return;
      seen.set(key, depth);
      const { hasEnded } = engine;
      // A move that leads back to the same state is a way to wait there.
      const isWait = key === (parent?.key ?? this.rootKey);
      const known = this.assess(key, depth);
      // A state with no score may be passed through, but play that stopped there would fault.
      if (known === undefined && (isWait || (this.seesHorizon && depth === this.levels))) return;
      const score = known ?? parent?.score ?? this.rootScore;
      const gathered = (parent?.gathered ?? 0) + score;
      const entry = {
        from,
        position,
        first: parent?.first ?? position,
        score,
        gathered,
        key,
        shape,
        isRepeat: before !== undefined,
      };
      if (hasEnded || isWait) this.stop(entry, depth);
      else this.reached.push(entry);
    } catch (error) {
      context.survive(error);
    }
  }

  private assess(key: number, depth: number): number | undefined {
    const { context } = this;
    if (this.searcher.playout) {
      context.seedFutures(key % 2 ** 32);
      context.playOut(Math.min(this.playoutMoves, this.levels - depth));
    }
    return context.scoreIfKnown();
  }

  private stop(entry: BeamEntry, depth: number): void {
    const highest = this.stopped[0]?.[0].score ?? -Infinity;
    if (entry.score > highest) this.stopped = [];
    if (entry.score >= highest && this.stopped.length < MOST.level) this.stopped.push([entry, depth]);
  }

  private endLevel(): void {
    const { reached } = this;
    this.depth++;
    this.tried += this.triedInLevel;
    this.triedInLevel = this.heldInLevel = 0;
    this.parent = undefined;
    this.reached = [];
    this.waiting = variedFirst(reached.sort(byPromise)).reverse();
    const isDeepEnough =
      this.depth >= Math.min(this.levels, MOST_LEVELS) ||
      (this.tried >= this.budget && this.depth >= this.plannedLevels);
    if (reached.length > 0 && !isDeepEnough) return;
    this.conclude([...this.stopped, ...reached.map((entry) => [entry, this.depth] as const)]);
  }

  private conclude(entries: ReadonlyArray<readonly [BeamEntry, number]>): void {
    const best = highestBy(entries, ([entry]) => entry.score);
    const soonest = highestBy(best, ([{ gathered, score }, depth]) => gathered + score * (this.depth - depth));
    this.answer = [...new Set(soonest.map(([entry]) => entry.first))];
    if (this.answers.size >= MOST.answers) this.forget();
    this.answers.set(this.positionKey, this.answer);
    this.waiting = [];
    this.stopped = [];
  }
}
