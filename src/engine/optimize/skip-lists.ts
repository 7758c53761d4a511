/**
 * Leaves out the list that a loop goes over, where its items are at hand. `for n in [f(x)]` only names a value, and
 * `sum(pits[a:b])` reads `pits` where it is. The loop must have no effects, so that those items stay as they are.
 */
import type { LoopClause } from "../model/expression.js";
import type { Analysis } from "./analysis.js";
import type { Rewrite } from "./rewrite.js";

function withoutList(clause: LoopClause): LoopClause {
  const { source, bindings, isLet } = clause;
  if (source.is === "list" && source.items.length === 1 && !bindings?.length && !isLet)
    return { ...clause, isLet: true };
  if (source.is === "slice" && !source.isInPlace) return { ...clause, source: { ...source, isInPlace: true } };
  const body = source.is === "call" && source.args.length === 0 ? source.rule.body : undefined;
  return body?.is === "slice" ? withoutList({ ...clause, source: body }) : clause;
}

export function skipLists(analysis: Analysis): Rewrite {
  return (node) => {
    if (node.is !== "loop" || analysis.traitsOf(node).hasEffects) return node;
    const clauses = node.clauses.map(withoutList);
    return clauses.every((clause, i) => clause === node.clauses[i]) ? node : { ...node, clauses };
  };
}
