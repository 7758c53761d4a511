import type { Span } from "../problems/written.js";
import type { Name, Syntax } from "../syntax/syntax.js";
import type { Checker } from "./check.js";
import type { Cell, Layout } from "./layout.js";
import { cellTerm, type Term } from "./term.js";
import type { Kind, Type } from "./types.js";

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
  read?(at: Span): Term;
  call?(call: Call): Term;
}

/** What formulas need to know of a game, beyond the names in scope. */
export interface World {
  readonly layout: Layout;
  /** The meaning of `of.member`. It rejects the formula if there is no such field or rule. */
  member(of: Term, kind: Kind, member: Name): Meaning;
  /** Advice for a name that is not in scope, but that the game has somewhere else. */
  elsewhere(name: string): string | undefined;
}

/** Names, inside the names of an outer scope. */
export class Scope {
  constructor(
    private readonly own: ReadonlyMap<string, Meaning>,
    private readonly outer?: Scope,
  ) {}

  with(cells: readonly Cell[]): Scope {
    return new Scope(new Map(cells.map((cell) => [cell.name, { read: (at) => cellTerm(cell, at) }])), this);
  }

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
