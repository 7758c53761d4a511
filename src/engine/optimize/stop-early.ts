/**
 * Stops counting at the first item, where a count is only compared with none. `sum(1 for x in L if C) > 0` becomes
 * `any(true for x in L if C)`, unless a later turn could fault. A `for` also stops once its filter can never hold again.
 */
import { type Expression, type ExpressionOf, type LoopClause, literal } from "../model/expression.js";
import { BOOL } from "../model/types.js";
import type { ModelNode } from "../model/walk.js";
import type { Analysis } from "./analysis.js";
import type { Rewrite } from "./rewrite.js";

const MEANS_SOME = ["> 0", "!= 0", ">= 1"];
const MEANS_NONE = ["== 0", "<= 0", "< 1"];

function asAny(analysis: Analysis, { left, operator, right, at }: ExpressionOf<"compare">): Expression | undefined {
  const isCount = left.is === "loop" && left.fold === "sum" && left.item.is === "literal" && left.item.value === 1;
  if (!isCount || right.is !== "literal" || !analysis.canStopEarly(left)) return undefined;
  const any: Expression = { ...left, fold: "any", type: BOOL, item: literal(BOOL, at, true) };
  const test = `${operator} ${right.value}`;
  if (MEANS_SOME.includes(test)) return any;
  return MEANS_NONE.includes(test) ? { is: "not", type: BOOL, at, operand: any } : undefined;
}

/** Finds a filter such as the `i < len(seen)` of `for i in range(50)`. A turn that it skips changes nothing, and `i` only grows. */
function endingFilter(analysis: Analysis, { local, source, bindings = [], filter }: LoopClause): Expression[] {
  const isRising = source.is === "function" && source.name === "range" && source.args.length < 3;
  if (!isRising || bindings.length > 0 || filter?.is !== "compare" || !["<", "<="].includes(filter.operator)) return [];
  const { locals, hasEffects } = analysis.traitsOf(filter.right);
  return filter.left.is === "local" && filter.left.local === local && !locals.has(local) && !hasEffects ? [filter] : [];
}

export function stopEarly(analysis: Analysis, nodes: readonly ModelNode[]): Rewrite {
  const ending = new Set(nodes.flatMap((node) => (node.is === "for" ? endingFilter(analysis, node.clause) : [])));
  return (node, written) => {
    if (ending.has(written)) return { ...node, endsLoop: true };
    return (node.is === "compare" && asAny(analysis, node)) || node;
  };
}
