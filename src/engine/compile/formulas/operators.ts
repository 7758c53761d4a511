/** Compiles arithmetic and comparisons. */

import type { ArithmeticStep, ComparisonOperator, ExpressionOf } from "../../model/expression.js";
import { type Bounds, INT, type Type } from "../../model/types.js";
import type { Span } from "../../problems/source-text.js";
import { type Code, joinCode, js, NO_CODE } from "../code.js";
import type { Unit } from "../unit.js";
import { outside, rangeOf, resultRange, stepRange, typeRange } from "./ranges.js";
import { readStored } from "./storage.js";
import { constantOf, isPlain } from "./values.js";

const INT32: Bounds = { min: -(2 ** 31), max: 2 ** 31 - 1 };

/** Whether results of this type are corrected for binary error, as decimals.ts describes. */
export function isCorrected(unit: Unit, type: Type): boolean {
  return type.is === "number" && unit.layout.model.edition.correctsDecimals;
}

/** Compiles one step of a chain such as `a + b - c`. It updates `total`, which is known to be within `before`. */
function compileStep(unit: Unit, node: ExpressionOf<"arithmetic">, index: number, total: Code, before: Bounds): Code {
  const { operator, operand, type, at }: ArithmeticStep = node.steps[index];
  const right = unit.expression(operand);
  if (operator === "*" && (type.is === "text" || type.is === "list")) {
    const [value, times] = operand.type === INT ? [total, right] : [right, total];
    const helper = type.is === "text" ? "repeatedText" : "repeated";
    return js`${total} = ${unit.call(helper, js`m`, value, times, unit.constant(at))}`;
  }
  if (type.is === "text")
    return js`${total} = ${unit.call("newText", js`m`, js`${total} + ${right}`, unit.constant(at))}`;
  if (type.is === "list")
    return js`${total} = ${unit.call("joined", js`m`, total, right, index > 0, unit.constant(at))}`;
  const by = rangeOf(unit, operand);
  const fault = (helper: "stepOverflows" | "dividesByZero"): Code => unit.call(helper, unit.constant(node), index);
  const divisor = (): Code => (by.min > 0 || by.max < 0 ? right : js`(${right} || ${fault("dividesByZero")})`);
  const overflows = outside(total, resultRange(before, operator, by), typeRange(type));
  const checked = (result: Code): Code =>
    js`${total} = ${result}${overflows ? js`, ${overflows} && ${fault("stepOverflows")}` : NO_CODE}`;
  const isNonNegative = before.min >= 0 && by.min >= 0;
  // Where a sign may be negative, this turns -0 into 0.
  const signed = isNonNegative ? NO_CODE : js` || 0`;
  const isDecimal = isCorrected(unit, type);
  // One integer divided by another is already as near to the true quotient as a number can be.
  const isExact = !isDecimal || (operand.type === INT && (node.steps[index - 1] ?? node.first).type === INT);
  const corrected = (result: Code): Code => (isExact ? result : unit.call("corrected", result));
  switch (operator) {
    case "+":
      return checked(isDecimal ? unit.call("correctedSum", total, right) : js`${total} + ${right}`);
    case "-":
      return checked(isDecimal ? unit.call("correctedSum", total, js`0 - ${right}`) : js`${total} - ${right}`);
    case "*":
      // A product such as `0 * -1` is -0, which would move V8 from integers to slower floating point.
      if (type === INT && !isNonNegative && !outside(total, resultRange(before, operator, by), INT32))
        return js`${total} = Math.imul(${total}, ${right})`;
      return checked(corrected(js`${total} * ${right}${signed}`));
    case "/":
      return checked(corrected(js`${total} / ${divisor()}${signed}`));
    case "//":
      // Below 2^53, a quotient is never so near a whole number that it is rounded to it.
      return js`${total} = Math.floor(${total} / ${divisor()})${signed}`;
    case "%":
      // A plain `%` by a constant is far quicker than the helper, and gives the same unless the dividend is negative.
      if (!isNonNegative && by.min > 0 && constantOf(unit, operand) !== undefined)
        return js`${total} = ${total} >= 0 ? ${total} % ${right} : ${unit.call("modulo", total, right)}`;
      return js`${total} = ${isNonNegative ? js`${total} % ${divisor()}` : unit.call("modulo", total, divisor())}`;
  }
}

export function compileArithmetic(unit: Unit, node: ExpressionOf<"arithmetic">): Code {
  const total = unit.temporary();
  const first = unit.expression(node.first);
  let range = rangeOf(unit, node.first);
  const steps = node.steps.map((step, i) => {
    const code = compileStep(unit, node, i, total, range);
    range = stepRange(unit, range, step);
    return code;
  });
  return js`(${total} = ${first}, ${joinCode(steps)}, ${total})`;
}

/** Compiles a search for the first index of an item in a list, which gives -1 if it is not there. */
export function indexOf(unit: Unit, type: Type, item: Code, list: Code, at: Span): Code {
  const isFlat = type.is === "list" && isPlain(type.of);
  const helper = isPlain(type) ? "indexOfPlain" : isFlat ? "indexOfFlat" : "indexOfEqual";
  return unit.call(helper, js`m`, item, list, unit.constant(at));
}

/** With up to this many constants, `x in [1, 2]` compiles to `x === 1 || x === 2`. */
const FEW = 8;

function compileMembership(unit: Unit, { left, right, at }: ExpressionOf<"compare">): Code {
  const item = unit.expression(left);
  if (right.type.is === "text")
    return unit.call("textIncludes", js`m`, item, unit.expression(right), unit.constant(at));
  const known = constantOf(unit, right);
  if (!Array.isArray(known) || known.length > FEW || !isPlain(left.type)) {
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
  // The length of a secret list is public, and so is whether it equals `[]`.
  const isEmptyTest =
    right.is === "list" && right.items.length === 0 && (left.is === "variable" || left.is === "field");
  if (isEmptyTest) return js`(${readStored(unit, left, true)}.length ${COMPARISONS[operator]} 0)`;
  const [a, b, symbol] = [unit.expression(left), unit.expression(right), COMPARISONS[operator]];
  if (isPlain(left.type)) return js`(${a} ${symbol} ${b})`;
  if (operator === "==" || operator === "!=")
    return js`(${unit.call("equal", js`m`, a, b, unit.constant(at))} ${symbol} true)`;
  return js`(${unit.call("compareTexts", js`m`, a, b, unit.constant(at))} ${symbol} 0)`;
}
