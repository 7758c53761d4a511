/** Reads `PATH=100..900:200` and `PATH=a,b,c`. */
import { UsageError } from "../../engine/problems/usage-error.js";
import { grouped, quote } from "../../engine/problems/words.js";

export interface Sweep {
  readonly path: string;
  /** As `--set` would take them. */
  readonly values: readonly string[];
}

/** Each value is a game of its own, which every worker checks and compiles. */
const MOST_VALUES = 200;
const NUMBER = String.raw`\s*([-+]?\d+(?:\.\d+)?)\s*`;
const RANGE = new RegExp(String.raw`^${NUMBER}\.\.${NUMBER}(?::${NUMBER})?$`);
const FORMS = "--sweep takes PATH=FROM..TO:STEP, such as fee=100..900:200, or PATH=a,b,c";

function tooMany(count: number): UsageError {
  return new UsageError(`--sweep has ${grouped(count)} values, and takes up to ${MOST_VALUES}. Take longer steps.`);
}

/** It counts in the smallest decimal place that is written, so that 0.1..0.3:0.1 ends at 0.3. */
function rangeOf(written: readonly string[]): string[] {
  const places = Math.max(...written.map((text) => text.split(".")[1]?.length ?? 0));
  const [from, to, step] = written.map((text) => Math.round(Number(text) * 10 ** places));
  if (![from, to, step].every(Number.isSafeInteger))
    throw new UsageError("the numbers of --sweep have too many digits");
  if (step === 0 || (step < 0 && to > from)) throw new UsageError("the step of --sweep must be above 0");
  const length = Math.floor(Math.abs((to - from) / step)) + 1;
  if (length > MOST_VALUES) throw tooMany(length);
  const stride = Math.sign(to - from) * Math.abs(step);
  return Array.from({ length }, (_, i) => ((from + i * stride) / 10 ** places).toFixed(places));
}

export function readSweep(text: string): Sweep {
  const equals = text.indexOf("=");
  const [path, rest] = [text.slice(0, equals).trim(), text.slice(equals + 1)];
  if (equals < 0 || path === "") throw new UsageError(`${FORMS}, not ${quote(text)}`);
  const range = RANGE.exec(rest);
  if (range) return { path, values: rangeOf([range[1], range[2], range[3] ?? "1"]) };
  // A comma inside brackets is part of a list.
  const values = rest.split(/,(?![^[]*\])/).map((value) => value.trim());
  if (values.some((value) => value === "" || /^[-+\d.]+\s*\.\./.test(value)))
    throw new UsageError(`${FORMS}, not ${quote(text)}`);
  if (values.length > MOST_VALUES) throw tooMany(values.length);
  return { path, values };
}
