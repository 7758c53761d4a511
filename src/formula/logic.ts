/** Comparisons, `in`, `and`, `or`, `not`, and `a if c else b`. */
import { byCodePoint } from "../problems/words.js";
import { rewrite, type Span, spanText } from "../problems/written.js";
import { reject } from "../syntax/syntax.js";
import { type Code, type Compiler, computed, fixedSlot, holds, type Run, read, thresholdTest } from "./code.js";
import type { Frame } from "./frame.js";
import { compound, folded, operation, type Term } from "./term.js";
import { aType, BOOL, isNumeric, type Type, unify, type Value } from "./types.js";

/** Compares two values of one type, and pays for the work. */
function equal(frame: Frame, a: Value, b: Value, at: Span): boolean {
  if (typeof a === "string") frame.scan(a.length >> 3, at);
  if (!Array.isArray(a) || !Array.isArray(b)) return a === b;
  if (a.length !== b.length) return false;
  frame.spend(a.length, at);
  return a.every((item, i) => equal(frame, item, b[i], at));
}

/** Where an item first is in a list, or -1. */
export function finder(type: Type, at: Span): (frame: Frame, list: readonly Value[], item: Value) => number {
  if (type.is === "list" || type.is === "text") {
    return (frame, list, item) => {
      frame.scan(list.length * 4, at);
      return list.findIndex((other) => equal(frame, item, other, at));
    };
  }
  return (frame, list, item) => {
    frame.scan(list.length, at);
    for (let i = 0; i < list.length; i++) if (list[i] === item) return i;
    return -1;
  };
}

/** Each type has a closure of its own, so that the JavaScript engine sees one kind of value in each. */
function equality(type: Type, wanted: boolean, at: Span, a: Code, b: Code): Run {
  if (type.is === "list" || type.is === "text") return (f) => equal(f, read(f, a), read(f, b), at) === wanted;
  if (type.is === "bool") return (f) => (holds(f, a) === holds(f, b)) === wanted;
  return wanted ? (f) => read(f, a) === read(f, b) : (f) => read(f, a) !== read(f, b);
}

/** A comparison, with a short cut if it is of a slot with a constant. */
function comparison(symbol: string, at: Span, parts: readonly Term[], make: (a: Code, b: Code) => Run): Term {
  return compound(BOOL, at, parts, (compiler) => {
    const [a, b] = parts.map((part) => compiler.code(part));
    const [slot, k] = [fixedSlot(a), b.known];
    if (slot === undefined || a.known !== undefined || typeof k !== "number")
      return folded(compiler, [a, b], make, true);
    const [below, above] = [/[<!]/.test(symbol), /[>!]/.test(symbol)];
    return thresholdTest({ slot, constant: k, below, at: ["==", "<=", ">="].includes(symbol), above });
  });
}

function ordering(operator: string, a: Code, b: Code): Run {
  switch (operator) {
    case "<":
      return (f) => read<number>(f, a) < read<number>(f, b);
    case "<=":
      return (f) => read<number>(f, a) <= read<number>(f, b);
    case ">":
      return (f) => read<number>(f, a) > read<number>(f, b);
    default:
      return (f) => read<number>(f, a) >= read<number>(f, b);
  }
}

export function compareTexts(frame: Frame, a: string, b: string, at: Span): number {
  frame.scan(Math.min(a.length, b.length), at);
  return byCodePoint(a, b);
}

/** An entity is not its name: `c == 'Ann'` needs the table. */
function keyAdvice(entity: Type, other: Term): string | undefined {
  if (entity.is !== "entity" || other.type.is !== (entity.table.numbered ? "int" : "text")) return undefined;
  return rewrite(other.at, `${entity.table.name}[${spanText(other.at)}]`, "Look it up in its table:");
}

function membership(wanted: boolean, item: Term, within: Term, at: Span): Term {
  const parts = [item, within];
  if (within.type.is === "text" && item.type.is === "text") {
    return operation(BOOL, at, parts, (a, b) => (frame) => {
      const part = read<string>(frame, a);
      const text = read<string>(frame, b);
      frame.scan(text.length, at);
      return text.includes(part) === wanted;
    });
  }
  const items = within.type.is === "list" ? within.type.of : undefined;
  if (!items || !unify(item.type, items)) {
    const message = `${aType(item.type)} cannot be in ${aType(within.type)}`;
    reject("wrong-type", at, message, items && keyAdvice(items, item));
  }
  const find = finder(item.type, at);
  return operation(BOOL, at, parts, (a, b) => {
    const slot = fixedSlot(b);
    const { known } = a;
    if (slot !== undefined && typeof known === "number") {
      return (frame) => {
        const list = frame.slots[slot] as number[];
        frame.scan(list.length, at);
        for (let i = 0; i < list.length; i++) if (list[i] === known) return wanted;
        return !wanted;
      };
    }
    return (frame) => {
      const value = read(frame, a);
      return find(frame, read<Value[]>(frame, b), value) >= 0 === wanted;
    };
  });
}

export function compare(operator: string, left: Term, right: Term, at: Span): Term {
  if (operator.endsWith("in")) return membership(operator === "in", left, right, at);
  const parts = [left, right];
  const type = unify(left.type, right.type);
  if (!type) {
    const message = `${aType(left.type)} cannot be compared with ${aType(right.type)}`;
    reject("wrong-type", at, message, keyAdvice(left.type, right) ?? keyAdvice(right.type, left));
  }
  const symbol = { is: "==", "is not": "!=" }[operator] ?? operator;
  if (!/[<>]/.test(symbol)) return comparison(symbol, at, parts, (a, b) => equality(type, symbol === "==", at, a, b));
  if (isNumeric(type)) return comparison(symbol, at, parts, (a, b) => ordering(symbol, a, b));
  if (type.is !== "text") reject("wrong-type", at, `'${operator}' compares numbers or texts, not ${aType(type)}`);
  return operation(BOOL, at, parts, (a, b) => {
    const order = computed((frame) => compareTexts(frame, read(frame, a), read(frame, b), at));
    return ordering(
      operator,
      order,
      computed(() => 0),
    );
  });
}

export function not(operand: Term, at: Span): Term {
  return operation(BOOL, at, [operand], (a) => (frame) => read(frame, a) === false, true);
}

/** Runs tests until one gives `stop`, and gives what the last gave. Those known already are left out. */
export function until(compiler: Compiler, stop: boolean, all: readonly Code[]): Code {
  const decisive = all.findIndex((code) => code.known === stop);
  const codes = all.slice(0, decisive + 1 || undefined).filter((code) => code.known !== !stop);
  const isHarmless = codes.every((code) => code.harmless);
  if (codes.length === 0 || (decisive >= 0 && isHarmless)) return compiler.constant(decisive >= 0 ? stop : !stop);
  const [a, b] = codes;
  if (codes.length === 1) return a;
  if (codes.length === 2) {
    return computed(stop ? (f) => holds(f, a) || holds(f, b) : (f) => holds(f, a) && holds(f, b), isHarmless);
  }
  return computed((frame) => {
    for (let i = 0; i < codes.length; i++) if (holds(frame, codes[i]) === stop) return stop;
    return !stop;
  }, isHarmless);
}

/** `and` stops at the first false operand, and `or` at the first true one. */
export function connect(is: "and" | "or", operands: readonly Term[], at: Span): Term {
  const stop = is === "or";
  const term = compound(BOOL, at, operands, (compiler) =>
    until(
      compiler,
      stop,
      operands.map((operand) => compiler.code(operand)),
    ),
  );
  return {
    ...term,
    reasons: (peek) => operands.slice(0, operands.findIndex((operand) => peek(operand) === stop) + 1 || undefined),
  };
}

export function conditional(type: Type, test: Term, yes: Term, no: Term, at: Span): Term {
  const term = compound(type, at, [test, yes, no], (compiler) => {
    const [a, b, c] = [test, yes, no].map((part) => compiler.code(part));
    if (a.known !== undefined) return a.known ? b : c;
    return computed((frame) => (holds(frame, a) ? read(frame, b) : read(frame, c)));
  });
  return {
    ...term,
    reasons(peek) {
      const passed = peek(test);
      return passed === undefined ? [test] : [test, passed ? yes : no];
    },
  };
}
