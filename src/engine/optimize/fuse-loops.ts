/**
 * Goes through a comprehension without building it. `sum([c.cost for c in hand if c.red])` becomes one loop, and so do
 * `len`, `min`, `max`, `count`, `in`, `any`, `all`, `first` and another comprehension, also where a rule gives the list.
 *
 * As written, the whole list (the producer) is made before the loop over it (the consumer) starts. Fused, they take
 * turns. So neither may have effects, and at most one may be able to fault, or another fault could come first.
 */
import { isPlain } from "../compile/formulas/values.js";
import {
  type Expression,
  type ExpressionOf,
  isNaming,
  type LoopClause,
  literal,
  readLocal,
} from "../model/expression.js";
import { BOOL, INT, isNumeric } from "../model/types.js";
import { LIMITS } from "../problems/limits.js";
import { type Analysis, isComprehension, type Loop } from "./analysis.js";
import { letClause } from "./copier.js";
import type { Rewrite } from "./rewrite.js";

/** Gives the comprehension that makes a list, if one does. The arguments of a rule become its first clauses. */
function comprehensionOf(analysis: Analysis, list: Expression): Loop | undefined {
  if (isComprehension(list)) return list;
  if (list.is !== "call" || list.rule.self || !list.rule.body) return undefined;
  const body = comprehensionOf(analysis, list.rule.body);
  const copy = body && analysis.copier.applied(list.rule.takes, list.args, body);
  return copy && isComprehension(copy.body)
    ? { ...copy.body, clauses: [...copy.clauses, ...copy.body.clauses] }
    : undefined;
}

/** Gives a list's comprehension, with a count of its items if they could pass the limit on length. */
function producerOf(analysis: Analysis, list: Expression): Loop | undefined {
  const loop = comprehensionOf(analysis, list);
  if (!loop || analysis.traitsOf(list).hasEffects) return undefined;
  if (analysis.mostTurns(loop.clauses) <= LIMITS.length) return loop;
  const last = loop.clauses[loop.clauses.length - 1];
  return {
    ...loop,
    clauses: loop.clauses.with(-1, { ...last, counts: { local: analysis.copier.newLocal(INT), at: loop.at } }),
  };
}

/** Lists the parts of an unused value that must still be worked out, because they may fault. */
function unsafeParts(analysis: Analysis, value: Expression): Expression[] {
  if (analysis.isSafe(value)) return [];
  return value.is === "list" ? value.items.flatMap((item) => unsafeParts(analysis, item)) : [value];
}

function countOf({ at }: Expression, clauses: readonly LoopClause[]): Loop {
  return { is: "loop", fold: "sum", type: INT, at, clauses, item: literal(INT, at, 1) };
}

function comparedWithZero(left: Expression, operator: ">" | "=="): Expression {
  return { is: "compare", type: BOOL, at: left.at, operator, left, right: literal(INT, left.at, 0) };
}

/**
 * Whether a consumer reads no local that its list does not. If it read another, such as a move's argument, the fused
 * loop would run for each move, where the list is cached for them all.
 */
function keepsCache(analysis: Analysis, consumer: Expression, list: Expression): boolean {
  const { locals } = analysis.traitsOf(list);
  return [...analysis.traitsOf(consumer).locals].every((local) => locals.has(local));
}

/** Counts the items of a list that are equal to `wanted`. */
function fuseSearch(analysis: Analysis, node: Expression, list: Expression, wanted: Expression): Loop | undefined {
  const isSimple = wanted.is === "local" || wanted.is === "variable" || analysis.isConstant(wanted);
  const producer = isSimple && isPlain(wanted.type) && analysis.isSafe(wanted) && producerOf(analysis, list);
  if (!producer || !keepsCache(analysis, node, list)) return undefined;
  const { at } = node;
  const local = analysis.copier.newLocal(producer.item.type);
  const test: Expression = { is: "compare", type: BOOL, at, operator: "==", left: readLocal(local, at), right: wanted };
  return countOf(node, [...producer.clauses, letClause(local, producer.item, test)]);
}

function fuseFunction(analysis: Analysis, node: ExpressionOf<"function">): Expression | undefined {
  const { name, args, type, at } = node;
  if (name === "count") return fuseSearch(analysis, node, args[0], args[1]);
  const isExtreme = (name === "min" || name === "max") && args.length === 1 && isNumeric(type);
  const producer = (isExtreme || name === "len") && producerOf(analysis, args[0]);
  if (!producer) return undefined;
  if (isExtreme) return { is: "loop", fold: name, type, at, clauses: producer.clauses, item: producer.item };
  const checks = unsafeParts(analysis, producer.item).map((part) =>
    letClause(analysis.copier.newLocal(part.type), part),
  );
  return countOf(node, [...producer.clauses, ...checks]);
}

function fuseLoop(analysis: Analysis, node: Loop): Expression | undefined {
  const [{ local, source, bindings, filter }, ...others] = node.clauses;
  const producer = others.length === 0 && !bindings?.length && producerOf(analysis, source);
  if (!producer || analysis.traitsOf(node).hasEffects || !keepsCache(analysis, node, source)) return undefined;
  const { fold, item, at } = node;
  const clauses = [...producer.clauses, letClause(local, producer.item, filter)];
  if (analysis.canStopEarly(producer)) return { ...node, clauses };
  if (fold === "first" || !analysis.isSafe(filter) || !analysis.isSafe(item)) return undefined;
  if (fold !== "any" && fold !== "all") return { ...node, clauses, overflowsLast: true };
  // The producer must run to its end, so the items that would settle the test are counted.
  const settles: Expression = fold === "any" ? item : { is: "not", type: BOOL, at, operand: item };
  const count = countOf(node, [
    ...clauses,
    letClause(analysis.copier.newLocal(BOOL), literal(BOOL, at, true), settles),
  ]);
  return comparedWithZero(count, fold === "any" ? ">" : "==");
}

/** Turns `all([a, b])` into `a and b`, after both have been worked out, and `any` likewise. */
function fuseTests(analysis: Analysis, { fold, clauses, item, at }: Loop): Expression | undefined {
  const [{ local, source, bindings, filter, counts }] = clauses;
  const isWhole = clauses.length === 1 && !bindings?.length && !filter && !counts;
  if ((fold !== "any" && fold !== "all") || !isWhole || item.is !== "local" || item.local !== local) return undefined;
  if (source.is !== "list" || source.items.length < 2) return undefined;
  const lets = source.items.map((test) => letClause(analysis.copier.newLocal(BOOL), test));
  const operands = lets.map((clause) => readLocal(clause.local, at));
  const result: Expression = { is: fold === "all" ? "and" : "or", type: BOOL, at, operands };
  return { is: "loop", fold: "first", type: BOOL, at, clauses: lets, item: result };
}

function fuse(analysis: Analysis, node: Expression): Expression | undefined {
  if (node.is === "function") return fuseFunction(analysis, node);
  if (node.is === "loop" && !isNaming(node)) return fuseTests(analysis, node) ?? fuseLoop(analysis, node);
  if (node.is !== "compare" || (node.operator !== "in" && node.operator !== "not in")) return undefined;
  const count = fuseSearch(analysis, node, node.right, node.left);
  return count && comparedWithZero(count, node.operator === "in" ? ">" : "==");
}

export function fuseLoops(analysis: Analysis): Rewrite {
  return (node) => fuse(analysis, node) ?? node;
}
