import { distinct, type Problem } from "../problems/problem.js";
import { warningOf } from "../problems/problems.js";
import type { Machine } from "../runtime/machine.js";

/** What has looked wrong in play so far, once for each place. */
export function warningsOf({ warnings }: Machine): Problem[] {
  return distinct([...warnings.values()].map(warningOf));
}
