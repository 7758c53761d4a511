/** Calls of rules and routines, as terms and closures. */
import { type Code, type Compiler, computed, type Run, read, stored } from "../../formula/code.js";
import { bounded } from "../../formula/convert.js";
import type { Frame } from "../../formula/frame.js";
import type { Cell } from "../../formula/layout.js";
import type { Call } from "../../formula/scope.js";
import { compound, type Term } from "../../formula/term.js";
import { type Type, typeName, type Value } from "../../formula/types.js";
import type { Place } from "../../problems/place.js";
import { counted } from "../../problems/words.js";
import type { Span } from "../../problems/written.js";
import { reject } from "../../syntax/syntax.js";
import type { Parameter } from "./declarations.js";
import { type Field, failAbsent } from "./fields.js";

/** A global rule, or a kind's rule as one kind has it. */
export interface Rule {
  readonly name: string;
  /** The kind that wrote its value. */
  readonly owner?: string;
  readonly at: Place;
  readonly self?: Cell;
  readonly takes: readonly Parameter[];
  readonly type: Type;
  /** Only an abstract kind's rule has none. */
  readonly body?: Term;
}

export function checkArguments({ name, at, args, checker }: Call, takes: readonly Parameter[]): Term[] {
  if (args.length !== takes.length) {
    const usage = takes.map((parameter) => `${parameter.name}: ${typeName(parameter.type)}`).join(", ");
    const message = `${name} takes ${counted(takes.length, "argument")}, not ${args.length}`;
    reject("wrong-arguments", at, message, `It is ${name}(${usage}).`);
  }
  return takes.map((parameter, i) =>
    bounded(checker.expect(args[i], parameter.type), parameter.name, parameter.bounds),
  );
}

/** Puts arguments in their cells, and runs a body. All are worked out first, as one may call the same rule. */
export function calling<F extends Frame, T>(
  cells: readonly Cell[],
  args: readonly Code[],
  body: (frame: F) => T,
  at: Span,
): (frame: F) => T {
  const [a, b] = args;
  const [first, second] = cells.map((cell) => cell.slot);
  if (args.length > 2) {
    return (frame) => {
      frame.spend(1, at);
      for (const [i, value] of args.map((arg) => read(frame, arg)).entries()) frame.slots[cells[i].slot] = value;
      return body(frame);
    };
  }
  return (frame) => {
    frame.spend(1, at);
    if (a !== undefined) {
      const value = read(frame, a);
      if (b !== undefined) frame.slots[second] = read(frame, b);
      frame.slots[first] = value;
    }
    return body(frame);
  };
}

/**
 * Compiles a body afresh for the arguments that are known. It gives the body, and the cells and arguments
 * that are left to pass.
 */
export function specialised<T>(
  compiler: Compiler,
  cells: readonly Cell[],
  args: readonly Code[],
  compile: () => T,
): [T, Cell[], Code[]] {
  const isKnown = (_: unknown, i: number): boolean => args[i].known !== undefined;
  const isLeft = (_: unknown, i: number): boolean => args[i].known === undefined;
  const values = args.filter(isKnown).map(({ known }) => known as Value);
  return [compiler.assuming(cells.filter(isKnown), values, compile), cells.filter(isLeft), args.filter(isLeft)];
}

function cellsOf({ self, takes }: Rule): readonly Cell[] {
  return self ? [self, ...takes] : takes;
}

export function compileRule(compiler: Compiler, rule: Rule): Run {
  const { name, owner, at } = rule;
  const term = rule.body as Term;
  const site = {
    is: owner ? "kind rule" : "rule",
    label: owner ? `${owner}.${name}` : name,
    at,
    term,
    cells: cellsOf(rule),
  } as const;
  return compiler.once(rule, () => compiler.watch(() => site, compiler.code(term).run));
}

function compileCall(compiler: Compiler, rule: Rule, args: readonly Code[], at: Span): Code {
  if (!compiler.specialises) return computed(calling(cellsOf(rule), args, compileRule(compiler, rule), at));
  const [body, cells, left] = specialised(compiler, cellsOf(rule), args, () => compiler.code(rule.body as Term));
  return cells.length === 0 && compiler.runsOnce ? body : computed(calling(cells, left, body.run, at));
}

function callTerm(
  type: Type,
  at: Span,
  parts: readonly Term[],
  rules: readonly Rule[],
  compile: Term["compile"],
): Term {
  const term = compound(type, at, parts, compile);
  const through = (trait: "draws" | "readsState"): Span | undefined =>
    term[trait] ?? (rules.some(({ body }) => body?.[trait]) ? at : undefined);
  return { ...term, shown: true, callsRule: true, draws: through("draws"), readsState: through("readsState") };
}

/** `args` start with the entity, for a kind's rule. */
export function ruleTerm(rule: Rule, args: readonly Term[], at: Span): Term {
  return callTerm(rule.type, at, args, [rule], (compiler) =>
    compileCall(
      compiler,
      rule,
      args.map((arg) => compiler.code(arg)),
      at,
    ),
  );
}

/** A call of whichever rule the entity's kind has. `byKind` is indexed by the values of the field `kind`. */
export function dispatchTerm(
  type: Type,
  name: string,
  kind: Field,
  byKind: ReadonlyArray<Rule | undefined>,
  [of, ...args]: readonly Term[],
  at: Span,
): Term {
  const rules = byKind.filter((rule) => rule !== undefined);
  return callTerm(type, at, [of, ...args], rules, (compiler) => {
    const owner = compiler.code(of);
    const codes = args.map((arg) => compiler.code(arg));
    const { base } = kind;
    const known = owner.known === undefined ? undefined : byKind[kind.values[owner.known as number] as number];
    if (known) return compileCall(compiler, known, [owner, ...codes], at);
    const { slot } = compiler.layout.cell("", of.type);
    const runs = byKind.map((rule) => rule && compileCall(compiler, rule, [stored(slot), ...codes], at).run);
    return computed((frame) => {
      const entity = read<number>(frame, owner);
      frame.slots[slot] = entity;
      const run = runs[frame.slots[base + entity] as number];
      return run === undefined ? failAbsent(kind.table, entity, name, of, at) : run(frame);
    });
  });
}
