/** The functions that draw, for generated code. Each checks its arguments, and then asks the machine's chance. */
import type { ExpressionOf } from "../model/expression.js";
import type { Value } from "../model/types.js";
import { placeOf, rewrite, showFix, spanText } from "../problems/written.js";
import { noItems } from "./lists.js";
import type { Machine } from "./machine.js";
import { fail } from "./rule-error.js";

type Draw = ExpressionOf<"draw">;

function warnOfChance(machine: Machine, probability: number, draw: Draw): void {
  if (machine.warnings.has(draw)) return;
  const [{ at, is }] = draw.args;
  const text = is === "arithmetic" || is === "conditional" ? `(${spanText(at)})` : spanText(at);
  const clamped = showFix(rewrite(at, `min(max(${spanText(at)}, 0), 1)`, "If that is meant, say so:"));
  const percentage = showFix(rewrite(at, `${text} / 100`, "If it is a percentage, divide it:"));
  const hint = probability > 1 ? `${percentage}\n${clamped}` : clamped;
  const message = `a chance runs from 0 to 1, and this one is ${probability}, so it is ${probability > 1 ? "always" : "never"} true`;
  machine.warnings.set(draw, { code: "chance-range", warning: true, at: placeOf(at), message, hint });
}

export function chance(machine: Machine, probability: number, draw: Draw): boolean {
  if (probability < 0 || probability > 1) warnOfChance(machine, probability, draw);
  return machine.chance.chance(probability, draw);
}

export function randint(machine: Machine, low: number, high: number, draw: Draw): number {
  if (low > high) fail("no-item", draw.at, `there is no whole number from ${low} up to ${high}`, draw.args);
  return machine.chance.randint(low, high, draw);
}

export function choice(machine: Machine, items: readonly Value[], draw: Draw): Value {
  return items.length > 0 ? machine.chance.choice(items, draw) : noItems(draw);
}

export function shuffled(machine: Machine, items: readonly Value[], draw: Draw): Value[] {
  machine.spend(items.length, draw.at);
  return machine.chance.shuffled(items.slice(), draw);
}
