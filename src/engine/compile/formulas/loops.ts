/** Compiles the going through a list, which `for`, comprehensions and functions such as `sum` all share. */
import {
  type Binding,
  type Expression,
  type ExpressionOf,
  type Local,
  type LoopClause,
  loopNames,
} from "../../model/expression.js";
import { type Bounds, isMutable, isNumeric, NO_ENTITY, type Type, type Value } from "../../model/types.js";
import type { ModelNode } from "../../model/walk.js";
import { LIMITS } from "../../problems/limits.js";
import { placeOf, type Span } from "../../problems/source-text.js";
import { ITEMS_PER_TURN } from "../../runtime/machine.js";
import type { SiteRole } from "../../runtime/probe.js";
import { type Code, type Fragment, joinCode, js, NO_CODE } from "../code.js";
import type { Unit } from "../unit.js";
import { rangeArguments } from "./functions.js";
import { itemRange, rangeOf } from "./ranges.js";
import { compileNamedValue, constantOf } from "./values.js";

/** Compiles a condition that a probe can watch. `name` is that of the refusal or ending, say, that it belongs to. */
export function compileTest(
  unit: Unit,
  test: Expression,
  role: SiteRole,
  name?: string,
  locals?: readonly Local[],
): Code {
  const label = name === undefined ? role : `${role} ${name}`;
  const site = { is: "test", role, label, expression: test, locals } as const;
  return unit.watch(() => ({ ...site, at: placeOf(test.at) }), unit.expression(test));
}

/** How a loop gets its items: the code to run first, the number of items, and the item at the current index. */
interface Items {
  readonly before: Code;
  readonly count: Fragment;
  readonly item: Code;
}

interface LoopOptions {
  /** This is set for a `for` effect, which goes over a copy of its list. The copy is needed only if `canChange`. */
  readonly copy?: { readonly canChange: boolean };
  /** The place to blame for too much work. By default it is the loop's list. */
  readonly at?: Span;
  /** These are for the unit's `instrument`. */
  readonly owner?: ModelNode;
  readonly result?: Code;
}

/** Compiles the list and the ends of a slice that is not made. */
export function compileSliceEnds(
  unit: Unit,
  source: ExpressionOf<"slice">,
): Record<"before" | "list" | "start" | "stop", Code> {
  const [list, start, stop] = [unit.temporary(), unit.temporary(), unit.temporary()];
  const place = (end: Expression): Code => unit.call("sliceEnd", list, unit.expression(end));
  const before = js`${list} = ${unit.expression(source.list)};
${start} = ${source.from ? place(source.from) : 0}; ${stop} = ${source.to ? place(source.to) : js`${list}.length`};`;
  return { before, list, start, stop };
}

function itemsOfSlice(unit: Unit, source: ExpressionOf<"slice">, index: Code): Items {
  const { before, list, start, stop } = compileSliceEnds(unit, source);
  return { before, count: js`${stop} - ${start}`, item: js`${list}[${start} + ${index}]` };
}

/** A loop counts through a table or a range without building a list of it. */
function itemsOf(unit: Unit, source: Expression, index: Code, { copy }: LoopOptions): Items {
  if (source.is === "slice" && source.isInPlace) return itemsOfSlice(unit, source, index);
  if (source.is === "table") return { before: NO_CODE, count: source.table.keys.length - 1, item: js`${index} + 1` };
  if (source.is !== "function" || source.name !== "range") {
    const list = unit.temporary();
    // A short list that is written out, as in `for: f in [attacker, victim]`, is new and costs nothing to hold.
    const isFree =
      source.is === "list" &&
      source.items.length < ITEMS_PER_TURN &&
      source.items.every(({ type }) => type.is !== "list");
    const code = copy && !isFree ? compileNamedValue(unit, source, copy.canChange) : unit.expression(source);
    return { before: js`${list} = ${code};`, count: js`${list}.length`, item: js`${list}[${index}]` };
  }
  const [start, stop, step, count] = [unit.temporary(), unit.temporary(), unit.temporary(), unit.temporary()];
  const [from, to, by] = rangeArguments(unit, source.args);
  const hasStep = source.args.length === 3;
  const length = unit.call("rangeLength", js`m`, start, stop, hasStep ? step : 1, unit.constant(source));
  const paid = js`${count} = ${length}; ${copy ? js`m.scan(${count}, ${unit.constant(source.at)});` : NO_CODE}`;
  const bounds = js`${start} = ${from}; ${stop} = ${to};`;
  if (hasStep)
    return { before: js`${bounds} ${step} = ${by}; ${paid}`, count, item: js`${start} + ${index} * ${step}` };
  const { min, max } = itemRange(unit, source) as Bounds;
  const check = max - min < ITEMS_PER_TURN ? NO_CODE : js`if (${count} >= ${ITEMS_PER_TURN}) { ${paid} }`;
  const before = js`${bounds} ${count} = ${stop} - ${start}; ${check}`;
  return { before, count, item: js`${start} + ${index}` };
}

/** The code that a binding needs before the loop, the most turns that it allows, and its code for each turn. */
interface BindingCode {
  readonly before?: Code;
  readonly count?: Fragment;
  readonly turn: Code;
}

function compileBinding(unit: Unit, binding: Binding, index: Code, options: LoopOptions): BindingCode {
  switch (binding.is) {
    case "zipped": {
      const { before, count, item } = itemsOf(unit, binding.source, index, options);
      const known = constantOf(unit, binding.source);
      if (Array.isArray(known)) unit.possibleValues.set(binding.local, known);
      return { before, count, turn: js`${unit.declare(binding.local, itemRange(unit, binding.source))} = ${item};` };
    }
    case "counted": {
      const start = unit.temporary();
      const before = js`${start} = ${binding.source ? unit.expression(binding.source) : 0};`;
      return { before, turn: js`${unit.declare(binding.local)} = ${start} + ${index};` };
    }
    case "unpacked": {
      const list = unit.local(binding.list);
      const fault = unit.call("cannotUnpack", list, unit.constant(binding));
      const parts = binding.parts.map((part, i) => js`${unit.declare(part)} = ${list}[${i}];`);
      return { turn: js`if (${list}.length !== ${parts.length}) ${fault};\n${parts}` };
    }
  }
}

export function compileLet(unit: Unit, { local, source }: LoopClause): Code {
  const [value] = (source as ExpressionOf<"list">).items;
  const code = unit.expression(value);
  return js`${unit.declare(local, rangeOf(unit, value))} = ${code}`;
}

/** In an unrolled loop, a `first` that a clause names is compiled in place, where it too gains from the constants. */
function compileLetStatement(unit: Unit, clause: LoopClause): Code {
  const [value] = (clause.source as ExpressionOf<"list">).items;
  if (unit.unrolledValues.size === 0 || value.is !== "loop" || value.fold !== "first" || !isNumeric(value.type))
    return compileLet(unit, clause);
  const { local, source } = clause;
  const label = js`found${unit.temporary()}`;
  const found = (): Code => {
    const named = { local, source: { ...source, items: [value.item] } };
    return js`${compileLetStatement(unit, named)}; break ${label};`;
  };
  return js`${label}: { ${startCounts(unit, value)} ${forEachOfAll(unit, value.clauses, found)}
${whenEmpty(unit, value)}; }`;
}

function compileUnrolled(unit: Unit, { local, source }: LoopClause, turn: () => Code): Code {
  const values = constantOf(unit, source) as Value[];
  unit.possibleValues.set(local, values);
  const copies = values.map((value) => {
    unit.unrolledValues.set(local, value);
    return js`${unit.spend(1, source.at)}; ${unit.declare(local)} = ${unit.value(value)};\n${unit.nested(turn)}`;
  });
  unit.unrolledValues.delete(local);
  return js`${copies}`;
}

export function startCounts(unit: Unit, { clauses }: ExpressionOf<"loop">): Code[] {
  return clauses.flatMap(({ counts }) => (counts ? js`${unit.declare(counts.local)} = 0;` : []));
}

/** Compiles loops, one inside another. */
export function forEachOfAll(
  unit: Unit,
  [first, ...rest]: readonly LoopClause[],
  body: () => Code,
  options?: LoopOptions,
): Code {
  return first ? forEach(unit, first, () => forEachOfAll(unit, rest, body, options), options) : body();
}

/** Compiles a loop that runs `body` for each item that passes the filter. */
export function forEach(unit: Unit, clause: LoopClause, body: () => Fragment, options: LoopOptions = {}): Code {
  const { local, source, bindings = [], filter, counts, forgets = [] } = clause;
  const turn = (): Code => {
    const test = filter && compileTest(unit, filter, "for", undefined, loopNames(clause));
    const count = counts ? checkListLength(unit, js`${unit.local(counts.local)}++`, counts.at) : NO_CODE;
    return test
      ? js`if (${test}) { ${count}\n${body()}\n}${filter.endsLoop ? js` else break;` : NO_CODE}`
      : js`${count}${body()}`;
  };
  if (clause.isLet) return js`${compileLetStatement(unit, clause)};\n${turn()}`;
  const forgotten = forgets.map((kept) => js`${unit.declare(kept)} = undefined;`);
  if (clause.isUnrolled) return js`${forgotten}\n${compileUnrolled(unit, clause, turn)}`;
  const index = unit.temporary();
  const all: Binding[] = [{ is: "zipped", local, source }, ...bindings];
  const codes = all.map((binding) => compileBinding(unit, binding, index, options));
  const tests = codes.flatMap(({ count }) => (count === undefined ? [] : js`${index} < ${count}`));
  const added = unit.instrument?.loop(unit, clause, options.owner, options.result);
  return js`${codes.flatMap(({ before }) => before ?? [])}
${forgotten}${added?.before ?? NO_CODE}
for (${index} = 0; ${joinCode(tests, js` && `)}; ${index}++) {
${unit.spend(1, options.at ?? source.at)};
${codes.map((code) => code.turn)}${added?.turn ?? NO_CODE}
${turn()}
${added?.end ?? NO_CODE}}${added?.after ?? NO_CODE}`;
}

/** Compiles what `first` and `best` do with no items: they give `none` for entities, and fault otherwise. */
export function whenEmpty(unit: Unit, node: Expression): Code {
  return node.type.is === "entity" ? js`${NO_ENTITY}` : unit.call("noItems", unit.constant(node));
}

/** Compiles a new list that is about to be filled. A list of lists is measured while it grows. */
export function emptyList(unit: Unit, node: Expression, item: Type): Code {
  return isMutable(item) ? unit.call("nestedList", js`m`, unit.constant(node)) : js`[]`;
}

/** Compiles the check that a list of this length has room for one more item. */
export function checkListLength(unit: Unit, length: Code, at: Span): Code {
  const fault = unit.call("checkLength", LIMITS.length + 1, unit.constant("list"), unit.constant(at));
  return js`if (${length} >= ${LIMITS.length}) ${fault};`;
}
