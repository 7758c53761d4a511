/** The arithmetic that is too long for generated code to have inline, and the faults of arithmetic. */
import type { Expression, ExpressionOf } from "../model/expression.js";
import { breach, INT, type Type } from "../model/types.js";
import { operandsOf } from "../model/walk.js";
import type { Span } from "../problems/source-text.js";
import { quote } from "../problems/words.js";
import { readInt } from "../syntax/scalars.js";
import type { Machine } from "./machine.js";
import { fail } from "./rule-error.js";

/** Works out Python's `%`, whose result has the sign of the divisor. */
export function modulo(a: number, b: number): number {
  const rest = a % b;
  if (rest === 0) return 0;
  return rest < 0 !== b < 0 ? rest + b : rest;
}

function tooLarge(type: Type, at: Span, involved: readonly Expression[]): never {
  if (type.is === "int") fail("limit", at, "this integer is past the limit of 2^53", involved);
  return fail("bad-value", at, "this number is too large", involved);
}

export function stepOverflows(node: ExpressionOf<"arithmetic">, step: number): never {
  const { type, at } = node.steps[step];
  return tooLarge(type, at, operandsOf(node).slice(0, step + 2));
}

export function sumOverflows({ type, at, item }: ExpressionOf<"loop">): never {
  return tooLarge(type, at, [item]);
}

export function dividesByZero(node: ExpressionOf<"arithmetic">, step: number): never {
  return fail("division-by-zero", node.steps[step].at, "division by zero", operandsOf(node).slice(0, step + 2));
}

export function argumentOutOfBounds({ name, bounds, operand }: ExpressionOf<"bounded">, value: number): never {
  return fail("out-of-bounds", operand.at, `${name} would be ${value}, ${breach(value, bounds)}`, [operand]);
}

export function intOfText(machine: Machine, text: string, node: ExpressionOf<"function">): number {
  machine.scan(text.length, node.at);
  return readInt(text.trim()) ?? fail("bad-value", node.at, `${quote(text)} is not a whole number`, node.args);
}

/** Gives the result of a rounding, or faults if it is too large for an `int`. */
export function rounded(whole: number, node: Expression): number {
  if (Math.abs(whole) > Number.MAX_SAFE_INTEGER) tooLarge(INT, node.at, operandsOf(node));
  return whole || 0;
}
