/**
 * Marks the lists that are sure to be small, such as `[[x + d[0], y + d[1]] for d in directions]`. To count a list
 * towards the limit on size takes longer than to make it, so a small one is counted only if it is stored.
 *
 * If a `for` goes over such a list of pairs, the same pairs serve each time. That is safe because the list in a loop's
 * variable is copied wherever it is kept.
 */
import { isPlain } from "../compile/formulas/values.js";
import type { Expression } from "../model/expression.js";
import type { ModelNode } from "../model/walk.js";
import { type Analysis, isComprehension } from "./analysis.js";
import type { Rewrite } from "./rewrite.js";

/** The most values in a small list, with those of the lists inside it. */
const SMALL = 2000;

function mostValues(analysis: Analysis, node: Expression): number {
  if (isPlain(node.type)) return 1;
  if (node.is === "list") return node.items.reduce((sum, item) => sum + mostValues(analysis, item), 1);
  return isComprehension(node) ? 1 + analysis.mostItems(node) * mostValues(analysis, node.item) : Infinity;
}

function isFlatList(node: Expression): boolean {
  return node.is === "list" && node.items.every(({ type }) => isPlain(type));
}

export function markSmallLists(analysis: Analysis, nodes: readonly ModelNode[]): Rewrite {
  const loopedOver = new Set(nodes.flatMap((node) => (node.is === "for" ? node.clause.source : [])));
  return (node, written) => {
    const isMade = node.is === "list" || isComprehension(node);
    if (!isMade || analysis.isConstant(node) || mostValues(analysis, node) > SMALL) return node;
    return {
      ...node,
      isSmall: true,
      isReused: loopedOver.has(written) && node.is === "list" && node.items.every(isFlatList),
    };
  };
}
