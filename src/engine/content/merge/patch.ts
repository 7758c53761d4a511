/**
 * Lays a mod over a game, much as JSON Merge Patch does: maps merge, null removes, and anything else replaces. A list
 * can also be changed with `add` and `remove`.
 */

import { suggestedAt, suggestFor } from "../../problems/advice.js";
import { addTo } from "../../problems/groups.js";
import type { Place } from "../../problems/place.js";
import type { Problems } from "../../problems/problems.js";
import { suggestion } from "../../problems/suggest.js";
import { fileName, fold, quote } from "../../problems/words.js";
import { quoteIfNeeded } from "../../problems/yaml-quoting.js";
import { baseName } from "../../project/files.js";
import {
  child,
  digest,
  type Entry,
  entriesOf,
  itemsAt,
  list,
  type Mapping,
  mapping,
  type Node,
  type Path,
  type Scalar,
  scalarAt,
  withEntries,
  without,
} from "../nodes.js";
import { writtenTwice } from "../yaml/read-yaml.js";
import { changesList, checkSigns, isListChange, itemTaker, itemText, mayHoldList, wrongChange } from "./list-change.js";
import { mapChange } from "./map-change.js";
import { reportTwins } from "./twin-names.js";

/** An entry that a mod removed or emptied. */
export interface Removal {
  readonly path: Path;
  readonly at: Place;
}

/** Matches the paths of the maps whose entries may have `before`. */
const ORDERED = /^(triggers|endings|layout|(actions|routines)\n.*\n(refuse|outcomes))$/;

/** The key under which a list is written. */
function listName(path: Path): string {
  return path[path[0] === "state" && path.length === 3 ? 1 : path.length - 1];
}

export class Patcher {
  readonly removals: Removal[] = [];

  /**
   * `overwrites` tells whether this mod is meant to change what an earlier layer set, as `given`, `--set` and a mod
   * that requires that layer are. `gone` maps each path that a mod removed to the place of the removal, and is kept up
   * to date.
   */
  constructor(
    private readonly problems: Problems,
    private readonly overwrites: (layer: number) => boolean = () => true,
    private readonly gone = new Map<string, Place>(),
  ) {}

  merge(base: Node | undefined, patch: Node, path: Path): Node {
    // The lists of rows and variables are checked where their types are known.
    const replacesList = path[0] === "overrides" || (base !== undefined && /^(enums|kinds)$/.test(path[0]));
    const isInMod = this.problems.layerOf(patch) > 0;
    if (replacesList && isInMod && patch.is === "list" && !checkSigns(listName(path), patch, this.problems)) {
      return base ?? list(patch, []);
    }
    if (patch.is === "list" && path.length === 2 && path[0] === "enums") return this.addWords(base, patch.items, patch);
    if (patch.is !== "map") {
      if (base && digest(base) !== digest(patch)) this.warnOfOverwriting(base, patch, path);
      return patch;
    }
    if (changesList(base, patch, path)) return this.changeList(base, patch, path);
    if (base?.is === "scalar") this.warnOfOverwriting(base, patch, path);
    const entries = new Map(base?.is === "map" ? base.entries : []);
    const type = /^(state|kinds)$/.test(path[0]) ? scalarAt(base, "type")?.text : undefined;
    for (const { key, value } of patch.entries.values()) {
      this.apply(entries, { key, value: type ? mapChange(child(base, key.text), value, type) : value }, path);
    }
    const ordered = ORDERED.test(path.join("\n")) ? this.order(entries, path.at(-1) === "outcomes") : entries.values();
    return mapping(base?.is === "map" ? base : patch, ordered);
  }

  /** Lays one entry over those of a map. A changed entry keeps its place, and a new one goes last. */
  apply(entries: Map<string, Entry>, { key, value }: Entry, path: Path): void {
    const old = entries.get(key.text);
    const inner = [...path, key.text];
    if (value.is !== "null") {
      if (!old) this.reportIfRemoved(key, inner, value.is === "map");
      const merges = old?.value.is === "map" && value.is === "map";
      entries.set(key.text, { key: merges ? old.key : key, value: this.merge(old?.value, value, inner) });
    } else if (old) {
      this.warnOfOverwriting(old.key, key, inner);
      this.removed(old.value, inner, key);
      entries.delete(key.text);
      // Rows come back one by one, and not by their table's name.
      if (path.length === 1 && path[0] === "data") this.noteGone(old.value, inner, key);
      else this.gone.set(inner.join("\n"), key);
    } else this.nothingToRemove(key, key.text, [...entries.keys()], this.gone.get(inner.join("\n")));
  }

  /**
   * Reports an entry that brings back what an earlier mod removed. With `isChange` it is an error, because the entry
   * may have been written to change a part of the old one, and would come back without the rest.
   */
  reportIfRemoved(at: Place, path: Path, isChange = false): void {
    if (this.gone.size === 0) return;
    const removal = this.gone.get(path.join("\n"));
    this.gone.delete(path.join("\n"));
    if (!removal || !this.clashes(removal, at)) return;
    this.problems.add({
      code: "overwritten",
      warning: !isChange,
      at,
      message: `this brings back ${path.join(".")}, which ${fileName(removal.source.file)} removed`,
      hint: `It has only what is written here. If that is meant, add 'requires: [${quoteIfNeeded(baseName(removal.source.file))}]'. To keep it out, apply the mod that removes it last.`,
      also: [{ at: removal, message: "the other mod removed it here" }],
    });
  }

  /** Takes out one item for each in `remove`, and then puts those of `add` last. */
  private changeList(base: Node | undefined, change: Mapping, path: Path): Node {
    const isLone = base?.is === "scalar" && path[0] === "triggers";
    if (!isListChange(change)) {
      const name = listName(path);
      const message = `${quote(name)} must be a list, not a map`;
      const hint = `Put its items in [ ]. To keep those that it has, write '${name}: { add: [...] }'.`;
      this.problems.add(wrongChange(name, change, true) ?? { code: "wrong-shape", at: change, message, hint });
      return base ?? list(change, []);
    }
    // The seats, an inherited default and a list in a row in place may have items that are not written here, which
    // would be lost.
    if (base ? base.is !== "list" && !isLone : path.at(-1) === "default" || path[0] === "seats" || !mayHoldList(path)) {
      const message = `${quote(listName(path))} has no list here to add to or remove from`;
      this.problems.error("wrong-shape", change, message, "Write the whole value.");
      return base ?? list(change, path[0] === "seats" ? [...itemsAt(change, "add"), ...itemsAt(change, "remove")] : []);
    }
    const old = base?.is === "list" ? base.items : base ? [base] : [];
    const take = itemTaker(old);
    const taken = new Set<number>();
    for (const item of itemsAt<Node>(change, "remove")) {
      const index = take(item);
      if (index === undefined) {
        this.nothingToRemove(item, itemText(item), old.filter((_, i) => !taken.has(i)).map(itemText));
        continue;
      }
      taken.add(index);
      const inner = [...path, itemText(old[index])];
      this.warnOfOverwriting(old[index], item, inner);
      this.removals.push({ path: inner, at: item });
      this.gone.set(inner.join("\n"), item);
      if (path[0] === "enums") this.problems.removed(itemText(old[index]), item);
    }
    const kept = old.filter((_, i) => !taken.has(i));
    const added = itemsAt<Node>(change, "add");
    for (const item of added) this.reportIfRemoved(item, [...path, itemText(item)]);
    return path[0] === "enums"
      ? this.addWords(list(base ?? change, kept), added, change)
      : list(change, [...kept, ...added]);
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
      this.nothingToRemove(name, step, [...node.entries.keys()], undefined, inner.join(".").length - step.length);
      return node;
    }
    this.removed(value, inner, name);
    this.noteGone(value, inner, name);
    if (value.is !== "map" && value.is !== "list") return without(node, step);
    for (const lost of value.is === "map" ? entriesOf(value).map(({ key }) => key) : value.items) {
      this.warnOfOverwriting(lost, name, inner);
    }
    return withEntries(node, { ...entry, value: value.is === "map" ? mapping(value, []) : list(value, []) });
  }

  private noteGone(emptied: Node, path: Path, at: Place): void {
    if (emptied.is === "scalar") this.gone.set(path.join("\n"), at);
    for (const { key } of entriesOf(emptied)) this.gone.set([...path, key.text].join("\n"), at);
  }

  private removed(old: Node, path: Path, at: Place): void {
    this.removals.push({ path, at });
    // Whatever misses the entry, or finds its owner lacking, does so because of this.
    for (const name of path.slice(-2)) this.problems.removed(name, at);
    const inside = old.is === "list" ? old.items : entriesOf(old).map(({ key }) => key);
    const namesInside = path[0] !== "data" || path.length === 2;
    for (const name of namesInside ? inside : []) if (name.is === "scalar") this.problems.removed(name.text, at);
  }

  /** `start` is the offset of the name within a path such as `data.cards`. */
  private nothingToRemove(at: Node, name: string, present: readonly string[], removal?: Place, start = 0): void {
    const message = `there is no ${quote(name)} to remove`;
    const found = suggestion(name, present);
    const near =
      at.is === "scalar" ? suggestedAt({ written: at, start, end: start + name.length }, found) : found?.words;
    const hint = near ?? "Delete this line, or load first the mod that adds it.";
    const also = removal && [{ at: removal, message: "it is removed here already" }];
    this.problems.add({ code: "nothing-to-remove", at, message, hint, also, missing: name });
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
    const fresh = [...added.values()].filter((word) => !known.has(fold(word.text)));
    if (this.problems.layerOf(at) > 0) reportTwins(fresh, old, this.problems);
    return list(base ?? at, [...old, ...fresh]);
  }

  /** Moves each entry that has a `before` to just ahead of the entry that it names, and drops that key. */
  private order(entries: ReadonlyMap<string, Entry>, areOutcomes: boolean): Entry[] {
    const ahead = new Map<string | undefined, Entry[]>();
    for (const entry of entries.values()) {
      const before = scalarAt(entry.value, "before");
      const isLast = areOutcomes && !child(entry.value, "if");
      if (before && !entries.has(before.text)) {
        const message = `there is no ${quote(before.text)} for this to go before`;
        const hint = suggestFor(before, entries.keys());
        this.problems.add({ code: "unknown-name", at: before, message, hint, missing: before.text });
      } else if (before && isLast) {
        const message = "the outcome with no 'if' is always tried last";
        this.problems.error("bad-definition", before, message, "Give it an 'if', or delete this.");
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

  /** Whether two places are in different mods, and the later one was not written to change the earlier. */
  private clashes(old: Place, at: Place): boolean {
    const layer = this.problems.layerOf(old);
    return layer !== 0 && layer !== this.problems.layerOf(at) && !this.overwrites(layer);
  }

  private warnOfOverwriting(old: Place, at: Place, path: Path): void {
    if (!this.clashes(old, at)) return;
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
