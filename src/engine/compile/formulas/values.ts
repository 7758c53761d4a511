/** What the compiler knows of a formula's value: whether it is a constant, and whether its list must be copied. */

import type { Expression } from "../../model/expression.js";
import { findPop } from "../../model/facts.js";
import { isMutable, type Type, type Value } from "../../model/types.js";
import { bodyOf, calleeOf, childrenOf, type ModelNode } from "../../model/walk.js";
import { ITEMS_PER_TURN } from "../../runtime/machine.js";
import { type Code, js } from "../code.js";
import type { Unit } from "../unit.js";

/** Whether values of a type are compared by `===`, and take no room of their own. */
export function isPlain({ is }: Type): boolean {
  if (is === "list" || is === "text") return false;
  is satisfies "int" | "number" | "bool" | "dice" | "enum" | "entity" | "none" | "nothing";
  return true;
}

/** Builds a range whose ends are known, if it is too short to count as work. */
function shortRange(args: ReadonlyArray<Value | undefined>): number[] | undefined {
  const [start, stop] = args.length === 1 ? [0, args[0]] : args;
  if (args.length > 2 || typeof start !== "number" || typeof stop !== "number") return undefined;
  return stop - start < ITEMS_PER_TURN ? Array.from({ length: stop - start }, (_, i) => start + i) : undefined;
}

/** Gives a formula's value, if it is plainly the same in every game. */
export function constantOf(unit: Unit, node: Expression): Value | undefined {
  const { layout } = unit;
  switch (node.is) {
    case "literal":
      return node.value;
    case "negative":
      return node.operand.is === "literal" ? 0 - Number(node.operand.value) : undefined;
    case "variable":
      return layout.addresses.has(node.variable) ? undefined : node.variable.start;
    case "field": {
      const entity = layout.addresses.has(node.field) ? undefined : constantOf(unit, node.of);
      return typeof entity === "number" ? layout.column(node.field)[entity] : undefined;
    }
    case "list": {
      const items: Value[] = [];
      for (const item of node.items) {
        const value = constantOf(unit, item);
        if (value === undefined) return undefined;
        items.push(value);
      }
      return items;
    }
    case "item": {
      const list = constantOf(unit, node.list);
      const index = Array.isArray(list) ? constantOf(unit, node.index) : undefined;
      return typeof index === "number" ? (list as Value[]).at(index) : undefined;
    }
    case "function":
      return node.name === "range" ? shortRange(node.args.map((arg) => constantOf(unit, arg))) : undefined;
    default:
      // Any other sort is worked out in play, which is always right.
      return undefined;
  }
}

/** Whether a formula always gives a new list that nothing else holds, so that it needs no copy. */
export function isNewList(unit: Unit, node: Expression): boolean {
  switch (node.is) {
    case "list":
      return constantOf(unit, node) === undefined;
    case "arithmetic":
    case "slice":
    case "sorted":
      return true;
    case "loop":
      return node.fold === "list";
    case "function":
      return node.name === "reversed" || (node.name === "range" && constantOf(unit, node) === undefined);
    case "draw":
      return node.name === "shuffled";
    case "call":
      return node.rule.body !== undefined && isNewList(unit, node.rule.body);
    default:
      // The list from any other sort is copied, which is always safe.
      return false;
  }
}

/** Whether a formula may give a list that the state could later change. A list inside a list never changes. */
export function mayChange(unit: Unit, node: Expression): boolean {
  if (node.is === "call" && node.rule.body && constantOf(unit, node.rule.body) !== undefined) return false;
  if (node.is === "loop") return node.fold === "first" && mayChange(unit, node.item);
  return !isNewList(unit, node) && !["item", "best", "draw", "pop"].includes(node.is);
}

/** Marks the operands that a later one may pop from. In `hand + [hand.pop()]`, the first `hand` must be copied. */
export function noteOperandsToCopy(unit: Unit, node: ModelNode): void {
  if (!unit.hasPops || node.is === "if" || node.is === "while" || node.is === "for") return;
  const operands = childrenOf(node);
  const callee = calleeOf(node);
  const lastPop = callee && findPop(bodyOf(callee)) ? operands.length : operands.findLastIndex((one) => findPop([one]));
  for (const operand of node.is === "remember" && !node.isKept ? operands : operands.slice(0, Math.max(0, lastPop)))
    unit.operandsToCopy.add(operand);
}

/** Lists are values, so a list that the state may change is copied. */
function ownList(unit: Unit, node: Expression, canChange: boolean): Code {
  const code = unit.expression(node);
  return canChange && mayChange(unit, node) ? js`${code}.slice()` : code;
}

function isConstant(unit: Unit, node: Expression): boolean {
  return node.is === "table" || constantOf(unit, node) !== undefined;
}

/** Compiles a value that gets a name: a `let`, a routine's argument, or the list of a `for`. */
export function compileNamedValue(unit: Unit, node: Expression, canChange = true): Code {
  if (!isMutable(node.type) || isConstant(unit, node) || node.isSmall) return unit.expression(node);
  const isFixedLet = node.is === "local" && node.local.isLet && !unit.changedLets.has(node.local);
  return unit.call("countShallowCopy", js`m`, ownList(unit, node, canChange && !isFixedLet), unit.constant(node.at));
}

/** Compiles a value that goes into a list, where it counts towards the limit on the state's size. */
export function compileListItem(unit: Unit, node: Expression): Code {
  const count = (helper: "countText" | "countList", code: Code): Code =>
    unit.call(helper, js`m`, code, unit.constant(node.at));
  if (node.type.is === "text") return count("countText", unit.expression(node));
  if (!isMutable(node.type)) return unit.expression(node);
  const list = count("countList", ownList(unit, node, !isConstant(unit, node)));
  // A list that was built an item at a time has spare capacity, which no limit counts. Its copy has none.
  return node.is !== "list" && isNewList(unit, node) ? js`${list}.slice()` : list;
}
