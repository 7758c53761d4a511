/** Checks comprehensions, and the lists that functions such as `sum` go through. */
import { type Expression, type ExpressionOf, type LoopClause, readLocal } from "../../model/expression.js";
import { BOOL, listOf, type Type } from "../../model/types.js";
import { type Clause, reject, type Syntax, spanning } from "../../syntax/syntax.js";
import { itemType } from "./convert.js";
import type { Checker } from "./scope.js";

type Loop = Pick<ExpressionOf<"loop">, "clauses" | "item">;

/** Checks one `for x in L if C`. It gives the clause, and a checker that sees `x`. */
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

/** Checks a function's argument as a loop. A plain list `L` is treated as `x for x in L`. */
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
