/** The built-in functions. */
import { counted, quote } from "../problems/words.js";
import { spanText } from "../problems/written.js";
import { readInt } from "../syntax/scalars.js";
import { reject } from "../syntax/syntax.js";
import { inRange, largestOf } from "./arithmetic.js";
import { chance, choice, randint, shuffled } from "./chance.js";
import { computed, read } from "./code.js";
import { convert } from "./convert.js";
import { template, textLength } from "./format.js";
import { checkLength, fail } from "./frame.js";
import { compareTexts } from "./logic.js";
import { anyOrAll, checkLoop, compileTurns, first, itemType, loopTerm, whenEmpty } from "./loops.js";
import { type Call, type Meaning, Scope } from "./scope.js";
import { cellTerm, compound, operation, type Term } from "./term.js";
import { aType, BOOL, fits, INT, isNumeric, listOf, NUMBER, TEXT, type Value } from "./types.js";

function len({ checker, args, at }: Call): Term {
  const of = checker.check(args[0]);
  if (of.type.is !== "text") {
    itemType(of);
    return operation(INT, at, [of], (a) => (frame) => read<Value[]>(frame, a).length);
  }
  return operation(INT, at, [of], (a) => (frame) => {
    const text = read<string>(frame, a);
    frame.scan(text.length, at);
    return textLength(text);
  });
}

function abs({ checker, args, at }: Call): Term {
  const of = checker.expect(args[0], NUMBER);
  return operation(of.type, at, [of], (a) => (frame) => Math.abs(read(frame, a)));
}

function toWhole(of: Term, { at }: Call, round: (value: number) => number): Term {
  const parts = [of];
  return operation(INT, at, parts, (a) => (frame) => inRange(round(read(frame, a)), largestOf(INT), at, parts));
}

function rounding(round: (value: number) => number): (call: Call) => Term {
  return (call) => toWhole(call.checker.expect(call.args[0], NUMBER), call, round);
}

function halfAwayFromZero(value: number): number {
  return Math.sign(value) * Math.round(Math.abs(value));
}

function int(call: Call): Term {
  const of = call.checker.check(call.args[0]);
  if (isNumeric(of.type) || of.type === BOOL) return toWhole(of, call, Math.trunc);
  if (of.type !== TEXT) reject("wrong-type", of.at, `int() takes a number, a bool or a text, not ${aType(of.type)}`);
  return operation(INT, call.at, [of], (a) => (frame) => {
    const text = read<string>(frame, a);
    frame.scan(text.length, call.at);
    return readInt(text.trim()) ?? fail(call.at, `${quote(text)} is not a whole number`, [of]);
  });
}

function extreme(sign: 1 | -1): (call: Call) => Term {
  return ({ checker, args, at, name }) => {
    const list = checker.check(args.length === 1 ? args[0] : { is: "list", at, items: args });
    const type = itemType(list);
    if (!isNumeric(type) && type !== TEXT) {
      const hint = type.is === "entity" ? "For the entity with the most of something, write best(L, it.x)." : undefined;
      reject("wrong-type", at, `${name}() compares numbers or texts, not ${aType(type)}`, hint);
    }
    if (args.length === 2 && type !== TEXT) {
      return operation(type, at, list.reasons?.(() => undefined) ?? [], (a, b) =>
        sign > 0 ? (f) => Math.max(read(f, a), read(f, b)) : (f) => Math.min(read(f, a), read(f, b)),
      );
    }
    return operation(type, at, [list], (a) => (frame) => {
      const items = read<Value[]>(frame, a);
      if (items.length === 0) fail(at, `${name}() has no items to choose from`, [list]);
      frame.spend(items.length, at);
      return items.reduce((x, y) => {
        const order = typeof y === "string" ? compareTexts(frame, y, x as string, at) : (y as number) - (x as number);
        return sign * order > 0 ? y : x;
      });
    });
  };
}

function sum({ checker, args, at }: Call): Term {
  const loop = checkLoop(checker, args[0]);
  const type = loop.item.type.is === "nothing" ? INT : loop.item.type;
  if (!isNumeric(type)) {
    const hint = type === BOOL ? "To count, write sum(1 for x in L if TEST)." : undefined;
    reject("wrong-type", loop.item.at, `sum() adds numbers, and this is ${aType(type)}`, hint);
  }
  const { slot } = checker.world.layout.cell("", type);
  const largest = largestOf(type);
  const parts = [loop.item];
  return loopTerm(type, at, loop, (compiler) => {
    const item = compiler.code(loop.item);
    const each = compileTurns(compiler, loop.turns, (frame) => {
      frame.slots[slot] = inRange((frame.slots[slot] as number) + read<number>(frame, item), largest, at, parts);
      return false;
    });
    return (frame) => {
      frame.slots[slot] = 0;
      each(frame);
      return frame.slots[slot];
    };
  });
}

function quantifier(stop: boolean): (call: Call) => Term {
  return ({ checker, args, at, name }) => {
    const loop = checkLoop(checker, args[0]);
    if (args[0].is !== "comprehension" && !fits(loop.item.type, BOOL)) {
      const hint = `Say what to test: ${name}(TEST for x in ${spanText(args[0].at)}).`;
      reject(
        "wrong-type",
        args[0].at,
        `${name}() needs a list of bool, and this is ${aType(listOf(loop.item.type))}`,
        hint,
      );
    }
    return anyOrAll(stop, { ...loop, item: convert(loop.item, BOOL) }, at);
  };
}

function best({ checker, args, at, expected }: Call): Term {
  const source = checker.check(args[0], expected && listOf(expected));
  const cell = checker.world.layout.cell("it", itemType(source));
  const score = checker.with([cell]).expect(args[1], NUMBER);
  const loop = { turns: [{ cell, source }], item: cellTerm(cell, at) };
  const term = compound(cell.type, at, [source, score], (compiler) => {
    const list = compiler.code(source);
    const scoreOf = compiler.repeated(() => compiler.code(score));
    return computed((frame) => {
      let winner: Value | undefined;
      let highest = -Infinity;
      for (const item of read<Value[]>(frame, list)) {
        frame.spend(1, at);
        frame.slots[cell.slot] = item;
        const value = read<number>(frame, scoreOf);
        if (value <= highest) continue;
        highest = value;
        winner = item;
      }
      return winner ?? whenEmpty("best", loop, at);
    });
  });
  return { ...term, reasons: () => [source] };
}

function range({ checker, args, at }: Call): Term {
  const parts = args.map((arg) => checker.expect(arg, INT));
  return operation(listOf(INT), at, parts, (...codes) => (frame) => {
    const numbers = codes.map((code) => read<number>(frame, code));
    const [start, stop, step = 1] = numbers.length === 1 ? [0, ...numbers] : numbers;
    if (step === 0) fail(at, "a range cannot go in steps of 0", parts);
    const length = Math.max(0, Math.ceil((stop - start) / step));
    checkLength(length, "list", at);
    frame.scan(length, at);
    const list: number[] = [];
    for (let i = 0; i < length; i++) list.push(start + i * step);
    return list;
  });
}

/** The function is named by the start of its `usage`. */
function builtIn(usage: string, fewest: number, most: number, check: (call: Call) => Term): [string, Meaning] {
  const call = (made: Call): Term => {
    const { length } = made.args;
    if (length < fewest || length > most) {
      const message = `${made.name}() cannot take ${counted(length, "argument")}`;
      reject("wrong-arguments", made.at, message, `Write ${usage}.`);
    }
    return { ...check(made), shown: true };
  };
  return [usage.slice(0, usage.indexOf("(")), { call }];
}

/** The outermost scope: a game's own names hide these. */
export const BUILT_INS = new Scope(
  new Map([
    builtIn("len(list)", 1, 1, len),
    builtIn("abs(number)", 1, 1, abs),
    builtIn("min(list) or min(a, b)", 1, Infinity, extreme(-1)),
    builtIn("max(list) or max(a, b)", 1, Infinity, extreme(1)),
    builtIn("sum(list)", 1, 1, sum),
    builtIn("any(list)", 1, 1, quantifier(true)),
    builtIn("all(list)", 1, 1, quantifier(false)),
    builtIn("floor(number)", 1, 1, rounding(Math.floor)),
    builtIn("ceil(number)", 1, 1, rounding(Math.ceil)),
    builtIn("round(number), or {x:.2f} in a message to show decimals", 1, 1, rounding(halfAwayFromZero)),
    builtIn("int(value)", 1, 1, int),
    builtIn("str(value)", 1, 1, ({ checker, args, at }) => template([{ term: checker.check(args[0]) }], at)),
    builtIn("range(stop), range(start, stop) or range(start, stop, step)", 1, 3, range),
    builtIn("first(list)", 1, 1, ({ checker, args, at, expected }) => first(checkLoop(checker, args[0], expected), at)),
    builtIn("best(list, score), where 'it' is the item", 2, 2, best),
    builtIn("chance(probability)", 1, 1, chance),
    builtIn("randint(lowest, highest)", 2, 2, randint),
    builtIn("choice(list)", 1, 1, choice),
    builtIn("shuffled(list)", 1, 1, shuffled),
  ]),
);
