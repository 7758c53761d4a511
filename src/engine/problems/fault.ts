/** Faults, which are rules that fail during play, as by dividing by zero. */
import type { Place } from "./place.js";
import { type Excerpt, excerptOf } from "./problem.js";
import { NO_COLOURS, type Palette, showLocated } from "./show.js";

/** A part of a formula and its value, both as text. */
export type NamedValue = readonly [name: string, value: string];

export function showValues(values: readonly NamedValue[]): string {
  return values.map(([name, value]) => `${name} = ${value}`).join(", ");
}

export function valuesSentence(values: readonly NamedValue[]): string | undefined {
  return values.length > 0 ? `Here ${showValues(values)}.` : undefined;
}

/** Each kind of fault has a code that never changes. docs/problems.md says what each means. */
export type FaultCode =
  | "division-by-zero"
  | "no-field"
  | "no-item"
  | "wrong-kind"
  | "bad-value"
  | "out-of-bounds"
  | "invariant"
  | "no-seat"
  | "secret"
  | "bad-guess"
  | "chance-range"
  | "bad-roll"
  | "limit";

/** What went wrong in play, and where. */
export interface FaultCause {
  readonly code: FaultCode;
  readonly at: Place;
  readonly reason: string;
  readonly hint?: string;
}

/** The error for a rule that failed during play. The command that met it has been undone. */
export class Fault extends Error implements Excerpt {
  override readonly name = "Fault";
  readonly code: FaultCode;
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly excerpt: Excerpt["excerpt"];
  /** What went wrong, without the position. */
  readonly reason: string;
  /** How to mend the rule, where that can be told. It holds no value from play. */
  readonly hint: string | undefined;
  readonly values: readonly NamedValue[];
  /** The command that was undone. It is null if none was running, as in the opening. */
  readonly command: string | null;
  readonly #at: Place;

  constructor({ code, at, reason, hint }: FaultCause, values: readonly NamedValue[], command: string | null) {
    super();
    const { file, line, column, excerpt } = excerptOf(at);
    this.#at = at;
    this.code = code;
    this.file = file;
    this.line = line;
    this.column = column;
    this.excerpt = excerpt;
    this.reason = reason;
    this.hint = hint;
    this.values = values;
    this.command = command;
    this.message = showFault(this);
  }

  /** A copy with another reason and no values, for a seat that may not see them. */
  redacted(reason: string, command: string | null): Fault {
    return new Fault({ code: this.code, at: this.#at, reason, hint: this.hint }, [], command);
  }
}

/** The values in the formula that failed, and how to mend it. */
export function adviceOf({ values, hint }: Fault): string[] {
  return [valuesSentence(values), hint].filter((line) => line !== undefined);
}

export function showFault(fault: Fault, palette: Palette = NO_COLOURS): string {
  const undone = fault.command === null ? [] : [`The command '${fault.command}' was undone.`];
  return showLocated(fault, "fault", fault.reason, [...adviceOf(fault), ...undone].join("\n"), palette);
}
