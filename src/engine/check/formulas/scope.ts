/** What names mean, and what the check of each part of a formula may ask of the whole. */

import { type Expression, type Local, readLocal } from "../../model/expression.js";
import type { Kind, Type } from "../../model/types.js";
import type { Hint } from "../../problems/advice.js";
import type { Span } from "../../problems/source-text.js";
import type { Name, Syntax, SyntaxOf } from "../../syntax/syntax.js";

/** Checks formulas among some names. A formula's first problem throws a CheckError. */
export interface Checker {
  readonly environment: Environment;
  readonly scope: Scope;
  /** `expected` only guides text literals. The result may be of any type. */
  check(syntax: Syntax, expected?: Type): Expression;
  /** Checks a formula that must be of a type. */
  expect(syntax: Syntax, type: Type): Expression;
  /** What a name, or `x.name`, means here. */
  meaning(syntax: SyntaxOf<"name" | "member">, use: keyof Meaning, expected?: Type): Meaning;
  /** A checker that sees these names too. */
  with(names: readonly Local[] | ReadonlyMap<string, Meaning>): Checker;
}

/** A call, as its function or rule sees it. */
export interface Call {
  readonly name: string;
  readonly at: Span;
  readonly args: readonly Syntax[];
  readonly checker: Checker;
  /** The type that is expected of the result, if any is. */
  readonly expected?: Type;
}

/** What a name means: something to read, or something to call. */
export interface Meaning {
  read?(at: Span): Expression;
  call?(call: Call): Expression;
}

/** Is told of each part of a formula before it is checked, so that an editor can learn what is in scope there. */
export type Observer = (checker: Checker, syntax: Syntax, expected: Type | undefined) => void;

/** What formulas need to know of a game, beyond the names in scope. */
export interface Environment {
  local(name: string, type: Type, definedAt?: Span): Local;
  /** The meaning of `of.member`. It rejects the formula if there is no such field or rule. */
  member(of: Expression, kind: Kind, member: Name): Meaning;
  /** Advice for a name that is not in scope, but that the game has somewhere else. */
  outOfScopeHint(name: string, at: Span): Hint | undefined;
  readonly observe?: Observer;
}

export function localMeaning(local: Local): Meaning {
  return { read: (at) => readLocal(local, at) };
}

/** Names, inside the names of an outer scope. */
export class Scope {
  constructor(
    private readonly own: ReadonlyMap<string, Meaning>,
    private readonly outer?: Scope,
  ) {}

  /** The innermost meaning, or the innermost that can be called. */
  find(name: string, callable = false): Meaning | undefined {
    for (let scope: Scope | undefined = this; scope; scope = scope.outer) {
      const meaning = scope.own.get(name);
      if (meaning && (!callable || meaning.call)) return meaning;
    }
    return undefined;
  }

  names(use: keyof Meaning): string[] {
    const own = [...this.own].filter(([, meaning]) => meaning[use]).map(([name]) => name);
    return [...own, ...(this.outer?.names(use) ?? [])];
  }
}
