/** Putting a value where a type is needed: what fits, what is checked in play, and what to say of the rest. */
import { rewrite, spanText } from "../problems/written.js";
import { reject } from "../syntax/syntax.js";
import { read } from "./code.js";
import { fail } from "./frame.js";
import { operation, type Term } from "./term.js";
import { aType, type Bounds, breach, fits, isKindOf, NO_ENTITY, type Type, type Value } from "./types.js";

/** Whether the wanted type is a narrower kind, or a list of one. Only play can tell whether the value is of it. */
function narrows(from: Type, to: Type): boolean {
  if (from.is === "list" && to.is === "list") return narrows(from.of, to.of);
  return from.is === "entity" && to.is === "entity" && isKindOf(to, from);
}

function narrowed(term: Term, to: Type): Term {
  const verify = (value: Value, type: Type): void => {
    if (type.is === "list") for (const item of value as Value[]) verify(item, type.of);
    else if (type.is === "entity" && value !== NO_ENTITY && !isKindOf(type.table.kindOf[value as number], type)) {
      fail(term.at, `${type.table.keys[value as number]} is not ${aType(type)}`, [term]);
    }
  };
  return operation(to, term.at, [term], (a) => (frame) => {
    const value = read(frame, a);
    if (Array.isArray(value)) frame.spend(value.length, term.at);
    verify(value, to);
    return value;
  });
}

const TRUTH_TESTS: Readonly<Partial<Record<Type["is"], string>>> = {
  int: "X != 0",
  number: "X != 0",
  text: "X != ''",
  entity: "X != none",
  list: "len(X) > 0",
};

function advice({ type, at, literal }: Term, to: Type): string | undefined {
  const text = spanText(at);
  const truth = TRUTH_TESTS[type.is];
  if (to.is === "bool" && truth)
    return rewrite(
      at,
      truth.replace("X", () => text),
      "Say what to test:",
    );
  if (to.is === "int" && type.is === "number") {
    const slash = /(?<!\/)\/(?![/=])/g;
    if (!slash.test(text) || /\d\.\d/.test(text)) return "Make it whole with round(x), floor(x) or ceil(x).";
    return rewrite(at, text.replace(slash, "//"), "'/' gives a fraction. Use '//' to round down, or round(x):");
  }
  if (to.is === "text") return rewrite(at, `str(${text})`);
  if (to.is === "entity" && literal !== undefined && type.is === (to.table.numbered ? "int" : "text")) {
    return rewrite(at, `${to.table.name}[${text}]`, "Look it up in its table:");
  }
  return undefined;
}

export function convert(term: Term, to: Type): Term {
  if (fits(term.type, to)) return term;
  if (narrows(term.type, to)) return narrowed(term, to);
  const needed = to.is === "bool" ? "a bool (true or false)" : aType(to);
  return reject("wrong-type", term.at, `this is ${aType(term.type)}, where ${needed} is needed`, advice(term, to));
}

/** A term whose value must keep within the bounds of the name that it is given to. */
export function bounded(term: Term, name: string, bounds: Bounds | undefined): Term {
  if (!bounds) return term;
  const { min, max } = bounds;
  return operation(term.type, term.at, [term], (a) => (frame) => {
    const value = read<number>(frame, a);
    if (value >= min && value <= max) return value;
    return fail(term.at, `${name} would be ${value}, ${breach(value, bounds)}`, [term]);
  });
}
