/** Compiled formulas: closures, and what makes them. */
import type { Place } from "../problems/place.js";
import type { Frame } from "./frame.js";
import { type Cell, EMPTY, type Layout, ZERO } from "./layout.js";
import type { Term } from "./term.js";
import type { Value } from "./types.js";

export type Run<T = Value> = (frame: Frame) => T;

/**
 * A closure, and a short cut past it. Most operands are a constant, a name or a field of a name, and sit in the
 * slot `base + slots[via]`. Reading that slot is several times quicker than a call.
 */
export interface Code {
  readonly run: Run;
  readonly base: number;
  readonly via: number;
  /** The value, if it is the same in every game. */
  readonly known: Value | undefined;
}

/** A code's value. If its slot is empty, the closure works the value out, or says why there is none. */
export function read<T extends Value>(frame: Frame, code: Code): T {
  const { slots } = frame;
  const value = slots[code.base + (slots[code.via] as number)];
  return (value === undefined ? code.run(frame) : value) as T;
}

export function computed(run: Run, base: number = EMPTY, via: number = ZERO): Code {
  return { run, base, via, known: undefined };
}

export function stored(slot: number): Code {
  return computed((frame) => frame.slots[slot] as Value, slot);
}

/** A part of the rules that a probe can watch. */
export interface Site {
  /** `branch` is a list of effects that play may or may not reach, and `call` is a whole action or routine. */
  readonly is: "test" | "let" | "rule" | "kind rule" | "draw" | "change" | "branch" | "call" | "say";
  /** In the author's words: "refusal too_poor". */
  readonly label: string;
  readonly at: Place;
  readonly term?: Term;
  /** The names whose values say which turn or call this is. */
  readonly cells?: readonly Cell[];
}

/** Tracing and coverage. A probe wraps closures as they are compiled, so a game without one pays nothing. */
export interface Probe {
  wrap<F extends Frame, T>(site: Site, run: (frame: F) => T): (frame: F) => T;
}

export interface Mode {
  readonly probe?: Probe;
  /** No one is listening: messages build no text. */
  readonly quiet?: boolean;
}

/** Turns checked terms into closures, for one mode. */
export class Compiler {
  private readonly made = new Map<object, unknown>();

  constructor(
    readonly layout: Layout,
    readonly mode: Mode = {},
  ) {}

  code(term: Term): Code {
    return term.compile(this);
  }

  /** Compiles what has many callers, such as a rule, the first time only. */
  once<T>(key: object, make: () => T): T {
    if (!this.made.has(key)) this.made.set(key, make());
    return this.made.get(key) as T;
  }

  constant(value: Value): Code {
    return { run: () => value, base: this.layout.constant(value), via: ZERO, known: value };
  }

  watch<F extends Frame, T>(site: () => Site, run: (frame: F) => T): (frame: F) => T {
    return this.mode.probe ? this.mode.probe.wrap(site(), run) : run;
  }
}
