/**
 * A hash set of packed states. It numbers them in the order in which they are added, and remembers the move that first
 * led to each. It is made of typed arrays, so that millions of states cost the garbage collector nothing.
 */
import { grown } from "../../engine/runtime/columns.js";

export class StateSet {
  count = 0;
  /** Every state's bytes, one after another. State `i` has those from `starts[i]` up to `starts[i + 1]`. */
  bytes = new Uint8Array(1 << 16);
  starts = new Uint32Array(1 << 10);
  private parents = new Uint32Array(1 << 10);
  private moves = new Uint32Array(1 << 10);
  /** The hash table uses open addressing, and is at most half full. A slot is a state's hash, then its index plus 1. */
  private table = new Int32Array(1 << 12);

  /** The most memory, in bytes, that the set could need while it adds the next state. */
  get size(): number {
    return 2 * this.starts[this.count] + 24 * this.count + 1.5 * this.table.byteLength;
  }

  /** Returns the state's index. A new state gets the old value of `count`. */
  add(packed: Uint8Array, length: number, parent: number, move: number): number {
    const hash = hashOf(packed, length);
    const { table } = this;
    const mask = table.length - 2;
    let at = hash & mask;
    for (; table[at + 1] !== 0; at = (at + 2) & mask) {
      if (table[at] === hash && this.holds(table[at + 1] - 1, packed, length)) return table[at + 1] - 1;
    }
    const start = this.starts[this.count];
    if (start + length > this.bytes.length) this.bytes = grown(this.bytes, Math.ceil(1.5 * (start + length)));
    if (this.count + 1 === this.starts.length) {
      const capacity = Math.ceil(1.5 * this.count);
      [this.starts, this.parents, this.moves] = [this.starts, this.parents, this.moves].map((column) =>
        grown(column, capacity),
      );
    }
    const { bytes } = this;
    for (let i = 0; i < length; i++) bytes[start + i] = packed[i];
    this.parents[this.count] = parent;
    this.moves[this.count] = move;
    this.starts[++this.count] = start + length;
    table[at] = hash;
    table[at + 1] = this.count;
    if (4 * this.count > table.length) this.rehash();
    return this.count - 1;
  }

  /** Returns the moves that lead from the first state to this one. */
  pathTo(state: number): number[] {
    const path: number[] = [];
    for (let at = state; at !== 0; at = this.parents[at]) path.push(this.moves[at]);
    return path.reverse();
  }

  private holds(state: number, packed: Uint8Array, length: number): boolean {
    const { bytes } = this;
    const start = this.starts[state];
    if (this.starts[state + 1] - start !== length) return false;
    for (let i = 0; i < length; i++) if (bytes[start + i] !== packed[i]) return false;
    return true;
  }

  private rehash(): void {
    const old = this.table;
    const table = new Int32Array(2 * old.length);
    const mask = table.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let at = old[from] & mask;
      while (table[at + 1] !== 0) at = (at + 2) & mask;
      table[at] = old[from];
      table[at + 1] = old[from + 1];
    }
    this.table = table;
  }
}

/** This is FNV-1a, with a final mix so that the low bits are as good as the high ones. */
function hashOf(bytes: Uint8Array, length: number): number {
  let hash = 0x811c9dc5 | 0;
  for (let i = 0; i < length; i++) hash = Math.imul(hash ^ bytes[i], 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return hash ^ (hash >>> 13);
}
