/**
 * Compiles expressions to JavaScript. Each result is in brackets or needs none, so it can be any operator's operand.
 */

import { type Expression, type ExpressionOf, insertsOf } from "../../model/expression.js";
import { isMutable, type Value } from "../../model/types.js";
import type { StateLayout } from "../../runtime/state-layout.js";
import { compilePop } from "../actions/changes.js";
import { type Code, joinCode, js, NO_CODE } from "../code.js";
import { type Mode, Unit } from "../unit.js";
import { compileBest, compileLoop, compileSorted } from "./folds.js";
import { compileCopy, compileDraw, compileFunction } from "./functions.js";
import { emptyList } from "./loops.js";
import { compileArithmetic, compileComparison } from "./operators.js";
import { possibleItems, rangeOf } from "./ranges.js";
import { compileCall, compileDispatch } from "./rules.js";
import { readStored, tableList } from "./storage.js";
import { compileListItem, constantOf, mayChange, noteOperandsToCopy } from "./values.js";

export function newUnit(layout: StateLayout, mode: Mode): Unit {
  return new Unit(layout, mode, compileExpression);
}

function compileItem(unit: Unit, node: ExpressionOf<"item">): Code {
  if (possibleItems(unit, node)) {
    const known = node.list.is === "local" && (unit.unrolledValues.get(node.list.local) as Value[] | undefined);
    if (known) return unit.value(known[Number(constantOf(unit, node.index))]);
    return js`${unit.expression(node.list)}[${unit.expression(node.index)}]`;
  }
  const [list, index] = [unit.temporary(), unit.temporary()];
  const operands = js`${list} = ${unit.expression(node.list)}, ${index} = ${unit.expression(node.index)}`;
  const isCounted = node.index.type.is === "enum" || rangeOf(unit, node.index).min >= 0;
  const other = unit.call("checkedItem", list, index, unit.constant(node));
  return js`(${operands}, ${isCounted ? NO_CODE : js`${index} >= 0 && `}${index} < ${list}.length ? ${list}[${index}] : ${other})`;
}

function compileRow(unit: Unit, node: ExpressionOf<"row">): Code {
  const byKey = (key: Code): Code => unit.call("rowByKey", js`m`, key, unit.constant(node));
  if (!node.table.numbered) return byKey(unit.expression(node.key));
  const key = unit.temporary();
  return js`((${key} = ${unit.expression(node.key)}) > 0 && ${key} < ${node.table.keys.length} ? ${key} : ${byKey(key)})`;
}

function compileReusedList(unit: Unit, { items }: ExpressionOf<"list">): Code {
  const rows = (items as ReadonlyArray<ExpressionOf<"list">>).map((row) => ({
    name: unit.perMachine(js`[${joinCode(row.items.map(() => 0))}]`),
    cells: row.items,
  }));
  const stores = rows.flatMap(({ name, cells }) =>
    cells.map((cell, i) => js`${name}[${i}] = ${unit.expression(cell)}`),
  );
  return js`(${joinCode([...stores, unit.perMachine(js`[${joinCode(rows.map(({ name }) => name))}]`)])})`;
}

function compileList(unit: Unit, node: ExpressionOf<"list">): Code {
  if (node.isReused) return compileReusedList(unit, node);
  if (node.isSmall) return js`[${joinCode(node.items.map((item) => unit.expression(item)))}]`;
  const items = node.items.map((item) => compileListItem(unit, item));
  if (node.items.every(({ type }) => !isMutable(type))) return js`[${joinCode(items)}]`;
  const list = unit.temporary();
  return js`(${list} = ${emptyList(unit, node, node.type)}, ${joinCode(items.map((item) => js`${list}.push(${item})`))}, ${list})`;
}

function compileBounded(unit: Unit, node: ExpressionOf<"bounded">): Code {
  const value = unit.temporary();
  const fault = unit.call("argumentOutOfBounds", unit.constant(node), value);
  const { min, max } = node.bounds;
  return js`((${value} = ${unit.expression(node.operand)}) >= ${min} && ${value} <= ${max} ? ${value} : ${fault})`;
}

/** Compiles the values to insert in a message or an f-string, as an array. */
export function compileInserts(unit: Unit, { pieces }: ExpressionOf<"template">): Code {
  return js`[${joinCode(insertsOf(pieces).map((insert) => unit.expression(insert)))}]`;
}

function compileExpression(unit: Unit, node: Expression): Code {
  const known = constantOf(unit, node);
  if (known !== undefined) return unit.value(known);
  noteOperandsToCopy(unit, node);
  const code = compileNode(unit, node);
  const isCopied = unit.operandsToCopy.has(node) && isMutable(node.type) && mayChange(unit, node);
  return isCopied ? unit.call("countShallowCopy", js`m`, js`${code}.slice()`, unit.constant(node.at)) : code;
}

function compileNode(unit: Unit, node: Expression): Code {
  switch (node.is) {
    case "literal":
      return unit.value(node.value);
    case "local":
      return unit.local(node.local);
    case "variable":
    case "field":
      return readStored(unit, node);
    case "winner":
      return js`(m.winner ?? ${unit.value("none")})`;
    case "seat": {
      const { model, turn } = unit.layout;
      return js`${unit.constant(model.seats?.values)}[${node.who === "mover" ? js`N[${turn}]` : js`m.viewer`}]`;
    }
    case "table":
      return tableList(unit, node.table);
    case "item":
      return compileItem(unit, node);
    case "slice": {
      const from = node.from ? unit.expression(node.from) : 0;
      const to = node.to ? unit.expression(node.to) : js`undefined`;
      return unit.call("slice", js`m`, unit.expression(node.list), from, to, unit.constant(node.at));
    }
    case "pop":
      return compilePop(unit, node);
    case "copy":
      return compileCopy(unit, node);
    case "row":
      return compileRow(unit, node);
    case "call":
      return compileCall(unit, node);
    case "dispatch":
      return compileDispatch(unit, node);
    case "function":
      return compileFunction(unit, node);
    case "draw":
      return compileDraw(unit, node);
    case "list":
      return compileList(unit, node);
    case "loop":
      return compileLoop(unit, node);
    case "best":
      return compileBest(unit, node);
    case "sorted":
      return compileSorted(unit, node);
    case "template":
      return unit.call("template", js`m`, unit.constant(node), compileInserts(unit, node));
    case "not":
      return js`(!${unit.expression(node.operand)})`;
    case "negative":
      return js`(0 - ${unit.expression(node.operand)})`;
    case "and":
    case "or": {
      const operands = node.operands.map((operand) => unit.expression(operand));
      return js`(${joinCode(operands, node.is === "and" ? js` && ` : js` || `)})`;
    }
    case "conditional":
      return js`(${unit.expression(node.test)} ? ${unit.expression(node.yes)} : ${unit.expression(node.no)})`;
    case "arithmetic":
      return compileArithmetic(unit, node);
    case "compare":
      return compileComparison(unit, node);
    case "remember":
      if (node.isKept) return js`(${unit.local(node.local)} ??= ${unit.expression(node.operand)})`;
      return js`(${unit.declare(node.local, rangeOf(unit, node.operand))} = ${unit.expression(node.operand)})`;
    case "narrow":
      return unit.call("narrowed", js`m`, unit.expression(node.operand), unit.constant(node));
    case "bounded":
      return compileBounded(unit, node);
  }
}
