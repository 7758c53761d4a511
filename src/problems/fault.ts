import type { Place } from "./place.js";
import { type Excerpt, excerptOf } from "./problem.js";
import { NO_COLOURS, type Palette, showLocated } from "./show.js";

/** A part of a formula and its value, both as text. */
export type NamedValue = readonly [name: string, value: string];

export function showValues(values: readonly NamedValue[]): string {
  return values.map(([name, value]) => `${name} = ${value}`).join(", ");
}

/** A rule failed during play. The command that met it has been undone. */
export class Fault extends Error implements Excerpt {
  override readonly name = "Fault";
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly excerpt: Excerpt["excerpt"];
  /** What went wrong, without the position. */
  readonly reason: string;
  readonly values: readonly NamedValue[];
  /** Null when no command was running, as in the opening. */
  readonly command: string | null;

  constructor(at: Place, reason: string, values: readonly NamedValue[], command: string | null) {
    super();
    const { file, line, column, excerpt } = excerptOf(at);
    this.file = file;
    this.line = line;
    this.column = column;
    this.excerpt = excerpt;
    this.reason = reason;
    this.values = values;
    this.command = command;
    this.message = showFault(this);
  }
}

export function showFault(fault: Fault, palette: Palette = NO_COLOURS): string {
  const lines = [];
  if (fault.values.length > 0) lines.push(`Here ${showValues(fault.values)}.`);
  if (fault.command !== null) lines.push(`The command '${fault.command}' was undone.`);
  return showLocated(fault, "fault", fault.reason, lines.join("\n"), palette);
}
