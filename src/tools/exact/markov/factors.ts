/**
 * The LU factors of a component's equations. The elimination never subtracts (the method of Grassmann, Taksar and
 * Heyman), so it is as accurate for a loop that is left once in a billion turns as for any other. Where the rows would
 * fill up memory it drops entries, and the factors are then only a preconditioner.
 */
import TinyQueue from "tinyqueue";
import { withRoom } from "../../../engine/runtime/columns.js";
import type { Meter, Work } from "../../common/work.js";
import { Matrix } from "./matrix.js";

/** The equations are solved either for the value of each state, or for its expected number of visits. */
export type Unknown = "values" | "visits";

/** A component may cost about this many multiplications before its rows are cut short. */
const BUDGET = 3e7;
/** If rows cannot be `WIDE`, they will seldom be exact, and `NARROW` ones make a quicker preconditioner. */
const WIDE = 100;
const NARROW = 5;

export class Factors {
  /** Whether nothing was dropped. */
  isExact = true;
  private readonly lower = new Matrix();
  private readonly upper = new Matrix();
  private pivots = new Float64Array(64);
  private leaks = new Float64Array(64);
  /** The row being worked on, which is otherwise all 0, and its columns before and after the diagonal. */
  private row = new Float64Array(64);
  private readonly earlier = new TinyQueue<number>([], (a, b) => a - b);
  private readonly later: number[] = [];

  constructor(private readonly meter: Meter) {}

  /**
   * `leaks` has each state's probability of leaving the component, and `moves` has no diagonal. Without `mayDrop`, it
   * gives up at the first entry that it would have to drop.
   */
  *factor(moves: Matrix, leaks: Float64Array, mayDrop: boolean): Work {
    const { rows } = moves;
    this.isExact = true;
    this.lower.clear();
    this.upper.clear();
    this.pivots = withRoom(this.pivots, rows);
    this.leaks = withRoom(this.leaks, rows);
    this.row = withRoom(this.row, rows);
    const affordable = Math.floor(Math.sqrt(BUDGET / rows));
    const width = mayDrop && affordable < WIDE ? NARROW : Math.max(NARROW, affordable);
    for (let i = 0; i < rows && (mayDrop || this.isExact); i++) {
      if (this.meter.isDue(this.eliminate(moves, i, leaks[i], width))) yield;
    }
  }

  /** Replaces the right-hand side with the solution. */
  solve(unknown: Unknown, x: Float64Array): void {
    const { lower, upper, pivots } = this;
    const { rows } = lower;
    if (unknown === "values") {
      for (let i = 0; i < rows; i++) x[i] += lower.gather(i, x);
      for (let i = rows - 1; i >= 0; i--) x[i] = (x[i] + upper.gather(i, x)) / pivots[i];
      return;
    }
    for (let i = 0; i < rows; i++) {
      x[i] /= pivots[i];
      upper.scatter(i, x[i], x);
    }
    for (let i = rows - 1; i >= 0; i--) lower.scatter(i, x[i], x);
  }

  /** Rewrites a state's row so that it leads only to later states. It returns the number of steps that this took. */
  private eliminate(moves: Matrix, i: number, ownLeak: number, width: number): number {
    const { lower, upper, pivots, leaks, row, earlier, later } = this;
    let room = moves.starts[i + 1] - moves.starts[i] + 2 * width;
    let leak = ownLeak;
    let steps = 1;
    let source = moves;
    let from = i;
    let times = 1;
    for (;;) {
      const { starts, columns, values } = source;
      steps += starts[from + 1] - starts[from];
      for (let at = starts[from]; at < starts[from + 1]; at++) {
        const column = columns[at];
        const value = times * values[at];
        if (column === i || value === 0) continue;
        if (row[column] === 0) {
          if (room-- <= 0) {
            leak += value;
            this.isExact = false;
            continue;
          }
          if (column < i) earlier.push(column);
          else later.push(column);
        }
        row[column] += value;
      }
      const next = earlier.pop();
      if (next === undefined) break;
      source = upper;
      from = next;
      times = row[from] / pivots[from];
      row[from] = 0;
      lower.add(from, times);
      leak += times * leaks[from];
    }
    if (later.length > width) {
      later.sort((a, b) => row[a] - row[b]);
      this.isExact = false;
    }
    let onward = 0;
    for (let kept = 0; later.length > 0; kept++) {
      const column = later.pop() as number;
      if (kept < width) {
        upper.add(column, row[column]);
        onward += row[column];
      } else leak += row[column];
      row[column] = 0;
    }
    lower.closeRow();
    upper.closeRow();
    leaks[i] = leak;
    // The probability of leaving may be too small for a float to hold.
    pivots[i] = Math.max(leak + onward, 1e-250);
    return steps;
  }
}
