import { withRoom } from "../../../engine/runtime/columns.js";

/** A matrix of transition probabilities in compressed sparse row form. It is filled row by row, and can be reused. */
export class Matrix {
  rows = 0;
  /** Row `i` has the entries from `starts[i]` up to `starts[i + 1]`. */
  starts = new Uint32Array(64);
  columns = new Uint32Array(64);
  values = new Float64Array(64);
  private entries = 0;

  clear(): void {
    this.rows = this.entries = 0;
  }

  add(column: number, value: number): void {
    if (this.entries === this.columns.length) {
      this.columns = withRoom(this.columns, this.entries + 1);
      this.values = withRoom(this.values, this.entries + 1);
    }
    this.columns[this.entries] = column;
    this.values[this.entries++] = value;
  }

  closeRow(): void {
    if (this.rows + 2 > this.starts.length) this.starts = withRoom(this.starts, this.rows + 2);
    this.starts[++this.rows] = this.entries;
  }

  /** Returns the dot product of a row and a vector. */
  gather(row: number, vector: Float64Array): number {
    const { starts, columns, values } = this;
    let sum = 0;
    for (let at = starts[row]; at < starts[row + 1]; at++) sum += values[at] * vector[columns[at]];
    return sum;
  }

  /** Adds a multiple of a row to a vector. */
  scatter(row: number, times: number, vector: Float64Array): void {
    const { starts, columns, values } = this;
    for (let at = starts[row]; at < starts[row + 1]; at++) vector[columns[at]] += times * values[at];
  }
}
