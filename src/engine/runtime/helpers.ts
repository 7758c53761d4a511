/** Everything that generated code may call. */
import type { Expression } from "../model/expression.js";
import type { Invariant } from "../model/model.js";
import type { Value } from "../model/types.js";
import { LIMITS } from "../problems/limits.js";
import { grouped, quote } from "../problems/words.js";
import type { Machine } from "./machine.js";
import type { Site } from "./probe.js";
import { fail } from "./rule-error.js";

export { corrected, correctedSum, halfAwayFromZero } from "../model/decimals.js";
export * from "./arguments.js";
export * from "./draws.js";
export * from "./entities.js";
export * from "./list-edits.js";
export * from "./lists.js";
export { tooMuchWork } from "./machine.js";
export * from "./numbers.js";
export * from "./queue.js";
export * from "./seats.js";
export { newSelections, selections } from "./selections.js";
export * from "./size.js";
export * from "./texts.js";

export function enter(machine: Machine, site: Site): Site {
  machine.probe?.enter?.(site);
  return site;
}

export function leave(machine: Machine, site: Site, result?: Value): Value | undefined {
  machine.probe?.leave(site, result);
  return result;
}

export function invariantBroken({ name, test }: Invariant): never {
  return fail("invariant", test.at, `the invariant ${quote(name)} is broken`, [test]);
}

export function endlessAuto(test: Expression): never {
  const reason = `this still holds after the limit of ${grouped(LIMITS.automaticMoves)} automatic moves`;
  return fail("limit", test.at, reason, [test]);
}
