/** Formulas in the author's words, with the brackets that they need where they are put. */
import type {
  ArithmeticOperator,
  CallSort,
  Expression,
  NameSort,
  WrapperSort,
} from "../../../engine/model/expression.js";
import { isEntity, NO_ENTITY, type Type, type Value } from "../../../engine/model/types.js";
import { showValue } from "../../../engine/model/values.js";
import { type Span, spanText } from "../../../engine/problems/source-text.js";

/** How tightly each form binds. */
export const BINDS = { any: 0, or: 1, and: 2, not: 3, compare: 4, sum: 5, product: 6, sign: 7, atom: 8 } as const;

/** Whether the author left it unwritten, as the `self` of a bare field is. */
export function isImplied(node: Expression): boolean {
  return node.is === "local" && node.isImplied === true;
}

/** Whether it calls a kind's rule, whose first argument is written before the dot. */
export function isMemberCall(node: Expression): boolean {
  return node.is === "dispatch" || (node.is === "call" && node.rule.self !== undefined);
}

export function bindingOfOperator(operator: ArithmeticOperator): number {
  return operator === "+" || operator === "-" ? BINDS.sum : BINDS.product;
}

export function bindingOf(node: Expression): number {
  switch (node.is) {
    case "conditional":
      return BINDS.any;
    case "or":
    case "and":
    case "not":
    case "compare":
      return BINDS[node.is];
    case "arithmetic":
      return bindingOfOperator(node.steps[node.steps.length - 1].operator);
    case "negative":
      return BINDS.sign;
    case "literal":
      return typeof node.value === "number" && node.value < 0 ? BINDS.sign : BINDS.atom;
    case "remember":
    case "narrow":
    case "bounded":
      return bindingOf(node.operand);
    default:
      node.is satisfies NameSort | CallSort | "field" | "item" | "slice" | "row" | "list" | "loop" | "template";
      return BINDS.atom;
  }
}

/** How tightly an operand must bind to need no brackets. */
export function bindingNeeded(parent: Expression, operand: Expression): number {
  switch (parent.is) {
    case "conditional":
      return operand === parent.no ? BINDS.any : BINDS.or;
    case "or":
    case "and":
    case "not":
    case "negative":
      return bindingOf(parent);
    case "compare":
      return BINDS.sum;
    case "arithmetic":
      return bindingOf(parent) + (operand === parent.first ? 0 : 1);
    case "field":
      return BINDS.atom;
    case "item":
    case "slice":
      return operand === parent.list ? BINDS.atom : BINDS.any;
    case "loop":
      return operand === parent.item ? BINDS.any : BINDS.or;
    default:
      parent.is satisfies NameSort | CallSort | WrapperSort | "literal" | "row" | "list" | "template";
      return BINDS.any;
  }
}

const QUOTED_OR_BRACKET = /'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|[()]/g;

/** The depth of brackets after each one in a text. */
function depthsIn(text: string): number[] {
  let depth = 0;
  return (text.match(QUOTED_OR_BRACKET) ?? []).flatMap((mark) =>
    mark === "(" ? ++depth : mark === ")" ? --depth : [],
  );
}

/** A node's own text. The checker's span may have its outer brackets, or lack one of an operand's. */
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

export function bracketed(text: string, binds: number, needed: number): string {
  return binds < needed ? `(${text})` : text;
}

export function textOf(node: Expression, needed: number = BINDS.any): string {
  return bracketed(spanText(spanOf(node)), bindingOf(node), needed);
}

/** A text with some stretches inside it, given in order, put in other words. */
export function spliced(outer: Span, ...parts: ReadonlyArray<readonly [Span, string]>): string {
  const { text } = outer.written;
  let [result, from] = ["", outer.start];
  for (const [{ start, end }, words] of parts) [result, from] = [result + text.slice(from, start) + words, end];
  return (result + text.slice(from, outer.end)).trim().replace(/\s*\n\s*/g, " ");
}

/** A value as a formula. */
export function formulaFor(value: Value, type: Type): string {
  const quoted = (text: string): string => `'${text.replace(/['\\]/g, "\\$&")}'`;
  const shown = showValue(value, type);
  if (type.is === "text" || type.is === "enum") return quoted(shown);
  if (type.is === "list" || !isEntity(type) || value === NO_ENTITY) return shown;
  return `${type.table.name}[${type.table.numbered ? shown : quoted(shown)}]`;
}
