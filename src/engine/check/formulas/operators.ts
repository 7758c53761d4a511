/** Checks the types that each operator takes and gives. */

import type { ArithmeticOperator, ArithmeticStep, ComparisonOperator, Expression } from "../../model/expression.js";
import { aType, BOOL, INT, isList, isMap, isNumeric, NUMBER, TEXT, unify } from "../../model/types.js";
import { type Rewrite, rewrite, type Span, spanText } from "../../problems/source-text.js";
import { reject } from "../../syntax/syntax.js";
import { keyAdvice } from "./convert.js";
import { entriesAdvice } from "./maps.js";
import { type MismatchedValue, rejectMismatch } from "./mismatch.js";

type Typed = Pick<Expression, "type" | "at">;

function joinAdvice(left: Typed, right: Typed): Rewrite | undefined {
  const other = left.type === TEXT ? right : right.type === TEXT ? left : undefined;
  if (other) return rewrite(other.at, `str(${spanText(other.at)})`, "To join texts, make it a text first:");
  return left.type.is === "list" ? rewrite(right.at, `[${spanText(right.at)}]`, "'+' joins two lists:") : undefined;
}

/** Gives advice for an operand that is a map or dice, where its entry or its roll was meant. */
function operandAdvice(...operands: readonly Typed[]): string | Rewrite | undefined {
  for (const { type, at } of operands) {
    if (isMap(type)) return entriesAdvice(spanText(at), type);
    if (type.is === "dice") return rewrite(at, `roll(${spanText(at)})`, "To throw them, write:");
  }
  return undefined;
}

/** Checks one step of arithmetic, such as `left + operand`. */
export function checkStep(left: Typed, operator: ArithmeticOperator, operand: Expression, at: Span): ArithmeticStep {
  const type = unify(left.type, operand.type);
  if (operator === "+" && (type?.is === "text" || isList(type))) return { operator, operand, type, at };
  const [repeated, times] = operand.type === INT ? [left, operand] : [operand, left];
  if (operator === "*" && (isList(repeated.type) || repeated.type === TEXT) && times.type === INT)
    return { operator, operand, type: repeated.type, at };
  if (!type || !isNumeric(type)) {
    const message = `'${operator}' cannot combine ${aType(left.type)} and ${aType(operand.type)}`;
    reject(
      "wrong-type",
      at,
      message,
      operandAdvice(left, operand) ?? (operator === "+" ? joinAdvice(left, operand) : undefined),
    );
  }
  if ((operator === "//" || operator === "%") && type !== INT) {
    const { at: fraction } = left.type === INT ? operand : left;
    const hint = rewrite(fraction, `floor(${spanText(fraction)})`, "Make it whole with floor, ceil or round:");
    reject("wrong-type", fraction, `'${operator}' works on whole numbers, and this may have a fraction`, hint);
  }
  return { operator, operand, type: operator === "/" ? NUMBER : type, at };
}

export function checkComparison(
  left: Expression,
  operator: ComparisonOperator,
  right: Expression,
  at: Span,
): Expression {
  const mismatched: MismatchedValue[] = [
    [left, right.type],
    [right, left.type],
  ];
  if (operator === "in" || operator === "not in") {
    const items = isList(right.type) ? right.type.of : undefined;
    if (items ? !unify(left.type, items) : left.type !== TEXT || right.type !== TEXT) {
      const message = `${aType(left.type)} cannot be in ${aType(right.type)}`;
      rejectMismatch(mismatched, at, message, items ? keyAdvice(items, left) : operandAdvice(right));
    }
  } else {
    const type = unify(left.type, right.type);
    if (!type) {
      const message = `${aType(left.type)} cannot be compared with ${aType(right.type)}`;
      rejectMismatch(
        mismatched,
        at,
        message,
        keyAdvice(left.type, right) ?? keyAdvice(right.type, left) ?? operandAdvice(left, right),
      );
    }
    if (operator !== "==" && operator !== "!=" && !isNumeric(type) && type !== TEXT) {
      reject("wrong-type", at, `'${operator}' compares numbers or texts, not ${aType(type)}`, operandAdvice(left));
    }
  }
  return { is: "compare", type: BOOL, at, operator, left, right };
}
