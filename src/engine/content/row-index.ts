/** An index of a table's row keys, which finds the one that a new key repeats or resembles. */
import { fold, foldPunctuation } from "../problems/words.js";
import { entriesOf, type Node, type Scalar } from "./nodes.js";

const indexes = new WeakMap<Node, RowIndex>();

export class RowIndex {
  private readonly byName = new Map<string, Scalar>();
  private readonly byPlainName = new Map<string, Scalar>();

  /**
   * Gives an index that the caller may change. The one that the last mod left is reused, as indexing a large table
   * again for each mod is slow.
   */
  static take(rows: Node | undefined): RowIndex {
    const left = rows && indexes.get(rows);
    if (rows) indexes.delete(rows);
    const index = left ?? new RowIndex();
    if (!left) for (const { key } of entriesOf(rows)) index.add(key);
    return index;
  }

  /** Stores this index for the next mod that changes these rows. */
  leaveFor(rows: Node): void {
    indexes.set(rows, this);
  }

  /** The key that is the same but for letter case. */
  same(key: Scalar): Scalar | undefined {
    return this.byName.get(fold(key.text));
  }

  /** The first key that is the same but for punctuation, such as ' and ’. */
  alike(key: Scalar): Scalar | undefined {
    return this.byPlainName.get(foldPunctuation(key.text));
  }

  add(key: Scalar): void {
    this.byName.set(fold(key.text), key);
    if (!this.alike(key)) this.byPlainName.set(foldPunctuation(key.text), key);
  }

  delete(key: Scalar): void {
    this.byName.delete(fold(key.text));
    if (this.alike(key)?.text === key.text) this.byPlainName.delete(foldPunctuation(key.text));
  }
}
