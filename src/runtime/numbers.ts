/** Numbers, for generated code: what is too long to write in place, and the faults. */
import type { Expression, ExpressionOf, RoundingName } from "../model/expression.js";
import { breach, INT } from "../model/types.js";
import { operandsOf } from "../model/walk.js";
import { quote } from "../problems/words.js";
import { placeOf, rewrite, type Span, showFix, spanText } from "../problems/written.js";
import { readInt } from "../syntax/scalars.js";
import type { Machine } from "./machine.js";
import { fail } from "./rule-error.js";

/** Python's `%`, whose result has the sign of the divisor. */
export function modulo(a: number, b: number): number {
  const rest = a % b;
  if (rest === 0) return 0;
  return rest < 0 !== b < 0 ? rest + b : rest;
}

function tooLarge(isInt: boolean, at: Span, involved: readonly Expression[]): never {
  if (isInt) fail("limit", at, "this integer is past the limit of 2^53", involved);
  return fail("bad-value", at, "this number is too large", involved);
}

export function stepOverflows(node: ExpressionOf<"arithmetic">, step: number): never {
  const { type, at } = node.steps[step];
  return tooLarge(type.is === INT.is, at, operandsOf(node).slice(0, step + 2));
}

export function sumOverflows({ type, at, item }: ExpressionOf<"loop">): never {
  return tooLarge(type.is === INT.is, at, [item]);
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

export function halfAwayFromZero(value: number): number {
  return value < 0 ? -Math.round(-value) : Math.round(value);
}

const ROUNDINGS: Readonly<Record<RoundingName, (value: number) => number>> = {
  floor: Math.floor,
  ceil: Math.ceil,
  int: Math.trunc,
  round: halfAwayFromZero,
};

/** A spreadsheet keeps this many digits, and so hides the error in 100 * 1.15, which is 114.99999999999999. */
const SPREADSHEET_DIGITS = 15;

function warnOfRounding(machine: Machine, value: number, whole: number, name: RoundingName, node: Expression): void {
  const meant = Number(value.toPrecision(SPREADSHEET_DIGITS));
  const other = ROUNDINGS[name](meant);
  if (other === whole) return;
  const [{ at }] = operandsOf(node);
  const exact = rewrite(at, `round((${spanText(at)}) * 1000000) / 1000000`, "Or round the error away first:");
  const message = `${name}() gives ${whole} here, where a spreadsheet gives ${other}: it gets ${value}, not quite ${meant}`;
  const hint = `Most decimals are not held exactly. Use whole numbers and divide last: x * 115 / 100, not x * 1.15.\n${showFix(exact)}`;
  machine.warnings.set(node, { code: "rounding", warning: true, at: placeOf(node.at), message, hint });
}

/** Passes on the `whole` number that a function made of a `value`, once it is checked. */
export function rounded(machine: Machine, value: number, whole: number, name: RoundingName, node: Expression): number {
  if (Math.abs(whole) > Number.MAX_SAFE_INTEGER) tooLarge(true, node.at, operandsOf(node));
  // Only what lies a hair from a whole or a half can go two ways.
  const hair = Math.abs(2 * value - Math.round(2 * value));
  if (hair > 0 && hair < Math.abs(value) * 1e-13 && !machine.warnings.has(node)) {
    warnOfRounding(machine, value, whole, name, node);
  }
  return whole || 0;
}
