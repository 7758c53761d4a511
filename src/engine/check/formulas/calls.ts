/** Checks calls of rules and routines. */
import type { ParameterDeclaration } from "../../content/declarations.js";
import type { Expression, Parameter } from "../../model/expression.js";
import { typeName } from "../../model/types.js";
import type { Span } from "../../problems/source-text.js";
import { counted } from "../../problems/words.js";
import { reject } from "../../syntax/syntax.js";
import type { Call, Meaning } from "./scope.js";

export function checkArguments({ name, at, args, checker }: Call, takes: readonly Parameter[]): Expression[] {
  if (args.length !== takes.length) {
    const usage = takes.map((parameter) => `${parameter.name}: ${typeName(parameter.type)}`).join(", ");
    const message = `${name} takes ${counted(takes.length, "argument")}, not ${args.length}`;
    reject("wrong-arguments", at, message, `It is ${name}(${usage}).`);
  }
  return takes.map(({ name, type, bounds }, i) => {
    const operand = checker.expect(args[i], type);
    return bounds ? { is: "bounded", type: operand.type, at: operand.at, name, bounds, operand } : operand;
  });
}

/**
 * Makes the meaning of a rule's name. A rule that takes nothing is read without brackets, and any other is called.
 * `make` builds the expression, and uses `argsFor` to check the arguments.
 */
export function ruleMeaning(
  takes: readonly ParameterDeclaration[] | undefined,
  make: (at: Span, argsFor: (takes: readonly Parameter[]) => Expression[]) => Expression,
): Meaning {
  if (!takes?.length) return { read: (at) => make(at, () => []) };
  return { call: (call) => make(call.at, (parameters) => checkArguments(call, parameters)) };
}
