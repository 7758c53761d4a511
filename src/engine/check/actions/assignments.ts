/** Checks assignments, such as `gold = 0` and `gold += 5`. */
import type { ArithmeticOperator, Target } from "../../model/expression.js";
import type { Statement } from "../../model/statement.js";
import { INT, NUMBER } from "../../model/types.js";
import type { Span } from "../../problems/source-text.js";
import type { Link, Syntax } from "../../syntax/syntax.js";
import { convert } from "../formulas/convert.js";
import { remembered } from "../formulas/expressions.js";
import { asTarget } from "../formulas/lists.js";
import { checkStep } from "../formulas/operators.js";
import type { Checker, Environment } from "../formulas/scope.js";

/** Splits the target of `+=` into one to read and one to write, so that its entity and indexes are worked out once. */
function readThenWrite(environment: Environment, target: Target): [Target, Target] {
  if (target.is === "variable" || target.is === "local") return [target, target];
  if (target.is === "field") {
    const [first, again] = remembered(environment, target.of);
    return [
      { ...target, of: first },
      { ...target, of: again },
    ];
  }
  const [list, listAgain] = readThenWrite(environment, asTarget(target.list));
  const [index, indexAgain] = remembered(environment, target.index);
  return [
    { ...target, list, index },
    { ...target, list: listAgain, index: indexAgain },
  ];
}

export function checkAssignment(checker: Checker, place: Syntax, { operator, operand }: Link, at: Span): Statement {
  const written = asTarget(checker.check(place));
  const { type } = written;
  const right = checker.check(operand, operator === "=" || type.is === "list" ? type : undefined);
  if (operator === "=") return { is: "assign", at, target: written, value: convert(right, type, written) };
  // The problem with `x += y / 2` lies in the right side, so it is reported there.
  if (type === INT && right.type === NUMBER) convert(right, type);
  const [first, target] = readThenWrite(checker.environment, written);
  const step = checkStep(first, operator.slice(0, -1) as ArithmeticOperator, right, at);
  const value = convert({ is: "arithmetic", type: step.type, at, first, steps: [step] }, type);
  return { is: "assign", at, target, value };
}
