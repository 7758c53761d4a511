/**
 * Puts a small rule's formula where it is called, and writes out a comprehension over a few constants as a list. The
 * compiler then knows each copy's arguments, or their ranges, and leaves out the checks that cannot fail.
 */
import { isPlain } from "../compile/formulas/values.js";
import { type Expression, type ExpressionOf, literal } from "../model/expression.js";
import { type Analysis, isComprehension, type Loop } from "./analysis.js";
import type { Rewrite } from "./rewrite.js";

const MOST_WRITTEN_OUT = 8;

function inlined(analysis: Analysis, node: ExpressionOf<"call">): Expression | undefined {
  const { rule, args, type, at } = node;
  const copy = isPlain(type) && !rule.self && rule.body && analysis.copier.applied(rule.takes, args, rule.body);
  if (!copy) return undefined;
  // The call's place and type are kept, as a fault in the formula around it may quote the one and depend on the other.
  return { is: "loop", fold: "first", type, at, clauses: copy.clauses, item: copy.body };
}

function writtenOut(analysis: Analysis, { clauses, item, type, at }: Loop): Expression | undefined {
  const [{ local, source, bindings = [], filter }] = clauses;
  const values = analysis.valueOf(source);
  if (clauses.length > 1 || filter || bindings.length > 0 || !Array.isArray(values)) return undefined;
  if (values.length === 0 || values.length > MOST_WRITTEN_OUT) return undefined;
  const items = values.map((value) => analysis.copier.applied([local], [literal(local.type, at, value)], item)?.body);
  return items.every((one) => one !== undefined) ? { is: "list", type, at, items } : undefined;
}

export function inline(analysis: Analysis): Rewrite {
  return (node) => {
    if (node.is === "call" && !analysis.traitsOf(node).hasEffects) return inlined(analysis, node) ?? node;
    return (isComprehension(node) && !analysis.traitsOf(node).hasEffects && writtenOut(analysis, node)) || node;
  };
}
