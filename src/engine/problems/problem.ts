/**
 * Problems as users get them: plain data with lines and columns. See `Diagnostic` for the form in which they are
 * collected.
 */
import { lineAt, type Place, type Position, positionOf } from "./place.js";
import type { TextEdit } from "./text-edit.js";

/** Each kind of problem has a code that never changes. docs/problems.md says what each means. */
export type ProblemCode =
  | "file-missing"
  | "file-unreadable"
  | "file-empty"
  | "encoding"
  | "limit"
  | "format-version"
  | "yaml-syntax"
  | "yaml-indent"
  | "yaml-whitespace"
  | "needs-quotes"
  | "csv-syntax"
  | "csv-header"
  | "blank-value"
  | "duplicate"
  | "unknown-key"
  | "missing-key"
  | "wrong-shape"
  | "bad-name"
  | "bad-value"
  | "bad-definition"
  | "out-of-bounds"
  | "contradicts-sets"
  | "number-gap"
  | "nothing-to-remove"
  | "formula-syntax"
  | "unknown-name"
  | "wrong-type"
  | "wrong-arguments"
  | "not-allowed-here"
  | "cycle"
  | "unguessed"
  | "public-secret"
  | "misspelt-seat"
  | "fault-ahead"
  | "misspelt-name"
  | "unused"
  | "overwritten"
  | "shipped-game"
  | "unused-golden"
  | "now-refused"
  | "doubtful-cell"
  | "unread-file"
  | "outside-project"
  | "ambiguous-value"
  | "checks-nothing"
  | "bad-save";

/** A position with the text around it, ready to be shown. */
export interface Excerpt extends Position {
  /** The line, in three parts: before the place, the place, and after it. */
  readonly excerpt: readonly [string, string, string];
}

export interface Related extends Excerpt {
  readonly message: string;
}

export interface Problem extends Excerpt {
  readonly severity: "error" | "warning";
  readonly code: ProblemCode;
  readonly message: string;
  readonly hint?: string;
  /** The change to `file` that the hint names, if it names just one. */
  readonly fix?: TextEdit;
  /** The other places involved. */
  readonly related?: readonly Related[];
}

/** An excerpt of a long line shows at most this many characters on each side of the place. */
const MARGIN = 120;

export function excerptOf(place: Place): Excerpt {
  const { text } = place.source;
  const line = lineAt(place);
  const end = Math.max(place.start, Math.min(place.end, line.end, place.start + MARGIN));
  const from = Math.max(line.start, place.start - MARGIN);
  const to = Math.min(line.end, end + MARGIN);
  const before = (from > line.start ? "..." : "") + text.slice(from, place.start);
  const after = text.slice(end, to) + (to < line.end ? "..." : "");
  return { ...positionOf(place), excerpt: [before, text.slice(place.start, end), after] };
}

/** Makes a test that passes each problem only once. Several games and scenarios may share a file, and so its problems. */
export function repeatFilter(): (problem: Problem) => boolean {
  const seen = new Set<string>();
  return ({ file, line, column, message }) => {
    const key = `${file}:${line}:${column}:${message}`;
    return !seen.has(key) && Boolean(seen.add(key));
  };
}

export function distinct(problems: readonly Problem[]): Problem[] {
  return problems.filter(repeatFilter());
}
