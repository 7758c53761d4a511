/** Replaces some parts of a model. Only the parts that hold a replaced one are copied, so a mutant is cheap. */
import type { KindDraft } from "../../engine/check/context.js";
import type { RowDeclaration } from "../../engine/content/declarations.js";
import type { Field, Variable } from "../../engine/model/expression.js";
import type { Model } from "../../engine/model/model.js";
import type { StatementOf } from "../../engine/model/statement.js";
import { addTo } from "../../engine/problems/groups.js";

/** A part of a model, and its replacement. The replacement may hold the old part. */
export type Edit = readonly [old: object, replacement: object];

type ModelProperty = keyof Variable | keyof Field | keyof KindDraft | keyof RowDeclaration | keyof StatementOf<"later">;

/**
 * No edit reaches into these properties, which hold types, data, source text or the checker's own links. Some of them
 * lead round in a circle. They are typed, so that renaming one in the model is a compile error here.
 */
const LEAVES = new Set<string>([
  ...(["at", "type", "table", "given", "owners", "values", "start"] satisfies ModelProperty[]),
  ...(["tableDraft", "declaration", "header", "link"] satisfies ModelProperty[]),
]);

function isPart(value: unknown): value is object {
  const isPlace = (object: object): boolean => "start" in object && "end" in object;
  return typeof value === "object" && value !== null && !isPlace(value);
}

function partsOf(part: object): object[] {
  if (part instanceof Map) return [...part.keys(), ...part.values()].filter(isPart);
  return Object.entries(part).flatMap(([name, value]) => (LEAVES.has(name) || !isPart(value) ? [] : [value]));
}

const parentsByModel = new WeakMap<Model, Map<object, object[]>>();

/** Maps each part to the parts that hold it directly. */
function parentsIn(model: Model): Map<object, object[]> {
  const known = parentsByModel.get(model);
  if (known) return known;
  const parents = new Map<object, object[]>([[model, []]]);
  for (const part of parents.keys()) for (const inner of partsOf(part)) addTo(parents, inner, part);
  parentsByModel.set(model, parents);
  return parents;
}

export class Rewriter {
  private readonly parents: ReadonlyMap<object, readonly object[]>;
  private readonly waiting: Map<object, object>;
  private readonly affected: Set<object>;
  private readonly done = new Map<object, object>();

  constructor(model: Model, edits: readonly Edit[]) {
    this.parents = parentsIn(model);
    this.waiting = new Map(edits);
    this.affected = new Set(this.waiting.keys());
    for (const part of this.affected) for (const parent of this.parents.get(part) ?? []) this.affected.add(parent);
  }

  /** Applies the edits to the model, to a part of it, or to a formula that was checked against it. */
  rewrite<Part>(part: Part): Part {
    if (!isPart(part) || (this.parents.has(part) && !this.affected.has(part))) return part;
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
