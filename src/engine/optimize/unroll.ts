/**
 * Marks a short loop over constant lists, such as the eight directions on a board, to be compiled once for each of them.
 * In each copy, `d[0]` is a constant, and the processor learns each direction's branches apart.
 */
import type { LoopClause } from "../model/expression.js";
import { nodesIn } from "../model/walk.js";
import { type Analysis, clausesOf } from "./analysis.js";
import type { Rewrite } from "./rewrite.js";

const MOST_TURNS = 8;
const MOST_NODES = 150;

export function unroll(analysis: Analysis): Rewrite {
  const isShort = ({ local, source, bindings = [], isLet }: LoopClause): boolean => {
    const values = local.type.is === "list" && !isLet && bindings.length === 0 && analysis.valueOf(source);
    return Array.isArray(values) && values.length <= MOST_TURNS;
  };
  return (node) => {
    const index = node.is === "loop" ? node.clauses.findIndex(isShort) : -1;
    if (node.is !== "loop" || index < 0) return node;
    // One unrolled loop inside another would multiply the code.
    const [, ...inner] = nodesIn([node]);
    const isUnrolled = inner.length <= MOST_NODES && !inner.flatMap(clausesOf).some((clause) => clause.isUnrolled);
    return {
      ...node,
      clauses: node.clauses.map((clause, i) => ({ ...clause, isUnrolled: isUnrolled && i === index })),
    };
  };
}
