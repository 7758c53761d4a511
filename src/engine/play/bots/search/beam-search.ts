/**
 * For one seat and no chance, where random playouts say little: goes level by level over distinct states, and follows
 * only those that score best. It draws nothing until it chooses among equal moves, so its answers can be remembered.
 */
import type { Searcher } from "../../../model/model.js";
import type { Snapshot } from "../../../runtime/machine.js";
import { PLAYOUT_MOVES, type SearchAlgorithm, type SearchContext } from "./search-context.js";
import { highestBy } from "./tree.js";

/** A future of a tree search is about this many moves long. */
const MOVES_PER_FUTURE = 20;
/** The effort is spread over this many levels. What narrow levels leave over goes on deeper ones. */
const LEVELS = 12;
/** A horizon this near is looked at in full, as what pays only at the end would else be missed. */
const NEAR_HORIZON = 30;
const MOST_LEVELS = 200;
/** At any effort: moves tried in a level and in all, values in one level's states, and answers remembered. */
const MOST = { level: 100_000, moves: 2_000_000, values: 8_000_000, answers: 10_000 };

/** A state, as the move that reaches it. */
interface Line {
  readonly from: Snapshot;
  readonly position: number;
  /** The position of the line's first move. */
  readonly first: number;
  readonly score: number;
  /** The sum of the scores on the way, by which a gain now beats the same gain later. */
  readonly gathered: number;
  readonly key: number;
  readonly shape: number;
  /** Whether an earlier level had this state. Then it is followed only if there is room. */
  readonly isRepeat: boolean;
}

/** Ties fall by fingerprint, so that a line that was in the beam for one decision stays in it for the next. */
function byPromise(a: Line, b: Line): number {
  return Number(a.isRepeat) - Number(b.isRepeat) || b.score - a.score || b.gathered - a.gathered || a.key - b.key;
}

/** A state that is only a poorer form of a better one waits, or the beam would have no room for an outlay to pay. */
function variedFirst(lines: readonly Line[]): Line[] {
  const best = new Map<number, Line>();
  for (const line of lines) if (!best.has(line.shape)) best.set(line.shape, line);
  return [...best.values(), ...lines.filter((line) => best.get(line.shape) !== line)];
}

export class BeamSearch implements SearchAlgorithm {
  private readonly answers = new Map<number, readonly number[]>();
  private question = 0;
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
  /** This level's states, the most promising last, and those of the next. */
  private waiting: Line[] = [];
  private reached: Line[] = [];
  /** The best of the lines that go no further, and their depth. */
  private stopped: Array<readonly [Line, number]> = [];
  private tried = 0;
  private triedInLevel = 0;
  private heldInLevel = 0;
  /** The state whose moves are being tried. At the root there is no line. */
  private parent: { readonly line?: Line; readonly state: Snapshot; readonly count: number; next: number } | undefined;

  constructor(
    private readonly future: SearchContext,
    private readonly searcher: Searcher,
  ) {
    this.budget = Math.min(MOST.moves, searcher.effort * (searcher.playout ? 1 : MOVES_PER_FUTURE));
  }

  forget(): void {
    this.answers.clear();
  }

  start(count: number, movesLeft: number): void {
    const { engine, fingerprint } = this.future;
    const { playout, moves } = this.searcher;
    this.levels = Math.min(movesLeft, playout ? Infinity : Math.min(MOST_LEVELS, moves ?? Infinity));
    const horizon = Math.min(this.levels, MOST_LEVELS + this.playoutMoves);
    this.seesHorizon = this.levels === movesLeft;
    this.question = fingerprint.take(this.seesHorizon ? -horizon : horizon).addMoves().key;
    this.answer = this.answers.get(this.question);
    this.seen.clear();
    this.rootKey = fingerprint.take(0).key;
    this.rootScore = this.future.scoreSoFar(0);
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
    if (parent && parent.next < parent.count) this.tryMove(parent.state, parent.next++, parent.line);
    else if (this.waiting.length > 0 && this.levelHasRoom) this.open(this.waiting.pop() as Line);
    else this.endLevel();
    return this.answer !== undefined;
  }

  best(): number {
    const { answer = [] } = this;
    return answer[this.future.random.below(answer.length)] ?? 0;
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

  /** The state is made again here, as most that are reached are never opened. */
  private open(line: Line): void {
    const { future } = this;
    const { engine } = future;
    this.parent = undefined;
    this.play(line.from, line.position);
    this.heldInLevel += future.fingerprint.take(0).size;
    try {
      const count = engine.listMoves();
      if (count === 0) this.stop(line, this.depth);
      else this.parent = { line, state: engine.save(), count, next: 0 };
    } catch (error) {
      future.survive(error);
    }
  }

  /** Moves that were listed stay so until the next listing. */
  private play(from: Snapshot, position: number, isListed = false): void {
    const { engine } = this.future;
    this.future.returnTo(from);
    if (!isListed) engine.listMoves();
    engine.select(position);
    engine.playSelected();
  }

  private tryMove(from: Snapshot, position: number, parent: Line | undefined): void {
    const { future, seen } = this;
    const { engine } = future;
    const depth = this.depth + 1;
    this.triedInLevel++;
    try {
      this.play(from, position, !this.searcher.playout);
      const { key, shape } = future.fingerprint.take(0);
      const before = seen.get(key);
      if (before === depth) return;
      seen.set(key, depth);
      const { hasEnded } = engine;
      // To come back to the same state is a way to wait there.
      const isWait = key === (parent?.key ?? this.rootKey);
      const known = this.assess(key, depth);
      // A state with no score may be passed through, but play that stopped there would fault.
      if (known === undefined && (isWait || (this.seesHorizon && depth === this.levels))) return;
      const score = known ?? parent?.score ?? this.rootScore;
      const gathered = (parent?.gathered ?? 0) + score;
      const line = {
        from,
        position,
        first: parent?.first ?? position,
        score,
        gathered,
        key,
        shape,
        isRepeat: before !== undefined,
      };
      if (hasEnded || isWait) this.stop(line, depth);
      else this.reached.push(line);
    } catch (error) {
      future.survive(error);
    }
  }

  private assess(key: number, depth: number): number | undefined {
    const { future } = this;
    if (this.searcher.playout) {
      future.luck.seed(key % 2 ** 32);
      future.playOut(Math.min(this.playoutMoves, this.levels - depth));
    }
    return future.scoreIfKnown();
  }

  private stop(line: Line, depth: number): void {
    const highest = this.stopped[0]?.[0].score ?? -Infinity;
    if (line.score > highest) this.stopped = [];
    if (line.score >= highest && this.stopped.length < MOST.level) this.stopped.push([line, depth]);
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
    this.conclude([...this.stopped, ...reached.map((line) => [line, this.depth] as const)]);
  }

  private conclude(lines: ReadonlyArray<readonly [Line, number]>): void {
    const best = highestBy(lines, ([line]) => line.score);
    const soonest = highestBy(best, ([{ gathered, score }, depth]) => gathered + score * (this.depth - depth));
    this.answer = [...new Set(soonest.map(([line]) => line.first))];
    if (this.answers.size >= MOST.answers) this.forget();
    this.answers.set(this.question, this.answer);
    this.waiting = [];
    this.stopped = [];
  }
}
