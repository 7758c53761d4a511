/** Effects that change the state: assignments, and edits of lists. */
import type { ArithmeticOperator, Expression } from "../model/expression.js";
import type { ListOperation, Statement, Target } from "../model/statement.js";
import { aType, INT, NUMBER } from "../model/types.js";
import { quote } from "../problems/words.js";
import { type Span, spanText } from "../problems/written.js";
import { type Link, reject, type Syntax, type SyntaxOf } from "../syntax/syntax.js";
import { convert } from "./convert.js";
import { remembered } from "./expressions.js";
import { checkStep } from "./operators.js";
import type { Checker } from "./scope.js";

function checkTarget(checker: Checker, syntax: Syntax): Target {
  const { at } = syntax;
  const refuse = (why: string, hint?: string): never =>
    reject("not-allowed-here", at, `${quote(spanText(at))} cannot be changed: ${why}`, hint);
  if (syntax.is === "index") {
    refuse("an item of a list is no place of its own", "Assign a whole new list, or use a table.");
  }
  if (syntax.is !== "name" && syntax.is !== "member") return refuse("it is neither a variable nor a field");
  const target = checker.meaning(syntax, "read").read?.(at);
  if (target?.is === "variable") return target;
  if (syntax.is === "name") refuse("it is not a state variable", "Only variables in 'state', and fields, can change.");
  if (target?.is !== "field") return refuse("it is a rule", "Change the fields that it is worked out from.");
  return target.field.key ? target : refuse("it says which entity this is");
}

/** A target to read, and the same to write then, with its owner worked out once. */
function readThenWrite({ world }: Checker, target: Target): [Expression, Target] {
  if (target.is === "variable") return [target, target];
  const [first, again] = remembered(world, target.of);
  return [
    { ...target, of: first },
    { ...target, of: again },
  ];
}

export function checkAssignment(checker: Checker, place: Syntax, { operator, operand }: Link, at: Span): Statement {
  const written = checkTarget(checker, place);
  const { type } = written;
  const right = checker.check(operand, operator === "=" || type.is === "list" ? type : undefined);
  if (operator === "=") return { is: "assign", at, target: written, value: convert(right, type) };
  // The problem with `x += y / 2` lies in the right side, so it is reported there.
  if (type === INT && right.type === NUMBER) convert(right, type);
  const [first, target] = readThenWrite(checker, written);
  const step = checkStep(first, operator.slice(0, -1) as ArithmeticOperator, right, at);
  const value = convert({ is: "arithmetic", type: step.type, at, first, steps: [step] }, type);
  return { is: "assign", at, target, value };
}

export function checkListEdit(
  checker: Checker,
  operation: ListOperation,
  callee: SyntaxOf<"member">,
  args: readonly Syntax[],
  at: Span,
): Statement {
  const target = checkTarget(checker, callee.of);
  const { type } = target;
  if (type.is !== "list") reject("wrong-type", target.at, `${operation} changes a list, and this is ${aType(type)}`);
  if (args.length !== 1) {
    reject("wrong-arguments", at, `${operation} takes one item`, `Write ${spanText(callee.at)}(item).`);
  }
  return { is: "edit", at, operation, target, args: [checker.expect(args[0], type.of)] };
}
