/** The one rule of merging: maps merge, a written null removes, and anything else replaces. */
import { addTo } from "../problems/groups.js";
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
    const ordered = ORDERED.test(path.join("\n")) ? this.order(entries, path.at(-1) === "outcomes") : entries.values();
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
    // Whatever misses the entry, or finds its owner lacking, does so because of this.
    for (const name of path.slice(-2)) this.problems.removed(name, at);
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

  /** Puts each entry that has a `before` just ahead of that one, wherever that one goes, and drops the key. */
  private order(entries: ReadonlyMap<string, Entry>, areOutcomes: boolean): Entry[] {
    const ahead = new Map<string | undefined, Entry[]>();
    for (const entry of entries.values()) {
      const before = scalarAt(entry.value, "before");
      const isLast = areOutcomes && !child(entry.value, "if");
      if (before && !entries.has(before.text)) {
        const message = `there is no ${quote(before.text)} for this to go before`;
        const hint = suggest(before.text, entries.keys());
        this.problems.add({ code: "unknown-name", at: before, message, hint, missing: before.text });
      } else if (before && isLast) {
        this.problems.error(
          "bad-definition",
          before,
          "the outcome with no 'if' is always tried last",
          "Give it an 'if', or delete this.",
        );
      }
      const target = before && entries.has(before.text) ? before.text : undefined;
      addTo(ahead, target, entry);
    }
    const backwards = new Set<Entry>();
    for (const waiting = ahead.get(undefined) ?? []; waiting.length > 0; ) {
      const entry = waiting.pop() as Entry;
      backwards.add(entry);
      for (const earlier of ahead.get(entry.key.text) ?? []) waiting.push(earlier);
    }
    const circle = [...entries.values()].filter((entry) => !backwards.has(entry));
    if (circle.length > 0) {
      const notes = circle.map(({ value }) => ({
        at: child(value, "before") ?? value,
        message: "this is one of them",
      }));
      this.problems.addAmong(
        { code: "cycle", message: "these 'before' keys go round in a circle", hint: "Delete one." },
        notes,
      );
    }
    return [...circle, ...backwards]
      .reverse()
      .map(({ key, value }) => ({ key, value: without(value as Mapping, "before") }));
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
