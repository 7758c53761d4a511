/** Compiles the loops that give a value: comprehensions, and functions such as `sum`, `best` and `sorted`. */
import { type ExpressionOf, isNaming, loopNames } from "../../model/expression.js";
import { LIMITS } from "../../problems/limits.js";
import { type Code, type Fragment, joinCode, js, NO_CODE } from "../code.js";
import type { Unit } from "../unit.js";
import { callOfLoop } from "./cache.js";
import {
  checkListLength,
  compileLet,
  compileTest,
  emptyList,
  forEach,
  forEachOfAll,
  startCounts,
  whenEmpty,
} from "./loops.js";
import { isCorrected } from "./operators.js";
import { outside, rangeOf, resultRange, typeRange } from "./ranges.js";
import { compileListItem, compileNamedValue } from "./values.js";

function addTo(unit: Unit, node: ExpressionOf<"loop">, total: Code): Code {
  const item = unit.expression(node.item);
  const sum = js`${total} = ${isCorrected(unit, node.type) ? unit.call("correctedSum", total, item) : js`${total} + ${item}`};`;
  const most = resultRange(rangeOf(unit, node.item), "*", { min: 0, max: LIMITS.work });
  const overflows = outside(total, most, typeRange(node.type));
  const fault = node.overflowsLast ? js`${total} = NaN` : unit.call("sumOverflows", unit.constant(node));
  return overflows ? js`${sum} if ${overflows} ${fault};` : sum;
}

/** Whether a loop is `sum(1 for x in L if C)`, which is how formulas count. */
function isCount({ clauses, item }: ExpressionOf<"loop">): boolean {
  return clauses.length === 1 && !clauses[0].counts && item.is === "literal" && item.value === 1;
}

/** Compiles a count. It adds the test's result as 0 or 1, which avoids a branch that the processor cannot predict. */
function countOf(unit: Unit, node: ExpressionOf<"loop">, total: Code): Code {
  const [{ filter, ...clause }] = node.clauses;
  const test = (): Fragment => (filter ? compileTest(unit, filter, "for", undefined, loopNames(clause)) : 1);
  return forEach(unit, clause, () => js`${total} += ${test()} | 0;`, { owner: node, result: total });
}

function foldOf(unit: Unit, node: ExpressionOf<"loop">): Code {
  const { clauses, item, at } = node;
  const result = unit.temporary();
  const each = (body: () => Code): Code => forEachOfAll(unit, clauses, body, { owner: node, result });
  switch (node.fold) {
    case "list": {
      if (node.isSmall)
        return js`${result} = []; ${each(() => js`${result}.push(${unit.expression(item)});`)} return ${result};`;
      const add = (): Code =>
        js`${checkListLength(unit, js`${result}.length`, at)} ${result}.push(${compileListItem(unit, item)});`;
      return js`${result} = ${emptyList(unit, node, item.type)}; ${each(add)} return ${result};`;
    }
    case "sum": {
      const sum = isCount(node) ? countOf(unit, node, result) : each(() => addTo(unit, node, result));
      const check = node.overflowsLast
        ? js`if (Number.isNaN(${result})) ${unit.call("sumOverflows", unit.constant(node))};`
        : NO_CODE;
      return js`${result} = 0; ${sum} ${check} return ${result};`;
    }
    case "min":
    case "max": {
      const [value, beats] = [unit.temporary(), node.fold === "min" ? js`<` : js`>`];
      const keep = (): Code => js`${value} = ${unit.expression(item)};
if (${result} === undefined || ${value} ${beats} ${result}) ${result} = ${value};`;
      return js`${result} = undefined; ${each(keep)} return ${result} ?? ${whenEmpty(unit, node)};`;
    }
    case "any":
      return js`${each(() => js`if (${unit.expression(item)}) return true;`)} return false;`;
    case "all":
      return js`${each(() => js`if (!${unit.expression(item)}) return false;`)} return true;`;
    case "first":
      return js`${each(() => js`return ${unit.expression(item)};`)} return ${whenEmpty(unit, node)};`;
  }
}

export function compileLoop(unit: Unit, node: ExpressionOf<"loop">): Code {
  if (isNaming(node))
    return js`(${joinCode([...node.clauses.map((clause) => compileLet(unit, clause)), unit.expression(node.item)])})`;
  return callOfLoop(unit, node, () => js`${startCounts(unit, node)}${foldOf(unit, node)}`);
}

function leadersOf(unit: Unit, { clause, score, at }: ExpressionOf<"best">): Code {
  const [leaders, highest, value] = [unit.temporary(), unit.temporary(), unit.temporary()];
  const compare = (): Code => js`${value} = ${unit.expression(score)};
if (${value} > ${highest}) { ${highest} = ${value}; ${leaders} = []; }
if (${value} === ${highest}) ${leaders}.push(${unit.local(clause.local)});`;
  return js`${leaders} = []; ${highest} = -Infinity; ${forEach(unit, clause, compare, { at })} return ${leaders};`;
}

function bestOf(unit: Unit, node: ExpressionOf<"best">): Code {
  const { clause, score, at } = node;
  const [winner, highest, value] = [unit.temporary(), unit.temporary(), unit.temporary()];
  const compare = (): Code => js`${value} = ${unit.expression(score)};
if (${winner} === undefined || ${value} > ${highest}) { ${highest} = ${value}; ${winner} = ${unit.local(clause.local)}; }`;
  return js`${winner} = undefined; ${highest} = 0; ${forEach(unit, clause, compare, { at })} return ${winner} ?? ${whenEmpty(unit, node)};`;
}

export function compileBest(unit: Unit, node: ExpressionOf<"best">): Code {
  return callOfLoop(unit, node, () => (node.keepsTies ? leadersOf(unit, node) : bestOf(unit, node)));
}

export function compileSorted(unit: Unit, node: ExpressionOf<"sorted">): Code {
  const { clause, score, at } = node;
  return callOfLoop(unit, node, () => {
    const [items, keys] = [unit.temporary(), unit.temporary()];
    const add = (): Code =>
      js`${items}.push(${unit.local(clause.local)}); ${keys}.push(${compileNamedValue(unit, score)});`;
    const sorted = unit.call("sortedBy", js`m`, items, keys, unit.constant(at));
    return js`${items} = []; ${keys} = ${emptyList(unit, node, score.type)}; ${forEach(unit, clause, add, { at })} return ${sorted};`;
  });
}
