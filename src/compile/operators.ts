/** The code of each operator. */
import type { ArithmeticStep, ComparisonOperator, ExpressionOf } from "../model/expression.js";
import type { Type } from "../model/types.js";
import type { Span } from "../problems/written.js";
import { type Code, joinCode, js } from "./code.js";
import type { Unit } from "./unit.js";
import { constantOf, isNewList } from "./values.js";

/** A test that a result is one that its type holds exactly. It leaves the result in `into`. */
export function isInRange(type: Type, into: Code, result: Code): Code {
  const largest = type.is === "int" ? Number.MAX_SAFE_INTEGER : Number.MAX_VALUE;
  return js`(${into} = ${result}) <= ${largest} && ${into} >= ${-largest}`;
}

/** One step of a chain, which changes `total`. `|| 0` turns -0 into 0. */
function compileStep(unit: Unit, node: ExpressionOf<"arithmetic">, index: number, total: Code): Code {
  const { operator, operand, type, at }: ArithmeticStep = node.steps[index];
  const right = unit.expression(operand);
  if (type.is === "text") return js`${total} = ${unit.call("joinedTexts", js`m`, total, right, unit.constant(at))}`;
  if (type.is === "list") {
    const isOwn = index > 0 || isNewList(unit, node.first);
    return js`${total} = ${unit.call("joined", js`m`, total, right, isOwn, unit.constant(at))}`;
  }
  const fault = (helper: "stepOverflows" | "dividesByZero"): Code => unit.call(helper, unit.constant(node), index);
  const checked = (result: Code): Code => js`${isInRange(type, total, result)} || ${fault("stepOverflows")}`;
  const divisor = (): Code => (constantOf(unit, operand) ? right : js`(${right} || ${fault("dividesByZero")})`);
  switch (operator) {
    case "+":
      return checked(js`${total} + ${right}`);
    case "-":
      return checked(js`${total} - ${right}`);
    case "*":
      return checked(js`${total} * ${right} || 0`);
    case "/":
      return checked(js`${total} / ${divisor()} || 0`);
    case "//":
      // Below 2^53, a quotient is never so near a whole number that it is rounded to it.
      return js`${total} = Math.floor(${total} / ${divisor()}) || 0`;
    case "%":
      return js`${total} = ${unit.call("modulo", total, divisor())}`;
  }
}

export function compileArithmetic(unit: Unit, node: ExpressionOf<"arithmetic">): Code {
  const total = unit.temporary();
  const steps = node.steps.map((_, i) => compileStep(unit, node, i, total));
  return js`(${total} = ${unit.expression(node.first)}, ${joinCode(steps)}, ${total})`;
}

/** Whether values of a type are compared by what they hold, where others are compared by `===`. */
function isCompound({ is }: Type): boolean {
  return is === "list" || is === "text";
}

/** Where an item first is in a list, or -1. */
export function indexOf(unit: Unit, type: Type, item: Code, list: Code, at: Span): Code {
  return unit.call(isCompound(type) ? "indexOfEqual" : "indexOfPlain", js`m`, item, list, unit.constant(at));
}

/** Up to this many constants, `in` is a row of comparisons. */
const FEW = 8;

function compileMembership(unit: Unit, { left, right, at }: ExpressionOf<"compare">): Code {
  const item = unit.expression(left);
  if (right.type.is === "text")
    return unit.call("textIncludes", js`m`, item, unit.expression(right), unit.constant(at));
  const known = constantOf(unit, right);
  if (!Array.isArray(known) || known.length > FEW || isCompound(left.type)) {
    return js`(${indexOf(unit, left.type, item, unit.expression(right), at)} >= 0)`;
  }
  const value = unit.temporary();
  const tests = known.map((one) => js`${value} === ${unit.value(one)}`);
  return js`(${value} = ${item}, ${tests.length > 0 ? joinCode(tests, js` || `) : false})`;
}

const COMPARISONS: Readonly<Record<Exclude<ComparisonOperator, "in" | "not in">, Code>> = {
  "==": js`===`,
  "!=": js`!==`,
  "<": js`<`,
  "<=": js`<=`,
  ">": js`>`,
  ">=": js`>=`,
};

export function compileComparison(unit: Unit, node: ExpressionOf<"compare">): Code {
  const { operator, left, right, at } = node;
  if (operator === "in") return compileMembership(unit, node);
  if (operator === "not in") return js`(!${compileMembership(unit, node)})`;
  const [a, b, symbol] = [unit.expression(left), unit.expression(right), COMPARISONS[operator]];
  if (!isCompound(left.type)) return js`(${a} ${symbol} ${b})`;
  if (operator === "==" || operator === "!=")
    return js`(${unit.call("equal", js`m`, a, b, unit.constant(at))} ${symbol} true)`;
  return js`(${unit.call("compareTexts", js`m`, a, b, unit.constant(at))} ${symbol} 0)`;
}
