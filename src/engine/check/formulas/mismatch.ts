/** Type errors that keep their values, so that `Context` can move them to the definition that caused them. */
import type { Expression } from "../../model/expression.js";
import type { Type } from "../../model/types.js";
import type { Hint } from "../../problems/advice.js";
import { CheckError, type Diagnostic } from "../../problems/problems.js";
import type { Rewrite, Span } from "../../problems/source-text.js";
import { reportAt } from "../../syntax/syntax.js";

/** A value, and the type that it should have had. If no type is given, any enum would do. */
export type MismatchedValue = readonly [value: Expression, wanted: Type | undefined];

/** A type error that remembers its values, so that it can be traced to the definition of one of them. */
export interface Mismatch extends Diagnostic {
  readonly mismatched?: readonly MismatchedValue[];
}

/** Any one of the `mismatched` may be the value that is wrong. */
export function rejectMismatch(
  mismatched: readonly MismatchedValue[],
  at: Span,
  message: string,
  hint?: Hint | Rewrite,
): never {
  const report: Mismatch = { ...reportAt("wrong-type", at, message, hint), mismatched };
  throw new CheckError(report);
}
