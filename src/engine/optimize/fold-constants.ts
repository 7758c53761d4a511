/**
 * Works out, once, each formula that reads nothing that changes. A rule such as `[[x, y] for x in range(8) for y in
 * range(8)]` is then built once, and not at each use. A formula that faults is left to fault in play.
 */
import { compileFormulas } from "../compile/program.js";
import { type Expression, literal } from "../model/expression.js";
import type { Value } from "../model/types.js";
import { childrenOf, type ModelNode } from "../model/walk.js";
import { Machine } from "../runtime/machine.js";
import { unlessRuleFails } from "../runtime/rule-error.js";
import { SizeCounter } from "../runtime/size.js";
import type { Analysis } from "./analysis.js";
import type { Rewrite } from "./rewrite.js";

/** These keep loading quick and small. They are for all of a game's constants together. */
const MOST_CONSTANTS = 300;
const MOST_WORK = 200_000;
const MOST_ITEMS = 200_000;

/** Finds the largest formulas that are the same in every game, and that the compiler does not already see to be. */
function findConstants(analysis: Analysis, nodes: readonly ModelNode[]): Expression[] {
  const constants: Expression[] = [];
  const covered = new Set<ModelNode>();
  for (const node of nodes) {
    if (constants.length === MOST_CONSTANTS) break;
    if (!covered.has(node)) {
      if (!("type" in node)) continue;
      const { locals, readsState, hasEffects } = analysis.traitsOf(node);
      // A message must stay a template, but what it inserts may be folded.
      if (locals.size > 0 || readsState || hasEffects || node.is === "template") continue;
      if (node.is !== "table" && !analysis.isConstant(node)) constants.push(node);
    }
    for (const child of childrenOf(node)) covered.add(child);
  }
  return constants;
}

/** Gives the values of constant formulas. One that faults has none, and nor has any from the first that takes too much. */
export function workOutAll({ layout }: Analysis, constants: Expression[]): Map<Expression, Value | undefined> {
  if (constants.length === 0) return new Map();
  const machine = new Machine(layout.start, layout.model);
  machine.limitWork(MOST_WORK);
  const size = new SizeCounter();
  const values = new Map<Expression, Value | undefined>();
  for (const [i, workOut] of compileFormulas(constants, layout)(machine).entries()) {
    const value = unlessRuleFails(workOut);
    size.add(value);
    if (machine.work < 0 || size.items > MOST_ITEMS) break;
    values.set(constants[i], value);
  }
  return values;
}

export function foldConstants(analysis: Analysis, nodes: readonly ModelNode[]): Rewrite {
  const values = workOutAll(analysis, findConstants(analysis, nodes));
  return (node, written) => {
    const value = values.get(written);
    return value === undefined ? node : literal(node.type, node.at, value);
  };
}
