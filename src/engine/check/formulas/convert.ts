/** Checks a value against the type that is needed. It may fit, it may need a check in play, or it is an error. */

import type { Expression } from "../../model/expression.js";
import { aType, fits, isEntity, isKindOf, isList, isMap, type Type } from "../../model/types.js";
import { type Rewrite, rewrite, spanText } from "../../problems/source-text.js";
import { reject } from "../../syntax/syntax.js";
import { entriesAdvice } from "./maps.js";
import { type MismatchedValue, rejectMismatch } from "./mismatch.js";

/** Whether the wanted type is a narrower kind, or a list of one. Only play can tell whether the value is of it. */
function narrows(from: Type, to: Type): boolean {
  if (to.is === "list") return from.is === "list" && from.keys === to.keys && narrows(from.of, to.of);
  return isEntity(to) && from.is === "entity" && isKindOf(to, from);
}

/** What to write in place of a value that is used as a condition, as Python would allow. */
const TRUTH_TESTS: Partial<Record<Type["is"], (text: string) => string>> = {
  int: (text) => `${text} != 0`,
  number: (text) => `${text} != 0`,
  text: (text) => `${text} != ''`,
  entity: (text) => `${text} != none`,
  list: (text) => `len(${text}) > 0`,
};

/** Advises a look-up where a name stands for an entity: `c == 'Ann'` should be `c == players['Ann']`. */
export function keyAdvice(entity: Type, key: Expression): Rewrite | undefined {
  if (entity.is !== "entity" || key.type.is !== (entity.table.numbered ? "int" : "text")) return undefined;
  return rewrite(key.at, `${entity.table.name}[${spanText(key.at)}]`, "Look it up in its table:");
}

function diceAdvice({ is, type }: Expression): string {
  if (is === "template")
    return "For a number of dice that is worked out in play, write sum(roll('d6') for i in range(n)).";
  if (type.is === "text") return "Declare it with 'type: dice'.";
  return "Dice go in quotes, as in '2d6+1'. For a die with n sides, write randint(1, n).";
}

function advice(expression: Expression, to: Type): string | Rewrite | undefined {
  const { type, at } = expression;
  const text = spanText(at);
  if (isMap(type)) return entriesAdvice(text, type);
  if (isMap(to)) return `A map is written in quotes, as in '${to.keys.words[0]} 2', and '' is the empty map.`;
  if (type.is === "dice" && to.is !== "text") return rewrite(at, `roll(${text})`, "To throw them, write:");
  if (to.is === "dice") return diceAdvice(expression);
  const truth = TRUTH_TESTS[type.is];
  if (to.is === "bool" && (text === "0" || text === "1")) return rewrite(at, String(text === "1"));
  if (to.is === "bool" && truth) return rewrite(at, truth(text), "Say what to test:");
  if (to.is === "int" && type.is === "number") {
    const slash = /(?<!\/)\/(?![/=])/g;
    // A slash between quotes is no division.
    if (!slash.test(text) || /\d\.\d|['"]/.test(text)) return "Make it whole with round(x), floor(x) or ceil(x).";
    return rewrite(at, text.replace(slash, "//"), "'/' gives a fraction. Use '//' to round down, or round(x):");
  }
  if (to.is === "enum" && to.index.has(text)) return rewrite(at, `'${text}'`, "An enum's word needs quotes:");
  if (to.is === "text") return rewrite(at, `str(${text})`);
  return expression.is === "literal" ? keyAdvice(to, expression) : undefined;
}

/** Checks that a value can be used as a type. `target` is the variable or the list that it goes into, if any. */
export function convert(operand: Expression, to: Type, target?: Expression): Expression {
  const { type, at } = operand;
  if (fits(type, to)) return operand;
  if (narrows(type, to)) return { is: "narrow", type: to, at, operand };
  const needed = to.is === "bool" ? "a bool (true or false)" : aType(to);
  const mismatched: MismatchedValue[] = [[operand, to]];
  if (target?.is === "variable") mismatched.push([target, type]);
  return rejectMismatch(mismatched, at, `this is ${aType(type)}, where ${needed} is needed`, advice(operand, to));
}

/** Gives the type of a list's items, and rejects a formula that is not a list. */
export function itemType({ type, at }: Expression): Type {
  if (isList(type)) return type.of;
  const forCount = type.is === "int" ? "To count up to a number, write range(n)." : undefined;
  const hint = isMap(type) ? entriesAdvice(spanText(at), type) : forCount;
  return reject("wrong-type", at, `this is ${aType(type)}, where a list is needed`, hint);
}
