/** Comprehensions, and the functions that go through a list an item at a time. */
import { type Span, whole, writtenAs } from "../problems/written.js";
import { type Clause, reject, type Syntax, spanning } from "../syntax/syntax.js";
import type { Checker } from "./check.js";
import { type Compiler, computed, type Run, read } from "./code.js";
import { checkLength, fail } from "./frame.js";
import type { Cell } from "./layout.js";
import { connect, until } from "./logic.js";
import { cellTerm, compileTest, compound, kept, type Peek, type Term } from "./term.js";
import { aType, BOOL, listOf, NO_ENTITY, type Type, type Value } from "./types.js";

/** One checked `for x in L if C`. */
export interface Turn {
  readonly cell: Cell;
  readonly source: Term;
  readonly filter?: Term;
}

export interface Loop {
  readonly turns: readonly Turn[];
  readonly item: Term;
}

export function itemType(list: Term): Type {
  if (list.type.is !== "list") {
    const hint = list.type.is === "int" ? "To count up to a number, write range(n)." : undefined;
    reject("wrong-type", list.at, `this is ${aType(list.type)}, where a list is needed`, hint);
  }
  return list.type.of;
}

/** Gives the turn, and the checker that sees its variable. */
export function checkTurn(checker: Checker, { variable, source, filters }: Clause): [Turn, Checker] {
  const list = checker.check(source);
  if (["self", "it"].includes(variable.name)) {
    reject("bad-name", variable.at, `'${variable.name}' is a reserved word`, "Choose another name.");
  }
  const cell = checker.world.layout.cell(variable.name, itemType(list));
  const inner = checker.with([cell]);
  const tests = filters.map((filter) => inner.expect(filter, BOOL));
  const filter = tests.length > 1 ? connect("and", tests, spanning(tests[0].at, tests[tests.length - 1].at)) : tests[0];
  return [{ cell, source: list, filter }, inner];
}

/** A comprehension as a loop, or else a loop over the items of a list. */
export function checkLoop(checker: Checker, syntax: Syntax, expected?: Type): Loop {
  if (syntax.is !== "comprehension" || !syntax.bare) {
    const source = checker.check(syntax, expected && listOf(expected));
    const cell = checker.world.layout.cell("", itemType(source));
    return { turns: [{ cell, source }], item: { ...cellTerm(cell, syntax.at), shown: false } };
  }
  let inner = checker;
  const turns = syntax.clauses.map((clause) => {
    const [turn, next] = checkTurn(inner, clause);
    inner = next;
    return turn;
  });
  return { turns, item: inner.check(syntax.item, expected) };
}

/** Runs `body` for each item until it gives `stop`, and tells whether it did. With no body, the first item stops it. */
export function compileTurns(compiler: Compiler, turns: readonly Turn[], body?: Run, stop = true): Run<boolean> {
  const [{ cell, source, filter }, ...inner] = turns;
  if (inner.length > 0) return compileTurns(compiler, [turns[0]], compileTurns(compiler, inner, body, stop));
  const list = compiler.code(source);
  const passes = filter && compileTest(compiler, filter, "for", [cell]).run;
  const { slot } = cell;
  const { at } = source;
  return (frame) => {
    const items = read<Value[]>(frame, list);
    for (let i = 0; i < items.length; i++) {
      frame.spend(1, at);
      frame.slots[slot] = items[i];
      if (passes !== undefined && passes(frame) === false) continue;
      if (body === undefined || (body(frame) === true) === stop) return true;
    }
    return false;
  };
}

/** A term that runs a loop. An explanation shows it with the list that it went through. */
export function loopTerm(type: Type, at: Span, { turns, item }: Loop, make: (compiler: Compiler) => Run): Term {
  const parts = [...turns.flatMap(({ source, filter }) => (filter ? [source, filter] : [source])), item];
  return {
    ...compound(type, at, parts, (compiler) => computed(compiler.repeated(() => make(compiler)))),
    reasons: () => [turns[0].source],
  };
}

export function collect(checker: Checker, loop: Loop, at: Span): Term {
  const type = listOf(loop.item.type);
  const { slot } = checker.world.layout.cell("", type);
  const term = loopTerm(type, at, loop, (compiler) => {
    const item = compiler.code(kept(loop.item));
    const each = compileTurns(compiler, loop.turns, (frame) => {
      const list = frame.slots[slot] as Value[];
      checkLength(list.length + 1, "list", at);
      list.push(read(frame, item));
      return false;
    });
    return (frame) => {
      const list: Value[] = [];
      frame.slots[slot] = list;
      each(frame);
      return list;
    };
  });
  return { ...term, shown: false };
}

/** `any` stops at the first true item, and `all` at the first false one. That item explains the result. */
export function anyOrAll(stop: boolean, loop: Loop, at: Span): Term {
  const looping = loopTerm(BOOL, at, loop, (compiler) => {
    const each = compileTurns(compiler, loop.turns, compiler.code(loop.item).run, stop);
    return stop ? each : (frame) => each(frame) === false;
  });
  const [{ cell, source, filter }, ...inner] = loop.turns;
  const compile: Term["compile"] = (compiler) => {
    const isSimple = compiler.specialises && !filter && inner.length === 0;
    const tests = isSimple && compiler.unrolled(cell, compiler.code(source), () => compiler.code(loop.item));
    return tests ? until(compiler, stop, tests) : looping.compile(compiler);
  };
  const term = { ...looping, compile };
  const named = loop.turns.map((turn) => turn.cell).filter(({ name }) => name !== "");
  const witness = named.map((one) => cellTerm(one, whole(writtenAs("", one.name))));
  const reasons = (peek: Peek): Term[] =>
    named.length > 0 && peek(term) === stop ? [...witness, loop.item] : [source];
  return { ...term, reasons };
}

/** What `first` and `best` give for no items. */
export function whenEmpty(name: string, loop: Loop, at: Span): Value {
  if (loop.item.type.is === "entity") return NO_ENTITY;
  return fail(at, `${name}() has no items to choose from`, [loop.turns[0].source]);
}

export function first(loop: Loop, at: Span): Term {
  return loopTerm(loop.item.type, at, loop, (compiler) => {
    const found = compileTurns(compiler, loop.turns);
    const item = compiler.code(loop.item);
    return (frame) => (found(frame) ? read(frame, item) : whenEmpty("first", loop, at));
  });
}
