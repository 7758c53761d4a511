/** A model with some of its parts replaced. Only what holds a replaced part is copied, so that it is cheap. */
import type { Model } from "../../engine/model/model.js";
import { addTo } from "../../engine/problems/groups.js";

/** A part of a model, and what stands in its stead. The new part may hold the old one. */
export type Edit = readonly [old: object, replacement: object];

/** Properties that hold only types, data or what the checker left behind, which no edit reaches into. */
const LEAVES = new Set(["at", "type", "table", "given", "owners", "values", "start", "home", "declaration", "header"]);

function isPart(value: unknown): value is object {
  const isPlace = (object: object): boolean => "start" in object && "end" in object;
  return typeof value === "object" && value !== null && !isPlace(value);
}

function partsOf(part: object): object[] {
  if (part instanceof Map) return [...part.keys(), ...part.values()].filter(isPart);
  return Object.entries(part).flatMap(([name, value]) => (LEAVES.has(name) || !isPart(value) ? [] : [value]));
}

const holdersByModel = new WeakMap<Model, Map<object, object[]>>();

/** For each part, the parts that hold it directly. */
function holdersIn(model: Model): Map<object, object[]> {
  const known = holdersByModel.get(model);
  if (known) return known;
  const holders = new Map<object, object[]>([[model, []]]);
  for (const part of holders.keys()) for (const inner of partsOf(part)) addTo(holders, inner, part);
  holdersByModel.set(model, holders);
  return holders;
}

export class Rewriter {
  private readonly holders: ReadonlyMap<object, readonly object[]>;
  private readonly waiting: Map<object, object>;
  private readonly affected: Set<object>;
  private readonly done = new Map<object, object>();

  constructor(model: Model, edits: readonly Edit[]) {
    this.holders = holdersIn(model);
    this.waiting = new Map(edits);
    this.affected = new Set(this.waiting.keys());
    for (const part of this.affected) for (const holder of this.holders.get(part) ?? []) this.affected.add(holder);
  }

  /** The model, a part of it, or a formula that was checked against it, with the edits made. */
  rewrite<Part>(part: Part): Part {
    if (!isPart(part) || (this.holders.has(part) && !this.affected.has(part))) return part;
    const replacement = this.waiting.get(part);
    this.waiting.delete(part);
    const result = replacement ? this.rewrite(replacement) : (this.done.get(part) ?? this.copy(part));
    this.done.set(part, result);
    return result as Part;
  }

  private copy(part: object): object {
    if (partsOf(part).every((inner) => this.rewrite(inner) === inner)) return part;
    if (part instanceof Map) return new Map([...part].map(([key, value]) => [this.rewrite(key), this.rewrite(value)]));
    if (Array.isArray(part)) return part.map((item) => this.rewrite(item));
    const entries = Object.entries(part);
    return Object.fromEntries(entries.map(([name, value]) => [name, LEAVES.has(name) ? value : this.rewrite(value)]));
  }
}
