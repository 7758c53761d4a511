/** The keys of a table's rows, for finding the one that a new key repeats or resembles. */
import { fold, foldMarks } from "../problems/words.js";
import { entriesOf, type Node, type Scalar } from "./nodes.js";

const indexes = new WeakMap<Node, RowIndex>();

export class RowIndex {
  private readonly byName = new Map<string, Scalar>();
  private readonly byLook = new Map<string, Scalar>();

  /** The caller may change the index. One that was left for these rows is used again, so each mod pays only for its own. */
  static take(rows: Node | undefined): RowIndex {
    const left = rows && indexes.get(rows);
    if (rows) indexes.delete(rows);
    const index = left ?? new RowIndex();
    if (!left) for (const { key } of entriesOf(rows)) index.add(key);
    return index;
  }

  leaveFor(rows: Node): void {
    indexes.set(rows, this);
  }

  /** The key that is the same in any letter case. */
  same(key: Scalar): Scalar | undefined {
    return this.byName.get(fold(key.text));
  }

  /** The first key that is the same but for marks such as ' and ’. */
  alike(key: Scalar): Scalar | undefined {
    return this.byLook.get(foldMarks(key.text));
  }

  add(key: Scalar): void {
    this.byName.set(fold(key.text), key);
    if (!this.alike(key)) this.byLook.set(foldMarks(key.text), key);
  }

  delete(key: Scalar): void {
    this.byName.delete(fold(key.text));
    if (this.alike(key)?.text === key.text) this.byLook.delete(foldMarks(key.text));
  }
}
