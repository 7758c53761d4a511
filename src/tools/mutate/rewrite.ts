/** Replaces some parts of a model. Only the parts that hold a replaced one are copied, so a mutant is cheap. */
import type { KindDraft } from "../../engine/check/context.js";
import type { RowDeclaration } from "../../engine/content/declarations.js";
import type { Field, Variable } from "../../engine/model/expression.js";
import type { Model } from "../../engine/model/model.js";
import type { StatementOf } from "../../engine/model/statement.js";
import { mapParts } from "../../engine/optimize/rewrite.js";
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { addTo } from "../../engine/problems/groups.js";
import { memoize } from "../../engine/problems/memoize.js";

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

function isLeaf(name: string, value: object): boolean {
  const isPlace = "start" in value && "end" in value;
  return isPlace || LEAVES.has(name);
}

/** Maps each part of a model to the parts that hold it directly. */
const parentsIn = memoize((model: Model): ReadonlyMap<object, readonly object[]> => {
  const parents = new Map<object, object[]>([[model, []]]);
  for (const part of parents.keys()) {
    const note = (inner: object): object => {
      addTo(parents, inner, part);
      return inner;
    };
    mapParts(part, note, isLeaf);
  }
  return parents;
}, new WeakMap());

/** Makes a game with some edits. It throws a ContentError if `sets` or `seats` then fail. */
export function editedGame(game: CompiledGame, edits: readonly Edit[]): CompiledGame {
  const parents = parentsIn(game.model);
  const waiting = new Map(edits);
  const affected = new Set(waiting.keys());
  for (const part of affected) for (const parent of parents.get(part) ?? []) affected.add(parent);
  const done = new Map<object, object>();
  // A part that is not in the model, such as a replacement or a scenario's `expect`, may hold an affected one.
  const rewrite = (part: object): object => {
    if (parents.has(part) && !affected.has(part)) return part;
    const replacement = waiting.get(part);
    waiting.delete(part);
    const result = replacement ? rewrite(replacement) : (done.get(part) ?? mapParts(part, rewrite, isLeaf));
    done.set(part, result);
    return result;
  };
  return game.rewritten(<Part>(part: Part) => rewrite(part as object) as Part);
}
