/**
 * Follows every outcome of one move's draws, and merges the runs that meet. This is dynamic programming: ten dice have
 * 60 million runs, but after each die there are at most 51 totals.
 *
 * Generated code cannot be paused, so each run replays the results of a `Point` from the start of the move. It is broken
 * off at its first new draw, or when it meets an earlier run. The points make a graph with no cycles. Once the chances
 * have flowed through it, each run that reached the end of the move is made again, with its whole chance.
 */
import { TooManyWays } from "../../explore/every-draw.js";

/** These limit one move: its points, the characters of its keys, and the draws in one run. */
const MOST_POINTS = 400_000;
const MOST_CHARACTERS = 100_000_000;
const MOST_DRAWS = 5000;
/** A move in which nothing has merged yet gets only this many points, as it is quicker to follow without merging. */
const MOST_UNMERGED = 60_000;
/** A `while` may have no last turn, so it is not followed below this chance. */
const NEGLIGIBLE = 1e-20;

/** This is thrown to break off a run. */
export const BROKEN_OFF = Symbol("broken off");

/** The results of a run's draws so far: those of `parent`, and then `result`, which has this `chance`. */
class Point {
  /** The results of the next draw, or else the point that this one has merged into. */
  next: Point[] = [];
  weight = 0;
  /** How many points lead here, and have yet to pass their weight on. */
  sources = 1;

  constructor(
    readonly id: number,
    readonly parent?: Point,
    readonly result = 0,
    readonly chance = 1,
  ) {}
}

export class Runs {
  /** The chance of this run's outcome. It is 0 until every point has been followed. */
  weight = 0;
  /** The greatest chance that any one move has left unfollowed. */
  dropped = 0;
  /** Whether this run has taken a turn of a `while`. */
  hasLooped = false;
  private points: Point[] = [];
  private ends: Point[] = [];
  private cut: Point[] = [];
  private keys = new Map<string, Point>();
  private characters = 0;
  private mostPoints = MOST_UNMERGED;
  /** The index of this run, among the points and then the ends. */
  private index = 0;
  private path: Point[] = [];
  private depth = 0;

  /** Identifies the draws that this run has made so far. */
  get history(): number {
    return this.path[this.depth].id;
  }

  /** Whether this run has gone past what it replays. */
  get isNew(): boolean {
    return this.depth === this.path.length - 1 && this.index < this.points.length;
  }

  start(): void {
    this.points = [Object.assign(new Point(0), { weight: 1 })];
    this.ends = [];
    this.cut = [];
    if (this.keys.size > 0) this.keys = new Map();
    this.characters = this.index = 0;
    this.mostPoints = MOST_UNMERGED;
    this.follow(this.points[0]);
  }

  /** Moves on to the next run, and tells whether there is one. */
  next(): boolean {
    const { points } = this;
    if (++this.index === points.length) this.flow();
    const point = points[this.index] ?? this.ends[this.index - points.length];
    if (point) this.follow(point);
    return point !== undefined;
  }

  /** Notes that the run has reached the end of the move, and tells whether it is an outcome yet. */
  finish(): boolean {
    const point = this.path[this.depth];
    const isOutcome = !this.isNew || point.id === 0;
    if (isOutcome) this.weight = point.weight;
    else this.ends.push(point);
    return isOutcome;
  }

  /** Gives the index of a draw's result. */
  draw(count: number, chanceOf: (result: number) => number): number {
    if (count === 1) return 0;
    if (!this.isNew) return this.path[++this.depth].result;
    const { points } = this;
    const point = this.path[this.depth];
    if (points.length + count > this.mostPoints || this.depth === MOST_DRAWS) throw new TooManyWays();
    if (this.hasLooped && point.weight < NEGLIGIBLE) this.cut.push(point);
    else {
      point.next = Array.from({ length: count }, (_, i) => new Point(points.length + i, point, i, chanceOf(i)));
      for (const next of point.next) {
        next.weight = point.weight * next.chance;
        points.push(next);
      }
    }
    throw BROKEN_OFF;
  }

  /** `key` has everything that the rest of the move depends on. Only the first run with that key goes on. */
  meet(key: string): void {
    const point = this.path[this.depth];
    const first = this.keys.get(key) ?? point;
    if (first === point) {
      this.keys.set(key, point);
      this.characters += key.length;
      if (this.characters > MOST_CHARACTERS) throw new TooManyWays();
      return;
    }
    this.mostPoints = MOST_POINTS;
    point.next = [first];
    first.sources++;
    first.weight += point.weight;
    throw BROKEN_OFF;
  }

  private follow(point: Point): void {
    this.path = [];
    for (let at: Point | undefined = point; at; at = at.parent) this.path.push(at);
    this.path.reverse();
    this.depth = this.weight = 0;
    this.hasLooped = false;
  }

  /** The weights so far are too low, as they miss what merged into a point after it was followed. This works them out. */
  private flow(): void {
    for (const point of this.points) point.weight = point.id === 0 ? 1 : 0;
    const ready = [this.points[0]];
    for (const point of ready) {
      for (const next of point.next) {
        next.weight += point.weight * (next.parent === point ? next.chance : 1);
        if (--next.sources === 0) ready.push(next);
      }
    }
    const dropped = this.cut.reduce((sum, { weight }) => sum + weight, 0);
    this.dropped = Math.max(this.dropped, dropped);
  }
}
