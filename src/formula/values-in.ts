import type { NamedValue } from "../problems/fault.js";
import { LIMITS } from "../problems/limits.js";
import { shorten } from "../problems/words.js";
import { spanText } from "../problems/written.js";
import type { Compiler } from "./code.js";
import { Failure, type Frame } from "./frame.js";
import { describeValue } from "./literals.js";
import type { Peek, Term } from "./term.js";

const MOST_VALUES = 12;

/**
 * The values in some formulas at this moment, for a fault, a false `expect` or a `why`: `gold = 300`.
 * It works the parts out again, which changes nothing, as it leaves out those that draw.
 */
export function valuesIn(
  terms: readonly Term[],
  frame: Frame,
  compiler: Compiler,
  wanted: (term: Term) => boolean = () => true,
): NamedValue[] {
  const { work } = frame;
  const values = new Map<string, string>();
  const peek: Peek = (term) => {
    if (term.draws) return undefined;
    const { run } = compiler.once(term, () => compiler.code(term));
    frame.catchUp();
    try {
      return run(frame);
    } catch (error) {
      if (error instanceof Failure) return undefined;
      throw error;
    }
  };
  const visit = (term: Term): void => {
    if (values.size >= MOST_VALUES) return;
    const value = term.shown && wanted(term) ? peek(term) : undefined;
    if (value !== undefined) values.set(shorten(spanText(term.at), 60), describeValue(value, term.type));
    for (const reason of term.reasons?.(peek) ?? []) visit(reason);
  };
  frame.work = LIMITS.work;
  terms.forEach(visit);
  frame.work = work;
  return [...values];
}
