/** Turns `x in range(a, b)` into `a <= x < b`, unless the range could be too long to make, which is a fault. */
import { type Expression, literal, readLocal } from "../model/expression.js";
import { BOOL, INT } from "../model/types.js";
import { LIMITS } from "../problems/limits.js";
import type { Analysis } from "./analysis.js";
import { letClause } from "./copier.js";
import type { Rewrite } from "./rewrite.js";

/** Makes the formula `start <= value and value < stop`. */
export function isBetween(value: Expression, start: Expression, stop: Expression): Expression {
  const { at } = value;
  const operands: Expression[] = [
    { is: "compare", type: BOOL, at, operator: "<=", left: start, right: value },
    { is: "compare", type: BOOL, at, operator: "<", left: value, right: stop },
  ];
  return { is: "and", type: BOOL, at, operands };
}

/** Gives the start and the stop of a list that is sure to count up in ones. */
function endsOf(analysis: Analysis, list: Expression): readonly Expression[] | undefined {
  const int = (value: number): Expression => literal(INT, list.at, value);
  const known = analysis.valueOf(list);
  if (Array.isArray(known)) {
    const start = Number(known[0]);
    const isRun = Number.isSafeInteger(start + known.length) && known.every((item, i) => item === start + i);
    return isRun && known.length > 2 ? [int(start), int(start + known.length)] : undefined;
  }
  if (list.is !== "function" || list.name !== "range" || list.args.length > 2) return undefined;
  if (analysis.mostItems(list) >= LIMITS.length) return undefined;
  return list.args.length === 1 ? [int(0), list.args[0]] : list.args;
}

export function testRanges(analysis: Analysis): Rewrite {
  return (node) => {
    if (node.is !== "compare" || !["in", "not in"].includes(node.operator) || node.left.type !== INT) return node;
    const ends = endsOf(analysis, node.right);
    if (!ends) return node;
    const { at } = node;
    const clauses = [node.left, ...ends].map((part) => letClause(analysis.copier.newLocal(INT), part));
    const [value, start, stop] = clauses.map(({ local }) => readLocal(local, at));
    const operand = isBetween(value, start, stop);
    const item: Expression = node.operator === "in" ? operand : { is: "not", type: BOOL, at, operand };
    return { is: "loop", fold: "first", type: BOOL, at, clauses, item };
  };
}
