/** Spells mutated formulas for the report. It keeps the author's text, and adds brackets only where needed. */
import type {
  ArithmeticOperator,
  CallSort,
  Expression,
  NameSort,
  WrapperSort,
} from "../../../engine/model/expression.js";
import { isEntity, isMap, NO_ENTITY, type Type, type Value } from "../../../engine/model/types.js";
import { showValue } from "../../../engine/model/values.js";
import { type Span, spanText } from "../../../engine/problems/source-text.js";

/** The precedence of each form. A higher one binds more tightly. */
export const PRECEDENCE = { any: 0, or: 1, and: 2, not: 3, compare: 4, sum: 5, product: 6, sign: 7, atom: 8 } as const;

/** Whether the author left it unwritten, as the `self` of a bare field is. */
export function isImplied(node: Expression): boolean {
  return node.is === "local" && node.isImplied === true;
}

/** Whether it calls a kind's rule, whose first argument is written before the dot. */
export function isMemberCall(node: Expression): boolean {
  return node.is === "dispatch" || (node.is === "call" && node.rule.self !== undefined);
}

export function operatorPrecedence(operator: ArithmeticOperator): number {
  return operator === "+" || operator === "-" ? PRECEDENCE.sum : PRECEDENCE.product;
}

export function precedenceOf(node: Expression): number {
  switch (node.is) {
    case "conditional":
      return PRECEDENCE.any;
    case "or":
    case "and":
    case "not":
    case "compare":
      return PRECEDENCE[node.is];
    case "arithmetic":
      return operatorPrecedence(node.steps[node.steps.length - 1].operator);
    case "negative":
      return PRECEDENCE.sign;
    case "literal":
      return typeof node.value === "number" && node.value < 0 ? PRECEDENCE.sign : PRECEDENCE.atom;
    case "remember":
    case "narrow":
    case "bounded":
      return precedenceOf(node.operand);
    default:
      node.is satisfies NameSort | CallSort | "field" | "item" | "slice" | "row" | "list" | "loop" | "template";
      return PRECEDENCE.atom;
  }
}

/** Returns the least precedence that an operand must have to need no brackets. */
export function precedenceNeeded(parent: Expression, operand: Expression): number {
  switch (parent.is) {
    case "conditional":
      return operand === parent.no ? PRECEDENCE.any : PRECEDENCE.or;
    case "or":
    case "and":
    case "not":
    case "negative":
      return precedenceOf(parent);
    case "compare":
      return PRECEDENCE.sum;
    case "arithmetic":
      return precedenceOf(parent) + (operand === parent.first ? 0 : 1);
    case "field":
      return PRECEDENCE.atom;
    case "item":
    case "slice":
      return operand === parent.list ? PRECEDENCE.atom : PRECEDENCE.any;
    case "loop":
      return operand === parent.item ? PRECEDENCE.any : PRECEDENCE.or;
    default:
      parent.is satisfies NameSort | CallSort | WrapperSort | "literal" | "row" | "list" | "template";
      return PRECEDENCE.any;
  }
}

const QUOTED_OR_BRACKET = /'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|[()]/g;

/** Returns the depth of nesting after each bracket in a text. */
function depthsIn(text: string): number[] {
  let depth = 0;
  return (text.match(QUOTED_OR_BRACKET) ?? []).flatMap((mark) =>
    mark === "(" ? ++depth : mark === ")" ? --depth : [],
  );
}

/** Returns the span of a node's own text. The checker's span may have outer brackets, or miss an operand's. */
export function spanOf(node: Expression): Span {
  const { written } = node.at;
  let { start, end } = node.at;
  const { text } = written;
  const depths = depthsIn(text.slice(start, end));
  const unopened = -Math.min(0, ...depths);
  for (let i = 0; i < unopened; i++) start = Math.max(0, text.lastIndexOf("(", start - 1));
  for (let i = 0; i < (depths.at(-1) ?? 0) + unopened; i++) end = text.indexOf(")", end) + 1 || end;
  const isBracketed = (): boolean =>
    text[start] === "(" && text[end - 1] === ")" && !depthsIn(text.slice(start, end)).slice(0, -1).includes(0);
  while (node.is !== "loop" && isBracketed()) [start, end] = [start + 1, end - 1];
  return { written, start, end };
}

export function bracketed(text: string, precedence: number, needed: number): string {
  return precedence < needed ? `(${text})` : text;
}

export function textOf(node: Expression, needed: number = PRECEDENCE.any): string {
  return bracketed(spanText(spanOf(node)), precedenceOf(node), needed);
}

/** Returns the text of a span with some inner spans replaced. Those must be given in order. */
export function spliced(outer: Span, ...parts: ReadonlyArray<readonly [Span, string]>): string {
  const { text } = outer.written;
  let [result, from] = ["", outer.start];
  for (const [{ start, end }, words] of parts) [result, from] = [result + text.slice(from, start) + words, end];
  return (result + text.slice(from, outer.end)).trim().replace(/\s*\n\s*/g, " ");
}

/** Writes a value as a formula, such as `heroes['Ada']`. */
export function formulaFor(value: Value, type: Type): string {
  const quoted = (text: string): string => `'${text.replace(/['\\]/g, "\\$&")}'`;
  const shown = showValue(value, type);
  if (type.is === "text" || type.is === "enum" || type.is === "dice" || isMap(type)) return quoted(shown);
  if (type.is === "list" || !isEntity(type) || value === NO_ENTITY) return shown;
  return `${type.table.name}[${type.table.numbered ? shown : quoted(shown)}]`;
}
