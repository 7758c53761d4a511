/** Scopes, which say what names mean, and the interfaces that the parts of the formula checker share. */

import { type Expression, type Local, readLocal } from "../../model/expression.js";
import type { Kind, Type } from "../../model/types.js";
import type { Hint } from "../../problems/advice.js";
import type { Span } from "../../problems/source-text.js";
import type { Name, Syntax, SyntaxOf } from "../../syntax/syntax.js";

/** Checks formulas in one scope. A formula's first error throws a CheckError. */
export interface Checker {
  readonly environment: Environment;
  readonly scope: Scope;
  /** Checks a formula of any type. `expected` only decides whether a literal such as `'red'` is an enum's word. */
  check(syntax: Syntax, expected?: Type): Expression;
  /** Checks a formula that must be of a type. */
  expect(syntax: Syntax, type: Type): Expression;
  /** Looks up a name, or `x.name`. */
  meaning(syntax: SyntaxOf<"name" | "member">, use: keyof Meaning, expected?: Type): Meaning;
  /** Gives a checker that also sees these names. */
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
  /** This marks the built-in `enumerate` and `zip`, which a loop's head reads for itself. */
  readonly isLoopHead?: boolean;
}

/** This is called before each part of a formula is checked, so that an editor can learn what is in scope there. */
export type Observer = (checker: Checker, syntax: Syntax, expected: Type | undefined) => void;

/** What formulas need to know of a game, beyond the names in scope. */
export interface Environment {
  local(name: string, type: Type, definedAt?: Span): Local;
  /** Looks up `of.member`. It rejects the formula if there is no such field or rule. */
  member(of: Expression, kind: Kind, member: Name): Meaning;
  /** Gives advice for a name that is not in scope, but that the game has somewhere else. */
  outOfScopeHint(name: string, at: Span): Hint | undefined;
  readonly observe?: Observer;
}

export function localMeaning(local: Local): Meaning {
  return { read: (at) => readLocal(local, at) };
}

/** A set of names, which hide the same names in the outer scope. */
export class Scope {
  constructor(
    private readonly own: ReadonlyMap<string, Meaning>,
    private readonly outer?: Scope,
  ) {}

  /** Finds a name's innermost meaning. With `callable`, it skips the meanings that cannot be called. */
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
