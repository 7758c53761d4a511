/** The values that a command's argument can have. */
import { LIMITS } from "../problems/limits.js";
import type { Parameter } from "./expression.js";
import { entitiesOf, type Value } from "./types.js";

export function choiceCount({ type, bounds, from }: Parameter): number {
  if (from) return 1;
  if (type.is === "entity") return entitiesOf(type).length;
  if (type.is === "enum") return type.words.length;
  return bounds ? bounds.max - bounds.min + 1 : 2;
}

/** Lists the first `most` choices of an argument that has no `from`. */
export function choicesOf(parameter: Parameter, most: number = LIMITS.length): Value[] {
  const { type, bounds } = parameter;
  if (type.is === "entity") return entitiesOf(type).slice(0, most);
  if (type.is === "bool") return [false, true].slice(0, most);
  return Array.from({ length: Math.min(most, choiceCount(parameter)) }, (_, i) => (bounds?.min ?? 0) + i);
}

/** Counts an action's moves, refused or not. An argument with `from` counts as having one choice. */
export function moveCount(takes: readonly Parameter[]): number {
  return takes.reduce((product, parameter) => product * choiceCount(parameter), 1);
}
