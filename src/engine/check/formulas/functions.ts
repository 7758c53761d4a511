/** Checks calls of the built-in functions. */

import {
  type DrawName,
  type Expression,
  type ExpressionOf,
  type FunctionName,
  type RoundingName,
  readLocal,
} from "../../model/expression.js";
import {
  aType,
  BOOL,
  DICE,
  fits,
  INT,
  innermostType,
  isNumeric,
  listOf,
  NOTHING,
  NUMBER,
  TEXT,
  type Type,
  unify,
} from "../../model/types.js";
import { retyping } from "../../problems/advice.js";
import { spanText } from "../../problems/source-text.js";
import { counted } from "../../problems/words.js";
import { reject, type Syntax } from "../../syntax/syntax.js";
import { convert, itemType } from "./convert.js";
import { checkLoop, ENUMERATE, ZIP } from "./loops.js";
import { type Call, type Checker, type Meaning, Scope } from "./scope.js";

type Check = (call: Call) => Expression;

function applied(name: FunctionName, type: Type, { at }: Call, ...args: Expression[]): Expression {
  return { is: "function", name, type, at, args };
}

function drawn(name: DrawName, type: Type, { at }: Call, ...args: Expression[]): Expression {
  return { is: "draw", name, type, at, args };
}

function integers({ checker, args }: Call): Expression[] {
  return args.map((arg) => checker.expect(arg, INT));
}

function len(call: Call): Expression {
  const of = call.checker.check(call.args[0]);
  if (of.type !== TEXT) itemType(of);
  return applied("len", INT, call, of);
}

function abs(call: Call): Expression {
  const of = call.checker.expect(call.args[0], NUMBER);
  return applied("abs", of.type, call, of);
}

function rounding(name: RoundingName): Check {
  return (call) => applied(name, INT, call, call.checker.expect(call.args[0], NUMBER));
}

function int(call: Call): Expression {
  const of = call.checker.check(call.args[0]);
  if (isNumeric(of.type) || of.type === BOOL || of.type === TEXT) return applied("int", INT, call, of);
  return reject("wrong-type", of.at, `int() takes a number, a bool or a text, not ${aType(of.type)}`);
}

/** Checks `min` or `max`. The result's arguments are either two numbers or one list. */
function extreme(name: "min" | "max"): Check {
  return (call) => {
    const { checker, args, at } = call;
    const list = checker.check(args.length === 1 ? args[0] : { is: "list", at, items: args });
    const type = itemType(list);
    if (!isNumeric(type) && type !== TEXT) {
      const hint = type.is === "entity" ? "For the entity with the most of something, write best(L, it.x)." : undefined;
      reject("wrong-type", at, `${name}() compares numbers or texts, not ${aType(type)}`, hint);
    }
    const isPair = list.is === "list" && args.length === 2 && type !== TEXT;
    return applied(name, type, call, ...(isPair ? list.items : [list]));
  };
}

function sum({ checker, args, at }: Call): Expression {
  const { clauses, item } = checkLoop(checker, args[0]);
  const type = item.type.is === "nothing" ? INT : item.type;
  if (isNumeric(type)) return { is: "loop", fold: "sum", type, at, clauses, item };
  const hint = type === BOOL ? "To count, write sum(1 for x in L if TEST)." : undefined;
  return reject("wrong-type", item.at, `sum() adds numbers, and this is ${aType(type)}`, hint);
}

function quantifier(fold: "any" | "all"): Check {
  return ({ checker, args: [list], at }) => {
    const { clauses, item } = checkLoop(checker, list);
    if (list.is !== "comprehension" && !fits(item.type, BOOL)) {
      const hint = `Say what to test: ${fold}(TEST for x in ${spanText(list.at)}).`;
      reject("wrong-type", list.at, `${fold}() needs a list of bool, and this is ${aType(listOf(item.type))}`, hint);
    }
    return { is: "loop", fold, type: BOOL, at, clauses, item: convert(item, BOOL) };
  };
}

function first({ checker, args, at, expected }: Call): Expression {
  const loop = checkLoop(checker, args[0], expected);
  return { is: "loop", fold: "first", type: loop.item.type, at, ...loop };
}

function best({ checker, args, at, expected }: Call): ExpressionOf<"best"> {
  const source = checker.check(args[0], expected && listOf(expected));
  const local = checker.environment.local("it", itemType(source));
  if (args[1].is === "list") {
    const hint = "To break ties, take the leaders of the leaders: leaders(leaders(L, it.points), it.coins).";
    reject("wrong-type", args[1].at, "the score must be one number, and not a list", hint);
  }
  const score = checker.with([local]).expect(args[1], NUMBER);
  return { is: "best", type: local.type, at, clause: { local, source }, score };
}

function leaders(call: Call): Expression {
  const one = best({ ...call, expected: call.expected?.is === "list" ? call.expected.of : undefined });
  return { ...one, type: listOf(one.type), keepsTies: true };
}

/** Rejects a sort key whose values have no order. */
function ordered(key: Expression, source: Expression): Expression {
  if (["int", "number", "bool", "text", "enum", "nothing"].includes(innermostType(key.type).is)) return key;
  const hint = `Say what to sort by, where 'it' is the item: sorted(${spanText(source.at)}, it.x).`;
  const message = `sorted() compares numbers, texts, words or lists of those, not ${aType(key.type)}`;
  return reject("wrong-type", key.at, message, hint);
}

/** Two keys are compared place by place, so the items of one that is written as a list may differ in type. */
function sortKey(checker: Checker, syntax: Syntax, source: Expression): Expression {
  if (syntax.is !== "list") return ordered(checker.check(syntax), source);
  const items = syntax.items.map((item) => sortKey(checker, item, source));
  const common = items.reduce<Type | undefined>((type, item) => type && unify(type, item.type), NOTHING);
  return { is: "list", type: listOf(common ?? NOTHING), at: syntax.at, items };
}

function sorted({ checker, args, at, expected }: Call): Expression {
  const source = checker.check(args[0], expected);
  const local = checker.environment.local(args.length > 1 ? "it" : "", itemType(source));
  const score =
    args.length > 1
      ? sortKey(checker.with([local]), args[1], source)
      : ordered(readLocal(local, source.at, true), source);
  return { is: "sorted", type: source.type, at, clause: { local, source }, score };
}

function reversed(call: Call): Expression {
  const list = call.checker.check(call.args[0], call.expected);
  return applied("reversed", listOf(itemType(list)), call, list);
}

function entityOf({ checker, args, name }: Call): Expression {
  const of = checker.check(args[0]);
  if (of.type.is === "entity") return of;
  const forList =
    name === "copy" && of.type.is === "list"
      ? "Assigning a list copies it. For copies of its items, write [copy(x) for x in L]."
      : undefined;
  const hint =
    of.is === "literal" && of.type === TEXT ? checker.environment.outOfScopeHint(String(of.value), of.at) : forList;
  return reject("wrong-type", of.at, `${name}() takes an entity, not ${aType(of.type)}`, hint);
}

function copy(call: Call): Expression {
  const operand = entityOf(call);
  return { is: "copy", type: operand.type, at: call.at, operand };
}

function original(call: Call): Expression {
  const of = entityOf(call);
  return applied("original", of.type, call, of);
}

function chance(call: Call): Expression {
  const odds = call.checker.expect(call.args[0], NUMBER);
  if (odds.is === "literal" && Number(odds.value) > 1) {
    const share = `${odds.value} / 100`;
    const hint = retyping(odds.at, share, `For ${odds.value}%, write ${share}.`);
    reject("bad-value", odds.at, "a chance runs from 0 to 1", hint);
  }
  return drawn("chance", BOOL, call, odds);
}

function choice(call: Call): Expression {
  const list = call.checker.check(call.args[0], call.expected && listOf(call.expected));
  return drawn("choice", itemType(list), call, list);
}

function shuffled(call: Call): Expression {
  const list = call.checker.check(call.args[0], call.expected);
  return drawn("shuffled", listOf(itemType(list)), call, list);
}

/** How each function is called, by its name. */
export const USAGES = new Map<string, string>();

/** Defines a built-in function. Its name is the start of `usage`. */
function builtIn(usage: string, fewest: number, most: number, check: Check): [string, Meaning] {
  const call = (made: Call): Expression => {
    const { length } = made.args;
    if (length >= fewest && length <= most) return check(made);
    const message = `${made.name}() cannot take ${counted(length, "argument")}`;
    return reject("wrong-arguments", made.at, message, `Write ${usage}.`);
  };
  const name = usage.slice(0, usage.indexOf("("));
  USAGES.set(name, usage);
  return [name, { call }];
}

/** Defines a function that only a loop's head may call, as no type holds its pairs. */
function inLoopHead(name: string, usage: string): [string, Meaning] {
  const call = ({ at }: Call): never =>
    reject("not-allowed-here", at, `${name}() can stand only after the 'in' of a loop`, `Write ${usage}.`);
  USAGES.set(name, usage);
  return [name, { call, isLoopHead: true }];
}

/** This is the outermost scope, so a game's own names hide these. */
export const BUILT_INS = new Scope(
  new Map([
    builtIn("len(list)", 1, 1, len),
    builtIn("abs(number)", 1, 1, abs),
    builtIn("min(list) or min(a, b)", 1, Infinity, extreme("min")),
    builtIn("max(list) or max(a, b)", 1, Infinity, extreme("max")),
    builtIn("sum(list)", 1, 1, sum),
    builtIn("any(list)", 1, 1, quantifier("any")),
    builtIn("all(list)", 1, 1, quantifier("all")),
    builtIn("floor(number)", 1, 1, rounding("floor")),
    builtIn("ceil(number)", 1, 1, rounding("ceil")),
    builtIn("round(number), or {x:.2f} in a message to show decimals", 1, 1, rounding("round")),
    builtIn("int(value)", 1, 1, int),
    builtIn("str(value)", 1, 1, (call) => applied("str", TEXT, call, call.checker.check(call.args[0]))),
    builtIn("range(stop), range(start, stop) or range(start, stop, step)", 1, 3, (call) =>
      applied("range", listOf(INT), call, ...integers(call)),
    ),
    builtIn("first(list)", 1, 1, first),
    builtIn("best(list, score), where 'it' is the item", 2, 2, best),
    builtIn("leaders(list, score), where 'it' is the item", 2, 2, leaders),
    builtIn("sorted(list), or sorted(list, key) where 'it' is the item", 1, 2, sorted),
    builtIn("reversed(list)", 1, 1, reversed),
    inLoopHead("enumerate", ENUMERATE),
    inLoopHead("zip", ZIP),
    builtIn("copy(entity)", 1, 1, copy),
    builtIn("original(entity)", 1, 1, original),
    builtIn("chance(probability)", 1, 1, chance),
    builtIn("randint(lowest, highest)", 2, 2, (call) => drawn("randint", INT, call, ...integers(call))),
    builtIn("roll(dice), such as roll('2d6+1')", 1, 1, (call) =>
      drawn("roll", INT, call, call.checker.expect(call.args[0], DICE)),
    ),
    builtIn("choice(list)", 1, 1, choice),
    builtIn("shuffled(list)", 1, 1, shuffled),
  ]),
);
