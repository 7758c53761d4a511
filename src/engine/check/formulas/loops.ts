/** Comprehensions, and the lists that functions go through an item at a time. */
import { type Expression, type LoopClause, readLocal } from "../../model/expression.js";
import { BOOL, listOf, type Type } from "../../model/types.js";
import { type Clause, reject, type Syntax, spanning } from "../../syntax/syntax.js";
import { itemType } from "./convert.js";
import type { Checker } from "./scope.js";

export interface Loop {
  readonly clauses: readonly LoopClause[];
  readonly item: Expression;
}

/** Gives the clause, and the checker that sees its variable. */
export function checkClause(checker: Checker, { variable, source, filters }: Clause): [LoopClause, Checker] {
  const list = checker.check(source);
  if (["self", "it"].includes(variable.name)) {
    reject("bad-name", variable.at, `'${variable.name}' is a reserved word`, "Choose another name.");
  }
  const local = checker.environment.local(variable.name, itemType(list), variable.at);
  const inner = checker.with([local]);
  const operands = filters.map((filter) => inner.expect(filter, BOOL));
  const filter: Expression | undefined =
    operands.length > 1
      ? { is: "and", type: BOOL, at: spanning(operands[0].at, operands[operands.length - 1].at), operands }
      : operands[0];
  return [{ local, source: list, filter }, inner];
}

/** A comprehension as a loop, or else a loop over the items of a list. */
export function checkLoop(checker: Checker, syntax: Syntax, expected?: Type): Loop {
  if (syntax.is !== "comprehension" || !syntax.bare) {
    const source = checker.check(syntax, expected && listOf(expected));
    const local = checker.environment.local("", itemType(source));
    return { clauses: [{ local, source }], item: readLocal(local, syntax.at, true) };
  }
  let inner = checker;
  const clauses = syntax.clauses.map((written) => {
    const [clause, next] = checkClause(inner, written);
    inner = next;
    return clause;
  });
  return { clauses, item: inner.check(syntax.item, expected) };
}
