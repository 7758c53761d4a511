/**
 * Gives an argument a `min` and a `max` in place of a `from` that is a constant range, such as `range(size)`. Its moves
 * are then listed by counting, and the compiler knows its range.
 */
import { moveCount } from "../model/choices.js";
import type { Parameter } from "../model/expression.js";
import { actionsOf } from "../model/model.js";
import { INT } from "../model/types.js";
import { LIMITS } from "../problems/limits.js";
import type { Analysis } from "./analysis.js";

function withBounds(analysis: Analysis, parameter: Parameter): Parameter {
  const { from, type, bounds, test, say } = parameter;
  if (type !== INT || bounds || test || say) return parameter;
  if (from?.is !== "function" || from.name !== "range" || from.args.length > 2) return parameter;
  const ends = from.args.map((arg) => analysis.valueOf(arg));
  const [start, stop] = ends.length === 1 ? [0, ends[0]] : ends;
  const isFixed = typeof start === "number" && typeof stop === "number" && start < stop;
  return isFixed ? { ...parameter, from: undefined, bounds: { min: start, max: stop - 1 } } : parameter;
}

export function fixChoices(analysis: Analysis): ReadonlyMap<Parameter, Parameter> {
  const actions = actionsOf(analysis.layout.model);
  const fixed = actions.map(({ takes }) => takes.map((parameter) => withBounds(analysis, parameter)));
  // Fixed choices count towards the limit on moves even when they are refused, and those of a `from` do not.
  if (fixed.reduce((total, takes) => total + moveCount(takes), 0) > LIMITS.length) return new Map();
  const pairs = actions.flatMap(({ takes }, i) => takes.map((parameter, j) => [parameter, fixed[i][j]] as const));
  return new Map(pairs.filter(([old, replacement]) => old !== replacement));
}
