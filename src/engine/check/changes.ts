/** Effects that change the state: assignments, `append` and `remove`. */
import { arithmetic, inRange, largestOf } from "../../formula/arithmetic.js";
import type { Checker } from "../../formula/check.js";
import { type Compiler, fixedSlot, read } from "../../formula/code.js";
import { convert } from "../../formula/convert.js";
import { checkLength, fail } from "../../formula/frame.js";
import { describeValue } from "../../formula/literals.js";
import { finder } from "../../formula/logic.js";
import { cellTerm, kept, remembered, type Term } from "../../formula/term.js";
import { aType, type Bounds, breach, isNumeric, type Kind, type Value } from "../../formula/types.js";
import { quote } from "../../problems/words.js";
import { placeOf, type Span, spanText } from "../../problems/written.js";
import { type Link, reject, type Syntax, type SyntaxOf } from "../../syntax/syntax.js";
import type { Machine } from "../machine.js";
import { type Effect, effect, inSequence, type Step, watched } from "./effect.js";
import { BUILT_IN_FIELDS, failAbsent, fieldTerm } from "./fields.js";
import type { Globals } from "./globals.js";

/** A variable, or a field of an entity. A variable is like a field whose owner is always 0. */
interface Target {
  /** Its value before the change. This works out the owner, which `again` then reads. */
  readonly term: Term;
  readonly owner?: Term;
  readonly again?: Term;
  /** The variable or the field. */
  readonly home: object;
  base(): number;
  /** By owner. Nothing, if no owner has any. */
  readonly bounds?: (owner: number) => Bounds | undefined;
  nameFor(owner: number): string;
  failAbsent(owner: number): never;
}

function checkTarget({ context, variables }: Globals, checker: Checker, syntax: Syntax): Target {
  const { at } = syntax;
  const refuse = (why: string, hint?: string): never =>
    reject("not-allowed-here", at, `${quote(spanText(at))} cannot be changed: ${why}`, hint);
  if (syntax.is === "index")
    refuse("an item of a list is no place of its own", "Assign a whole new list, or use a table.");
  if (syntax.is !== "name" && syntax.is !== "member") return refuse("it is neither a variable nor a field");
  if (syntax.is === "name") {
    const term = checker.meaning(syntax, "read").read?.(at);
    const variable = variables.get(term?.variable ?? "");
    if (!term || !variable)
      return refuse("it is not a state variable", "Only variables in 'state', and fields, can change.");
    const { name, bounds } = variable;
    return {
      term,
      home: variable,
      base: () => variable.slot,
      bounds: bounds && (() => bounds),
      nameFor: () => name,
      failAbsent: () => fail(at, name),
    };
  }
  const of = checker.check(syntax.of);
  const { name } = syntax.member;
  const home = of.type.is === "entity" ? context.kinds.get(of.type)?.home : undefined;
  const field = home?.fields.get(name);
  if (!home || !field) {
    checker.meaning(syntax, "read");
    return refuse("it is a rule", "Change the fields that it is worked out from.");
  }
  if (BUILT_IN_FIELDS.includes(name)) refuse("it says which entity this is");
  field.changes = true;
  const cell = syntax.of.is === "name" && !of.draws ? undefined : context.layout.cell("", of.type);
  const { table } = home;
  const byKind = new Map(home.kinds.map((kind) => [kind.type, kind.fields.get(name)?.bounds]));
  return {
    term: fieldTerm(field, cell ? remembered(of, cell) : of, at),
    owner: of,
    again: cell ? cellTerm(cell, of.at) : of,
    home: field,
    base: () => field.base,
    bounds: [...byKind.values()].some(Boolean) ? (owner) => byKind.get(table.kindOf[owner] as Kind) : undefined,
    nameFor: (owner) => `the ${name} of ${table.keys[owner]}`,
    failAbsent: (owner) => failAbsent(table, owner, name, of, at),
  };
}

function markUnchecked(machine: Machine): void {
  machine.unchecked = true;
}

function change(at: Span, value: Term, target: Target, compile: Effect["compile"]): Effect {
  const changing = effect([{ assigns: at }, target.owner, value], (compiler) =>
    compiler.guarded.has(target.home) ? inSequence([compile(compiler), markUnchecked]) : compile(compiler),
  );
  return watched(changing, () => ({ is: "change", label: spanText(at), at: placeOf(at), term: value }));
}

/** The target's slot, if that is known and any value of its type can simply be put there. */
function plainSlot(compiler: Compiler, { term, bounds }: Target): number | undefined {
  return bounds || term.type.is === "list" ? undefined : fixedSlot(compiler.code(term));
}

function compileStore(compiler: Compiler, target: Target, owner: Term | undefined, value: Term, at: Span): Step {
  const code = compiler.code(value);
  const whose = owner ? compiler.code(owner) : compiler.constant(0);
  const base = target.base();
  const { bounds } = target;
  const isList = value.type.is === "list";
  return (machine) => {
    const result = read(machine, code);
    const entity = read<number>(machine, whose);
    if (machine.slots[base + entity] === undefined) target.failAbsent(entity);
    if (bounds !== undefined) {
      const own = bounds(entity);
      const how = own && breach(result as number, own);
      if (how) fail(at, `${target.nameFor(entity)} would be ${result}, ${how}`, [value]);
    }
    machine.slots[base + entity] = isList ? ownCopy(machine, result as Value[], at) : result;
  };
}

/** The state changes its lists in place, so each must be its own. */
function ownCopy(machine: Machine, list: readonly Value[], at: Span): Value[] {
  machine.scan(list.length, at);
  return list.slice();
}

export function checkAssignment(
  globals: Globals,
  checker: Checker,
  place: Syntax,
  { operator, operand }: Link,
  at: Span,
): Effect {
  const target = checkTarget(globals, checker, place);
  const { type } = target.term;
  const right = checker.check(operand, operator === "=" || type.is === "list" ? type : undefined);
  // The problem with `x += y / 2` lies in the right side, so it is reported there.
  if (operator !== "=" && type.is === "int" && right.type.is === "number") convert(right, type);
  const value = convert(operator === "=" ? right : arithmetic(operator.slice(0, -1), target.term, right, at), type);
  const owner = operator === "=" ? target.owner : target.again;
  const isAdding = operator === "+=";
  const isSum = isNumeric(type) && (isAdding || operator === "-=");
  return change(at, value, target, (compiler) => {
    const slot = plainSlot(compiler, target);
    if (slot === undefined) return compileStore(compiler, target, owner, value, at);
    const code = compiler.code(isSum ? right : value);
    if (!isSum) {
      return (machine) => {
        machine.slots[slot] = read(machine, code);
      };
    }
    const [largest, parts] = [largestOf(type), [value]];
    return (machine) => {
      const old = machine.slots[slot] as number;
      const amount = read<number>(machine, code);
      machine.slots[slot] = inRange(isAdding ? old + amount : old - amount, largest, at, parts);
    };
  });
}

export function checkListChange(
  globals: Globals,
  checker: Checker,
  callee: SyntaxOf<"member">,
  args: readonly Syntax[],
  at: Span,
): Effect {
  const target = checkTarget(globals, checker, callee.of);
  const { term } = target;
  const { name } = callee.member;
  if (term.type.is !== "list") reject("wrong-type", term.at, `${name} changes a list, and this is ${aType(term.type)}`);
  if (args.length !== 1) reject("wrong-arguments", at, `${name} takes one item`, `Write ${spanText(callee.at)}(item).`);
  const type = term.type.of;
  const item = kept(checker.expect(args[0], type));
  const find = finder(type, at);
  return change(at, item, target, (compiler) => {
    const [list, code] = [compiler.code(term), compiler.code(item)];
    if (name === "append") {
      return (machine) => {
        const items = read<Value[]>(machine, list);
        checkLength(items.length + 1, "list", at);
        items.push(read(machine, code));
      };
    }
    return (machine) => {
      const items = read<Value[]>(machine, list);
      const value = read(machine, code);
      const index = find(machine, items, value);
      if (index < 0)
        fail(at, `${describeValue(value, type)} is not in ${spanText(term.at)}, so it cannot be removed`, [term, item]);
      for (let i = index + 1; i < items.length; i++) items[i - 1] = items[i];
      items.pop();
    };
  });
}
