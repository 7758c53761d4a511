/**
 * Works out a comprehension in advance if it reads only one or two integers, as the neighbours of a cell do. Its lists
 * for small values of them go in a table. For any other values, it runs as written.
 */
import { type Expression, type Local, literal, readLocal } from "../model/expression.js";
import { BOOL, INT, type ListType, listOf } from "../model/types.js";
import { type ModelNode, nodesIn } from "../model/walk.js";
import { type Analysis, isComprehension } from "./analysis.js";
import { workOutAll } from "./fold-constants.js";
import type { Rewrite } from "./rewrite.js";
import { isBetween } from "./test-ranges.js";

/** The number of values that a table has for each local, by the number of locals. */
const SIDES = [0, 128, 20];
const MOST_TABLES = 20;

/** Gives the locals that a comprehension's table would be indexed by, or none if it can have no table. */
function keysOf(analysis: Analysis, node: Expression): Local[] {
  const { locals, readsState, hasEffects } = analysis.traitsOf(node);
  const keys = [...locals];
  return !readsState && !hasEffects && keys.length < SIDES.length && keys.every(({ type }) => type === INT) ? keys : [];
}

/** Makes the formula `[[node for y in range(side)] for x in range(side)]`. */
function tableFormula(node: Expression, keys: readonly Local[]): Expression {
  const { at } = node;
  const source = literal(listOf(INT), at, [...Array(SIDES[keys.length]).keys()]);
  return keys.reduceRight<Expression>(
    (item, local) => ({ is: "loop", fold: "list", type: listOf(item.type), at, clauses: [{ local, source }], item }),
    node,
  );
}

/** Makes the formula `table[x][y] if 0 <= x < side and 0 <= y < side else node`. */
function lookUp(table: Expression, node: Expression, keys: readonly Local[]): Expression {
  const { type, at } = node;
  const indexes = keys.map((key) => readLocal(key, at));
  const operands = indexes.map((index) => isBetween(index, literal(INT, at, 0), literal(INT, at, SIDES[keys.length])));
  const yes = indexes.reduce<Expression>(
    (list, index) => ({ is: "item", type: (list.type as ListType).of, at, list, index }),
    table,
  );
  return { is: "conditional", type, at, test: { is: "and", type: BOOL, at, operands }, yes, no: node };
}

export function tabulate(analysis: Analysis, nodes: readonly ModelNode[]): Rewrite {
  const found: Expression[] = [];
  const covered = new Set<ModelNode>();
  for (const node of nodes) {
    if (found.length === MOST_TABLES) break;
    if (!("type" in node) || !isComprehension(node) || covered.has(node)) continue;
    if (keysOf(analysis, node).length > 0) found.push(node);
    else if (analysis.traitsOf(node).locals.size > 0 || analysis.traitsOf(node).readsState) continue;
    for (const inner of nodesIn([node])) covered.add(inner);
  }
  const formulas = found.map((node) => tableFormula(node, keysOf(analysis, node)));
  const tables = workOutAll(analysis, formulas);
  return (node, written) => {
    const formula = isComprehension(written) ? formulas[found.indexOf(written)] : undefined;
    const table = formula && tables.get(formula);
    if (!formula || table === undefined) return node;
    // Another pass may have replaced a parameter, which then keeps its id.
    const locals = [...analysis.traitsOf(node).locals];
    const keys = keysOf(analysis, written).map((key) => locals.find(({ id }) => id === key.id));
    return keys.every((key) => key !== undefined) ? lookUp(literal(formula.type, node.at, table), node, keys) : node;
  };
}
