/** The random functions of formulas. Each checks its arguments, and then draws from `machine.chance`. */

import type { ExpressionOf } from "../model/expression.js";
import type { Value } from "../model/types.js";
import { LruCache } from "../problems/lru-cache.js";
import { memoize } from "../problems/memoize.js";
import { rewrite, showFix, spanText } from "../problems/source-text.js";
import { type DiceTerm, parseDice } from "../syntax/dice.js";
import { noItems } from "./lists.js";
import type { Machine } from "./machine.js";
import { fail } from "./rule-error.js";

type Draw = ExpressionOf<"draw">;

function outOfRange(probability: number, { args }: Draw): never {
  const [{ at, is }] = args;
  const text = spanText(at);
  const operand = is === "arithmetic" || is === "conditional" ? `(${text})` : text;
  const offer = (words: string, formula: string): string => showFix(rewrite(at, formula, words));
  const percentage = offer("If it is a percentage, divide it:", `${operand} / 100`);
  const always = offer("If more than 1 means always, say so:", `min(1, ${text})`);
  const never = offer("If less than 0 means never, say so:", `max(0, ${text})`);
  const hint = probability > 1 ? `${percentage}\n${always}` : never;
  return fail("chance-range", at, `a chance runs from 0 to 1, and this one is ${probability}`, args, hint);
}

export function chance(machine: Machine, probability: number, draw: Draw): boolean {
  const isOutside = probability < 0 || probability > 1;
  if (isOutside && !machine.edition.waived.has("chance-range")) outOfRange(probability, draw);
  return machine.chance.chance(probability, draw);
}

export function randint(machine: Machine, low: number, high: number, draw: Draw): number {
  if (low > high) fail("no-item", draw.at, `there is no whole number from ${low} up to ${high}`, draw.args);
  return machine.chance.randint(low, high, draw);
}

const termsOf = memoize((dice: string) => parseDice(dice) ?? [], new LruCache<DiceTerm[]>(1000));

/** Most games roll the same dice again and again, which then need no look-up. */
let latest = { dice: "", terms: [] as DiceTerm[] };

/** Each die is a `randint` of its own, so a scenario forces one die at a time. */
export function roll(machine: Machine, dice: string, draw: Draw): number {
  let total = 0;
  if (latest.dice !== dice) latest = { dice, terms: termsOf(dice) };
  for (const { sign, count, sides } of latest.terms) {
    machine.spend(sides ? count : 1, draw.at);
    if (!sides) total += sign * count;
    else for (let die = 0; die < count; die++) total += sign * machine.chance.randint(1, sides, draw);
  }
  return total;
}

export function choice(machine: Machine, items: readonly Value[], draw: Draw): Value {
  return items.length > 0 ? machine.chance.choice(items, draw) : noItems(draw);
}

export function shuffled(machine: Machine, items: readonly Value[], draw: Draw): Value[] {
  machine.spend(items.length, draw.at);
  return machine.chance.shuffled(items.slice(), draw);
}
