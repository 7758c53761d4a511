/**
 * Range analysis: works out the least and the greatest that a number or an entity can be, so that a check that cannot
 * fail is left out. For example, `randint(1, 6) + 1` cannot overflow. The shorter code is also inlined more often.
 */

import type {
  ArithmeticOperator,
  ArithmeticStep,
  Expression,
  ExpressionOf,
  Field,
  Parameter,
} from "../../model/expression.js";
import type { Block } from "../../model/statement.js";
import { type Bounds, isNumeric, type Type, type Value } from "../../model/types.js";
import { getOrAdd } from "../../problems/groups.js";
import { LIMITS } from "../../problems/limits.js";
import { type Code, joinCode, js } from "../code.js";
import type { Unit } from "../unit.js";
import { constantOf } from "./values.js";

/** Gives the range of all the values of a type. */
export function typeRange(type: Type): Bounds {
  if (type.is === "entity" || type.is === "none") return { min: 0, max: Number.MAX_SAFE_INTEGER };
  const max = type.is === "int" ? Number.MAX_SAFE_INTEGER : Number.MAX_VALUE;
  return { min: -max, max };
}

/** The range of an entity that is known not to be `none`. */
export const SOME_ENTITY: Bounds = { min: 1, max: Number.MAX_SAFE_INTEGER };

function withinType(type: Type, bounds: Bounds | undefined): Bounds {
  const { min, max } = typeRange(type);
  return { min: Math.max(min, bounds?.min ?? min), max: Math.min(max, bounds?.max ?? max) };
}

function boundsOf(values: Iterable<number>): Bounds {
  let [min, max] = [Infinity, -Infinity];
  for (const value of values) [min, max] = [Math.min(min, value), Math.max(max, value)];
  return { min, max };
}

function unionOf(ranges: readonly Bounds[]): Bounds {
  return boundsOf(ranges.flatMap(({ min, max }) => [min, max]));
}

/**
 * Gives the range of an operator's result, before any check for overflow. Floating point rounding keeps results in
 * order, so the ends of the operands' ranges give the ends of the result's.
 */
export function resultRange(a: Bounds, operator: ArithmeticOperator, b: Bounds): Bounds {
  const corners = (combine: (x: number, y: number) => number): Bounds =>
    boundsOf([combine(a.min, b.min), combine(a.min, b.max), combine(a.max, b.min), combine(a.max, b.max)]);
  const hasZero = b.min <= 0 && b.max >= 0;
  switch (operator) {
    case "+":
      return corners((x, y) => x + y);
    case "-":
      return corners((x, y) => x - y);
    case "*":
      return corners((x, y) => x * y);
    case "/":
      return hasZero ? { min: -Infinity, max: Infinity } : corners((x, y) => x / y);
    case "//":
      return hasZero ? unionOf([a, { min: -a.max, max: -a.min }]) : corners((x, y) => Math.floor(x / y));
    case "%":
      return boundsOf([0, Math.min(0, b.min + 1), Math.max(0, b.max - 1)]);
  }
}

/**
 * Gives the range after one step of a chain. Correcting a decimal may move it past the ends, so nothing is known of
 * one.
 */
export function stepRange(unit: Unit, before: Bounds, { operator, operand, type }: ArithmeticStep): Bounds {
  return withinType(type, type.is === "number" ? undefined : resultRange(before, operator, rangeOf(unit, operand)));
}

/** The key is the field if it changes, and its column if not, as two games may share a field that only one changes. */
const fieldRanges = new WeakMap<object, Bounds>();

function fieldRange({ layout, mode }: Unit, field: Field): Bounds | undefined {
  if (mode === "setup") return undefined;
  const [column, changes] = [layout.column(field), layout.addresses.has(field)];
  const range = getOrAdd(fieldRanges, changes ? field : column, () =>
    changes
      ? unionOf([...field.owners.values()].map((bounds) => withinType(field.type, bounds)))
      : boundsOf(column.flatMap((value) => (value === undefined ? [] : [Number(value)]))),
  );
  return range.min <= range.max ? range : undefined;
}

/** More values than this are not looked through, as that is done for each use of them. */
const MOST_VALUES = 256;

/** Lists what `d[0]` can be in `for d in [[0, 1], [1, 0]]`. It gives nothing unless the item is sure to be there. */
export function possibleItems(unit: Unit, { list, index }: ExpressionOf<"item">): Value[] | undefined {
  const lists = list.is === "local" ? unit.possibleValues.get(list.local) : undefined;
  if (!lists?.length || lists.length > MOST_VALUES || index.is !== "literal") return undefined;
  const items = lists.map((one) => (one as Value[])[Number(index.value)]);
  return items.every((item) => item !== undefined) ? items : undefined;
}

function knownRange(unit: Unit, node: Expression): Bounds | undefined {
  const range = (operand: Expression): Bounds => rangeOf(unit, operand);
  const constant = constantOf(unit, node);
  if (typeof constant === "number") return { min: constant, max: constant };
  switch (node.is) {
    case "local":
      return unit.ranges.get(node.local);
    case "variable":
      return node.variable.bounds;
    case "field":
      return fieldRange(unit, node.field);
    case "item": {
      const items = possibleItems(unit, node);
      return items && boundsOf(items.map(Number));
    }
    case "loop":
      return node.fold === "first" && isNumeric(node.type) ? range(node.item) : undefined;
    case "row":
    case "copy":
      return SOME_ENTITY;
    case "remember":
    case "narrow":
      return range(node.operand);
    case "negative":
      return resultRange({ min: 0, max: 0 }, "-", range(node.operand));
    case "conditional":
      return unionOf([range(node.yes), range(node.no)]);
    case "arithmetic":
      return node.steps.reduce((total, step) => stepRange(unit, total, step), range(node.first));
    case "draw":
      return node.name === "randint" ? unionOf(node.args.map(range)) : undefined;
    case "function":
      if (["len", "count", "index"].includes(node.name)) return { min: 0, max: LONGEST };
      return node.name === "abs" ? { min: 0, max: Infinity } : undefined;
    default:
      // Knowing nothing is safe for any other sort: its checks stay in the code.
      return undefined;
  }
}

/** The most that `len` can give. A table may have more rows than a list may have items, but no file can hold more. */
const LONGEST = LIMITS.saveBytes;

/** Gives the range of a formula. It has a meaning only for a number or an entity. */
export function rangeOf(unit: Unit, node: Expression): Bounds {
  const isRanged = isNumeric(node.type) || node.type.is === "entity";
  return withinType(node.type, isRanged ? knownRange(unit, node) : undefined);
}

/** Gives the range of a loop's variable, if it is known. */
export function itemRange(unit: Unit, source: Expression): Bounds | undefined {
  if (source.is === "table") return SOME_ENTITY;
  if (source.is === "list" && source.items.length === 1) return rangeOf(unit, source.items[0]);
  if (source.is !== "function") {
    const known = constantOf(unit, source);
    const isKnown = Array.isArray(known) && typeof known[0] === "number";
    return isKnown ? boundsOf(known as number[]) : undefined;
  }
  if (source.name !== "range") return undefined;
  const ends = source.args.slice(0, 2).map((arg) => rangeOf(unit, arg));
  return unionOf(ends.length === 1 ? [{ min: 0, max: 0 }, ...ends] : ends);
}

/**
 * Compiles a test that a value is outside the `allowed` range. It gives nothing if the `known` range rules that out.
 */
export function outside(value: Code, known: Bounds, allowed: Bounds): Code | undefined {
  const tests = [
    ...(known.min >= allowed.min ? [] : [js`${value} < ${allowed.min}`]),
    ...(known.max <= allowed.max ? [] : [js`${value} > ${allowed.max}`]),
  ];
  return tests.length > 0 ? js`(${joinCode(tests, js` || `)})` : undefined;
}

/** Gives the range of a parameter. A command's entity can be `none` only if the argument has a `from` or an `if`. */
export function parameterRange({ type, bounds, from, test }: Parameter, of: Block["role"]): Bounds | undefined {
  return type.is === "entity" && !from && !test && (of === "action" || of === "view") ? SOME_ENTITY : bounds;
}
