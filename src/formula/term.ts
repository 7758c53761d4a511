/** Checked formulas. A term knows its type, and how to become a closure. */
import { placeOf, type Span } from "../problems/written.js";
import { type Code, type Compiler, computed, type Run, read } from "./code.js";
import { Failure, Frame } from "./frame.js";
import { type Cell, Layout } from "./layout.js";
import type { Kind, Table, Type, Value } from "./types.js";

/** A term's value at this moment, or nothing if it draws or faults. */
export type Peek = (term: Term) => Value | undefined;

export interface Term {
  readonly type: Type;
  readonly at: Span;
  compile(compiler: Compiler): Code;
  /** Where it draws a random number, itself or by way of a rule. */
  readonly draws?: Span;
  /** Where it reads a state variable, itself or by way of a rule. */
  readonly readsState?: Span;
  /** Whether an explanation gives its value, as it does for a name but not for a sum. */
  readonly shown?: boolean;
  /** The parts that an explanation goes into: those that decided the value. */
  reasons?(peek: Peek): readonly Term[];
  /** Set for the call of a rule. */
  readonly callsRule?: boolean;
  /** Set for a literal. */
  readonly literal?: Value;
  /** Set for a table's name, on which `[]` means the key. */
  readonly table?: Table;
  /** Set for a state variable's name, which can be assigned. */
  readonly variable?: string;
  /** Set for `self`, whose kind is known exactly. */
  readonly exactly?: Kind;
}

/** A term made of parts. It draws if they do, and they explain it. */
export function compound(type: Type, at: Span, parts: readonly Term[], compile: Term["compile"]): Term {
  const draws = parts.find((part) => part.draws)?.draws;
  const readsState = parts.find((part) => part.readsState)?.readsState;
  return { type, at, compile, draws, readsState, reasons: () => parts };
}

export function literal(type: Type, at: Span, value: Value): Term {
  return { type, at, literal: value, compile: (compiler) => compiler.constant(value) };
}

export function cellTerm(cell: Cell, at: Span): Term {
  return { type: cell.type, at, shown: true, compile: (compiler) => compiler.cell(cell) };
}

/** A term whose value depends on its parts alone. */
export function operation(
  type: Type,
  at: Span,
  parts: readonly Term[],
  make: (...codes: Code[]) => Run,
  isSafe = false,
): Term {
  return compound(type, at, parts, (compiler) =>
    folded(
      compiler,
      parts.map((part) => compiler.code(part)),
      make,
      isSafe,
    ),
  );
}

/** If the parts are all known, the value is worked out now. `isSafe` says that only the parts can fault. */
export function folded(
  compiler: Compiler,
  codes: readonly Code[],
  make: (...codes: Code[]) => Run,
  isSafe: boolean,
): Code {
  const known = codes.every((code) => code.known !== undefined) ? workOut(codes, make) : undefined;
  if (known !== undefined) return compiler.constant(known);
  return computed(make(...codes), isSafe && codes.every((code) => code.harmless));
}

/** Anything that faults or takes work is left for play, where it is reported and counted. */
function workOut(codes: readonly Code[], make: (...codes: Code[]) => Run): Value | undefined {
  const frame = new Frame(new Layout());
  frame.work = 0;
  try {
    return make(...codes.map((code) => computed(code.run)))(frame);
  } catch (error) {
    if (error instanceof Failure) return undefined;
    throw error;
  }
}

/** A term whose value is kept. Lists are values, so one that the state may change is copied. */
export function kept(term: Term): Term {
  if (term.type.is !== "list") return term;
  return {
    ...term,
    compile(compiler) {
      const code = compiler.code(term);
      if (code.known !== undefined) return code;
      return computed((frame) => {
        const list = read<Value[]>(frame, code);
        frame.scan(list.length, term.at);
        return list.slice();
      });
    },
  };
}

/** A term that also leaves its value in a cell, so that it can be used again without being worked out again. */
export function remembered(term: Term, cell: Cell): Term {
  return {
    ...term,
    compile(compiler) {
      const code = compiler.code(term);
      const { slot } = cell;
      return computed((frame) => {
        const value = read(frame, code);
        frame.slots[slot] = value;
        return value;
      });
    },
  };
}

/** Compiles a condition, for probes to see. */
export function compileTest(compiler: Compiler, term: Term, label: string, cells?: readonly Cell[]): Code {
  return compiler.watched(() => ({ is: "test", label, at: placeOf(term.at), term, cells }), compiler.code(term));
}
