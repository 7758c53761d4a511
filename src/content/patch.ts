/** The one rule of merging: maps merge, a written null removes, and anything else replaces. */
import type { Place } from "../problems/place.js";
import type { Problems } from "../problems/problems.js";
import { suggest } from "../problems/suggest.js";
import { fold, quote } from "../problems/words.js";
import {
  child,
  digest,
  type Entry,
  entriesOf,
  list,
  type Mapping,
  mapping,
  type Node,
  type Path,
  type Scalar,
  scalarAt,
  withEntries,
  without,
} from "./nodes.js";
import { writtenTwice } from "./yaml.js";

/** An entry that a mod removed or emptied. */
export interface Removal {
  readonly path: Path;
  readonly at: Place;
}

/** Where `before` may stand. */
const ORDERED = /^(triggers|endings|(actions|routines)\n.*\n(refuse|outcomes))$/;

export class Patcher {
  readonly removals: Removal[] = [];

  /** `deliberate` is for `given` and `--set`, whose purpose is to overwrite. */
  constructor(
    private readonly problems: Problems,
    private readonly deliberate: boolean,
  ) {}

  merge(base: Node | undefined, patch: Node, path: Path): Node {
    if (patch.is === "list" && path.length === 2 && path[0] === "enums") return this.addWords(base, patch.items, patch);
    if (patch.is !== "map") {
      if (base && digest(base) !== digest(patch)) this.warnOfOverwriting(base, patch, path);
      return patch;
    }
    const entries = new Map(base?.is === "map" ? base.entries : []);
    for (const entry of patch.entries.values()) this.apply(entries, entry, path);
    const ordered = ORDERED.test(path.join("\n")) ? this.order([...entries.values()]) : entries.values();
    return mapping(base?.is === "map" ? base : patch, ordered);
  }

  /** Lays one entry over those of a map. A changed entry keeps its place, and a new one goes last. */
  apply(entries: Map<string, Entry>, { key, value }: Entry, path: Path): void {
    const old = entries.get(key.text);
    const inner = [...path, key.text];
    if (value.is !== "null") {
      const merges = old?.value.is === "map" && value.is === "map";
      entries.set(key.text, { key: merges ? old.key : key, value: this.merge(old?.value, value, inner) });
    } else if (old) {
      this.warnOfOverwriting(old.key, key, inner);
      this.removed(old.value, inner, key);
      this.problems.removed(key.text, key);
      entries.delete(key.text);
    } else this.nothingToRemove(key, key.text, [...entries.keys()]);
  }

  /** Empties the entry that an item of `replace` names. */
  empty(node: Mapping, name: Scalar, path: Path = []): Mapping {
    const steps = name.text.split(".");
    const step = steps[path.length];
    const entry = node.entries.get(step);
    const inner = [...path, step];
    const value = entry?.value;
    if (entry && value?.is === "map" && inner.length < steps.length) {
      return withEntries(node, { ...entry, value: this.empty(value, name, inner) });
    }
    if (!entry || !value || inner.length < steps.length) {
      this.nothingToRemove(name, step, [...node.entries.keys()]);
      return node;
    }
    this.removed(value, inner, name);
    if (value.is !== "map" && value.is !== "list") return without(node, step);
    for (const lost of value.is === "map" ? entriesOf(value).map(({ key }) => key) : value.items) {
      this.warnOfOverwriting(lost, name, inner);
    }
    return withEntries(node, { ...entry, value: value.is === "map" ? mapping(value, []) : list(value, []) });
  }

  private removed(old: Node, path: Path, at: Place): void {
    this.removals.push({ path, at });
    const inside = old.is === "list" ? old.items : entriesOf(old).map(({ key }) => key);
    const namesInside = path[0] !== "data" || path.length === 2;
    for (const name of namesInside ? inside : []) if (name.is === "scalar") this.problems.removed(name.text, at);
  }

  private nothingToRemove(at: Scalar, name: string, present: readonly string[]): void {
    const message = `there is no ${quote(name)} to remove`;
    const hint = suggest(name, present) ?? "Delete this line, or load first the mod that adds it.";
    this.problems.add({ code: "nothing-to-remove", at, message, hint, missing: name });
  }

  private addWords(base: Node | undefined, words: readonly Node[], at: Place): Node {
    const old = (base?.is === "list" ? base.items : []) as Scalar[];
    const known = new Set(old.map((word) => fold(word.text)));
    const added = new Map<string, Scalar>();
    for (const word of words as Scalar[]) {
      const earlier = added.get(fold(word.text));
      if (earlier) this.problems.add(writtenTwice(word, earlier, "Keep one. Letter case makes no difference."));
      else added.set(fold(word.text), word);
    }
    return list(base ?? at, [...old, ...[...added.values()].filter((word) => !known.has(fold(word.text)))]);
  }

  /** Moves each entry that has a `before`, and drops that key. */
  private order(entries: Entry[]): Entry[] {
    for (const entry of entries.filter(({ value }) => child(value, "before"))) {
      const before = scalarAt(entry.value, "before") as Scalar;
      const from = entries.indexOf(entry);
      entries.splice(from, 1);
      const to = entries.findIndex(({ key }) => key.text === before.text);
      if (to < 0) {
        const hint = suggest(
          before.text,
          entries.map(({ key }) => key.text),
        );
        const message = `there is no ${quote(before.text)} for this to go before`;
        this.problems.add({ code: "unknown-name", at: before, message, hint, missing: before.text });
      }
      entries.splice(to < 0 ? from : to, 0, { ...entry, value: without(entry.value as Mapping, "before") });
    }
    return entries;
  }

  private warnOfOverwriting(old: Place, at: Place, path: Path): void {
    const layer = this.problems.layerOf(old);
    if (this.deliberate || layer === 0 || layer === this.problems.layerOf(at)) return;
    this.problems.add({
      code: "overwritten",
      warning: true,
      at,
      message: `this overwrites ${path.join(".")}, which another mod set`,
      hint: "The mod that comes last wins.",
      also: [{ at: old, message: "the other mod set it here" }],
    });
  }
}
