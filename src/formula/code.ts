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
  /** It neither faults nor draws, so if nothing needs its value, it need not run. */
  readonly harmless: boolean;
  /** The short cut for the commonest test of all, which compares a slot with a constant. */
  readonly threshold: Threshold | undefined;
}

/** What a test gives when a slot's value is below, at, and above a constant. */
export interface Threshold {
  readonly slot: number;
  readonly constant: number;
  readonly below: boolean;
  readonly at: boolean;
  readonly above: boolean;
}

/** A code's value. If its slot is empty, the closure works the value out, or says why there is none. */
export function read<T extends Value>(frame: Frame, code: Code): T {
  const { slots } = frame;
  const value = slots[code.base + (slots[code.via] as number)];
  return (value === undefined ? code.run(frame) : value) as T;
}

/** Like `read`, for a condition. */
export function holds(frame: Frame, code: Code): boolean {
  return (code.threshold === undefined ? code.run(frame) : passes(frame, code.threshold)) === true;
}

function passes(frame: Frame, threshold: Threshold): boolean {
  const value = frame.slots[threshold.slot] as number;
  if (value === threshold.constant) return threshold.at;
  return value < threshold.constant ? threshold.below : threshold.above;
}

export function thresholdTest(threshold: Threshold): Code {
  return {
    run: (frame) => passes(frame, threshold),
    base: EMPTY,
    via: ZERO,
    known: undefined,
    harmless: true,
    threshold,
  };
}

export function computed(run: Run, harmless = false, base: number = EMPTY, via: number = ZERO): Code {
  return { run, base, via, known: undefined, harmless, threshold: undefined };
}

/** For a slot that is never empty. */
export function stored(slot: number): Code {
  return computed((frame) => frame.slots[slot] as Value, true, slot);
}

/** The slot that a code's value is always in, if there is one. */
export function fixedSlot({ base, via }: Code): number | undefined {
  return via === ZERO && base !== EMPTY ? base : undefined;
}

/** A part of the rules that a probe can watch. */
export interface Site {
  /** `branch` is a list of effects that play may or may not reach, and `call` is a whole action or routine. */
  readonly is: "test" | "let" | "rule" | "kind rule" | "draw" | "change" | "branch" | "call" | "say";
  /** In the author's words: "refusal locked". */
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
  /** No one is listening: short messages build no text, and the rules are specialised for speed. */
  readonly quiet?: boolean;
}

export const QUIET: Mode = { quiet: true };

/** Specialising stops after this many terms, so that a large game's closures stay in line with its size. */
const MOST_TERMS = 20_000;
const MOST_UNROLLED = 16;

/**
 * Turns checked terms into closures, for one mode.
 *
 * For quiet play it also specialises: it compiles a rule, a routine or a loop's body afresh for values that are
 * known already. `c.rank` for a known `c` is then a constant, and `c.owner` one slot.
 */
export class Compiler {
  /** The cells and fields that the terms compiled so far read. */
  readonly inputs = new Set<object>();
  /** Those that the invariants read. Only a change to one of them calls for another check. */
  guarded: ReadonlySet<object> = new Set();
  private readonly made = new Map<object, unknown>();
  private readonly assumed = new Map<Cell, Code>();
  private terms = 0;
  private loops = 0;

  constructor(
    readonly layout: Layout,
    readonly mode: Mode = {},
  ) {}

  get specialises(): boolean {
    return this.mode.quiet === true && this.terms < MOST_TERMS;
  }

  /**
   * Whether what is being compiled runs at most once a move. Only then may a specialised call or turn go uncounted,
   * as the number of terms bounds it.
   */
  get runsOnce(): boolean {
    return this.loops === 0;
  }

  /** Compiles what may run any number of times. */
  repeated<T>(compile: () => T): T {
    this.loops++;
    const compiled = compile();
    this.loops--;
    return compiled;
  }

  code(term: Term): Code {
    this.terms++;
    return term.compile(this);
  }

  /** Compiles what has many callers, such as a rule, the first time only. */
  once<T>(key: object, make: () => T): T {
    if (!this.made.has(key)) this.made.set(key, this.repeated(make));
    return this.made.get(key) as T;
  }

  constant(value: Value): Code {
    return {
      run: () => value,
      base: this.layout.constant(value),
      via: ZERO,
      known: value,
      harmless: true,
      threshold: undefined,
    };
  }

  cell(cell: Cell): Code {
    this.inputs.add(cell);
    return this.assumed.get(cell) ?? stored(cell.slot);
  }

  /** Compiles something for the case that these cells have these values. */
  assuming<T>(cells: readonly Cell[], values: readonly Value[], compile: () => T): T {
    this.terms++;
    for (const [i, cell] of cells.entries()) this.assumed.set(cell, this.constant(values[i]));
    const compiled = compile();
    for (const cell of cells) this.assumed.delete(cell);
    return compiled;
  }

  /** A loop's body, compiled once for each item, if the list is short and known. */
  unrolled<T>(cell: Cell, list: Code, compile: () => T): T[] | undefined {
    const items = list.known as Value[] | undefined;
    if (!this.specialises || !this.runsOnce || !items || items.length > MOST_UNROLLED) return undefined;
    return items.map((item) => this.assuming([cell], [item], compile));
  }

  watched(site: () => Site, code: Code): Code {
    return this.mode.probe ? computed(this.watch(site, code.run)) : code;
  }

  watch<F extends Frame, T>(site: () => Site, run: (frame: F) => T): (frame: F) => T {
    return this.mode.probe ? this.mode.probe.wrap(site(), run) : run;
  }
}
