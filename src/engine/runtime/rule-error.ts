import type { Expression } from "../model/expression.js";
import type { FaultCause, FaultCode } from "../problems/fault.js";
import type { Place } from "../problems/place.js";
import { placeOf, type Span } from "../problems/source-text.js";

/** This is thrown when a rule fails. A match turns it into a Fault, adding the values of the formulas involved. */
export class RuleError implements FaultCause {
  constructor(
    readonly code: FaultCode,
    readonly at: Place,
    readonly reason: string,
    readonly involved: readonly Expression[] = [],
    readonly hint?: string,
  ) {}
}

export function fail(
  code: FaultCode,
  at: Span,
  reason: string,
  involved?: readonly Expression[],
  hint?: string,
): never {
  throw new RuleError(code, placeOf(at), reason, involved, hint);
}

/** Runs some rules, and gives nothing if one fails. */
export function unlessRuleFails<T>(run: () => T): T | undefined {
  try {
    return run();
  } catch (error) {
    if (error instanceof RuleError) return undefined;
    throw error;
  }
}
