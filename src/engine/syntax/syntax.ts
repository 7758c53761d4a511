/** The syntax tree of a formula, in which names are not yet looked up, and nothing has a type. */
import { adviceToRewrite, type Hint } from "../problems/advice.js";
import type { ProblemCode } from "../problems/problem.js";
import { CheckError, type Diagnostic } from "../problems/problems.js";
import { placeOf, type Rewrite, type Span } from "../problems/source-text.js";

export interface Name {
  readonly at: Span;
  readonly name: string;
}

/** An operator and the operand after it. `a + b - c` has the links `+ b` and `- c`. */
export interface Link {
  readonly operator: string;
  readonly at: Span;
  readonly operand: Syntax;
}

/** What stands between `for` and `in`: a name, or several parts to unpack into, as in `i, (x, y)`. */
export type Pattern = Name | { readonly at: Span; readonly parts: readonly Pattern[] };

/** One `for x in L if C` of a comprehension. */
export interface Clause {
  readonly pattern: Pattern;
  readonly source: Syntax;
  readonly filters: readonly Syntax[];
}

/** How `{x:>8.1f}` lays out its value. */
export interface Format {
  readonly align?: string;
  readonly width: number;
  readonly decimals?: number;
}

/** A formula in braces inside a message, such as `{gold:>5}`. */
export interface Insert {
  readonly value: Syntax;
  readonly format?: Format;
}

export type Syntax = { readonly at: Span } & (
  | { readonly is: "number"; readonly value: number; readonly whole: boolean }
  | { readonly is: "text"; readonly value: string }
  | { readonly is: "bool"; readonly value: boolean }
  | { readonly is: "none" }
  | { readonly is: "name"; readonly name: string }
  | { readonly is: "template"; readonly pieces: ReadonlyArray<string | Insert> }
  | { readonly is: "list"; readonly items: readonly Syntax[] }
  | { readonly is: "comprehension"; readonly item: Syntax; readonly clauses: readonly Clause[]; readonly bare: boolean }
  | { readonly is: "member"; readonly of: Syntax; readonly member: Name }
  | { readonly is: "index"; readonly of: Syntax; readonly key: Syntax }
  | { readonly is: "slice"; readonly of: Syntax; readonly from?: Syntax; readonly to?: Syntax }
  | { readonly is: "call"; readonly callee: Syntax; readonly args: readonly Syntax[] }
  | { readonly is: "not" | "negative" | "positive"; readonly operand: Syntax }
  | { readonly is: "and" | "or"; readonly operands: readonly Syntax[] }
  | { readonly is: "arithmetic" | "comparison"; readonly first: Syntax; readonly links: readonly Link[] }
  | { readonly is: "conditional"; readonly test: Syntax; readonly yes: Syntax; readonly no: Syntax }
);

export type SyntaxOf<Kind extends Syntax["is"]> = Syntax & { readonly is: Kind };

/** An effect written as text: `target += value`, or a call, which has no `change`. */
export interface StatementSyntax {
  readonly at: Span;
  readonly target: Syntax;
  readonly change?: Link;
}

export function spanning(from: Span, to: Span): Span {
  return { written: from.written, start: from.start, end: to.end };
}

/** Throws a CheckError, which ends the parsing or checking of a formula. */
export function reject(code: ProblemCode, at: Span, message: string, hint?: Hint | Rewrite, missing?: string): never {
  throw new CheckError({ ...reportAt(code, at, message, hint), missing });
}

export function reportAt(code: ProblemCode, at: Span, message: string, hint?: Hint | Rewrite): Diagnostic {
  const advice =
    typeof hint === "object" && "replacement" in hint ? { hint: adviceToRewrite(hint), rewrite: hint } : { hint };
  return { code, at: placeOf(at), message, ...advice };
}

function childrenOf(syntax: Syntax): readonly Syntax[] {
  if ("operand" in syntax) return [syntax.operand];
  if ("operands" in syntax) return syntax.operands;
  if ("links" in syntax) return [syntax.first, ...syntax.links.map((link) => link.operand)];
  switch (syntax.is) {
    case "template":
      return syntax.pieces.flatMap((piece) => (typeof piece === "string" ? [] : [piece.value]));
    case "list":
      return syntax.items;
    case "member":
      return [syntax.of];
    case "index":
      return [syntax.of, syntax.key];
    case "slice":
      return [syntax.of, syntax.from ?? [], syntax.to ?? []].flat();
    case "call":
      return syntax.callee.is === "name" ? syntax.args : [syntax.callee, ...syntax.args];
    case "conditional":
      return [syntax.test, syntax.yes, syntax.no];
    default:
      return [];
  }
}

function boundBy(pattern: Pattern): string[] {
  return "name" in pattern ? [pattern.name] : pattern.parts.flatMap(boundBy);
}

/** A formula's free variables: the names that it reads, but for those that its comprehensions bind. */
export function namesIn(syntax: Syntax): string[] {
  if (syntax.is === "name") return [syntax.name];
  if (syntax.is !== "comprehension") return childrenOf(syntax).flatMap(namesIn);
  return syntax.clauses.reduceRight((inner, { pattern, source, filters }) => {
    const inside = filters.flatMap(namesIn).concat(inner);
    return [...namesIn(source), ...inside.filter((name) => !boundBy(pattern).includes(name))];
  }, namesIn(syntax.item));
}
