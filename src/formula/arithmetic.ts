import { rewrite, type Span, spanText } from "../problems/written.js";
import { reject } from "../syntax/syntax.js";
import { type Code, computed, type Run, read } from "./code.js";
import { checkLength, fail } from "./frame.js";
import type { Layout } from "./layout.js";
import { cellTerm, compound, operation, remembered, type Term } from "./term.js";
import { aType, INT, isNumeric, NUMBER, TEXT, type Type, unify, type Value } from "./types.js";

/** Passes a result on if its type can hold it exactly. Adding 0 turns -0 into 0. */
export function inRange(value: number, largest: number, at: Span, parts: readonly Term[]): number {
  if (value <= largest && value >= -largest) return value + 0;
  const reason = largest === Number.MAX_VALUE ? "this number is too large" : "this integer is past the limit of 2^53";
  return fail(at, reason, parts);
}

export function largestOf(type: Type): number {
  return type.is === "int" ? Number.MAX_SAFE_INTEGER : Number.MAX_VALUE;
}

function modulo(a: number, b: number): number {
  const rest = a % b;
  return rest !== 0 && rest < 0 !== b < 0 ? rest + b : rest + 0;
}

function floorDivide(a: number, b: number): number {
  const rest = a % b;
  return (a - rest) / b - (rest !== 0 && rest < 0 !== b < 0 ? 1 : 0) + 0;
}

function calculate(operator: string, type: Type, at: Span, parts: readonly Term[]): (a: Code, b: Code) => Run {
  const largest = largestOf(type);
  const divisor = (value: number): number => (value === 0 ? fail(at, "division by zero", parts) : value);
  return (a, b) => {
    switch (operator) {
      case "+":
        return (f) => inRange(read<number>(f, a) + read<number>(f, b), largest, at, parts);
      case "-":
        return (f) => inRange(read<number>(f, a) - read<number>(f, b), largest, at, parts);
      case "*":
        return (f) => inRange(read<number>(f, a) * read<number>(f, b), largest, at, parts);
      case "/":
        return (f) => inRange(read<number>(f, a) / divisor(read(f, b)), largest, at, parts);
      case "//":
        return (f) => floorDivide(read(f, a), divisor(read(f, b)));
      default:
        return (f) => modulo(read(f, a), divisor(read(f, b)));
    }
  };
}

function join(type: Type, at: Span, parts: readonly Term[]): Term {
  return operation(type, at, parts, (a, b) => (frame) => {
    const left = read<string | Value[]>(frame, a);
    const right = read<string | Value[]>(frame, b);
    checkLength(left.length + right.length, typeof left === "string" ? "text" : "list", at);
    frame.scan(left.length + right.length, at);
    return typeof left === "string" ? left + right : left.concat(right);
  });
}

/** `left + right` and its kin. */
export function arithmetic(operator: string, left: Term, right: Term, at: Span): Term {
  const parts = [left, right];
  const type = unify(left.type, right.type);
  if (operator === "+" && (type?.is === "text" || type?.is === "list")) return join(type, at, parts);
  if (!type || !isNumeric(type)) {
    const message = `'${operator}' cannot combine ${aType(left.type)} and ${aType(right.type)}`;
    reject("wrong-type", at, message, operator === "+" ? joinAdvice(left, right) : undefined);
  }
  if ((operator === "//" || operator === "%") && type !== INT) {
    const { at: fraction } = left.type === INT ? right : left;
    const hint = rewrite(fraction, `floor(${spanText(fraction)})`, "Make it whole with floor, ceil or round:");
    reject("wrong-type", fraction, `'${operator}' works on whole numbers, and this may have a fraction`, hint);
  }
  const result = operator === "/" ? NUMBER : type;
  return operation(result, at, parts, calculate(operator, result, at, parts));
}

function joinAdvice(left: Term, right: Term): string | undefined {
  const other = left.type === TEXT ? right : right.type === TEXT ? left : undefined;
  if (other) return rewrite(other.at, `str(${spanText(other.at)})`, "To join texts, make it a text first:");
  return left.type.is === "list" ? rewrite(right.at, `[${spanText(right.at)}]`, "'+' joins two lists:") : undefined;
}

export function negative(operand: Term, at: Span): Term {
  return operation(operand.type, at, [operand], (a) => (frame) => 0 - read<number>(frame, a));
}

const STRETCH = 50;

/**
 * Folds `a + b - c ...` from the left. A sum of thousands of terms would nest as many closures,
 * so a long one is worked out a stretch at a time.
 */
export function foldLeft<Next>(
  layout: Layout,
  first: Term,
  rest: readonly Next[],
  combine: (left: Term, next: Next) => Term,
): Term {
  const stretches: Term[] = [];
  let total = first;
  rest.forEach((next, i) => {
    if (i % STRETCH === STRETCH - 1) {
      const cell = layout.cell("", total.type);
      stretches.push(remembered(total, cell));
      total = { ...cellTerm(cell, total.at), shown: false };
    }
    total = combine(total, next);
  });
  if (stretches.length === 0) return total;
  const parts = [...stretches, total];
  return compound(total.type, total.at, parts, (compiler) => {
    const runs = parts.map((part) => compiler.code(part).run);
    return computed((frame) => runs.reduce((_, run) => run(frame), 0 as Value));
  });
}
