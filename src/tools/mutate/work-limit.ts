import { LIMITS } from "../../engine/problems/limits.js";

/**
 * Gives the limit on a mutant's work for one command, from the work that the original takes for the whole game. Many
 * mutants of a `while` never stop, and each would take a good part of a second to reach the format's own limit.
 */
export function workLimitAfter(original: number = LIMITS.work): number {
  return Math.min(LIMITS.work, 10_000 + 20 * original);
}
