/**
 * Works out once what is the same in every turn of a loop, such as `sum(theirs)` in `[p for p in pits if sum(theirs) >
 * p]`. It is still worked out where it is first needed, and then remembered, so it faults only where it would have.
 */
import { type Expression, isNaming, type Local, type LoopClause, localsOf } from "../model/expression.js";
import { calleeOf, isLoop, nodesIn, operandsOf } from "../model/walk.js";
import type { Analysis, Loop } from "./analysis.js";
import { mapOperands, type Rewrite } from "./rewrite.js";

/** Whether a formula costs more to work out than to remember. */
function isCostly(formula: Expression): boolean {
  const scans = (node: Expression): boolean =>
    node.is === "function" ? !["len", "abs", "range"].includes(node.name) : node.is === "slice" && !node.isInPlace;
  return (nodesIn([formula]) as Expression[]).some(
    (node) => (isLoop(node) && !isNaming(node)) || calleeOf(node) || scans(node),
  );
}

function hoistFrom(analysis: Analysis, loop: Loop): Loop {
  const { clauses } = loop;
  const names = clauses.map(localsOf);
  const forgets = clauses.map((): Local[] => []);

  /** Rewrites a formula that stands inside the first `depth` clauses. */
  function hoisted(node: Expression, depth: number): Expression {
    if (operandsOf(node).length === 0 || (node.is === "remember" && node.isKept)) return node;
    const { locals } = analysis.traitsOf(node);
    const lastRead = names.findLastIndex((own) => own.some((local) => locals.has(local)));
    const repeating = clauses.findIndex(({ isLet }, i) => i > lastRead && i < depth && !isLet);
    if (repeating >= 0 && ![...locals].some((local) => analysis.isRemembered(local)) && isCostly(node)) {
      const local = analysis.copier.newLocal(node.type);
      forgets[repeating].push(local);
      return { is: "remember", type: node.type, at: node.at, local, operand: node, isKept: true };
    }
    // An inner loop has names of its own, and is a function that cannot set this one's locals.
    return isLoop(node) ? node : mapOperands(node, (operand) => hoisted(operand, depth));
  }

  // A loop reads some sorts of list without building them, so only their operands are hoisted.
  const inSource = (source: Expression, depth: number): Expression =>
    ["list", "slice", "function"].includes(source.is)
      ? mapOperands(source, (operand) => hoisted(operand, depth))
      : hoisted(source, depth);
  const rewritten = clauses.map(
    (clause, i): LoopClause => ({
      ...clause,
      source: inSource(clause.source, i),
      filter: clause.filter && hoisted(clause.filter, i + 1),
    }),
  );
  const item = hoisted(loop.item, clauses.length);
  if (forgets.every(({ length }) => length === 0)) return loop;
  return {
    ...loop,
    item,
    clauses: rewritten.map((one, i) => ({ ...one, forgets: forgets[i].concat(one.forgets ?? []) })),
  };
}

export function hoist(analysis: Analysis): Rewrite {
  return (node) => (node.is === "loop" && !analysis.traitsOf(node).hasEffects ? hoistFrom(analysis, node) : node);
}
