/** Formulas as the sections hold them. */
import type { Entry, Scalar } from "../../content/nodes.js";
import type { Checker } from "../../formula/check.js";
import type { Term } from "../../formula/term.js";
import type { Type } from "../../formula/types.js";
import { CheckError, Problems } from "../../problems/problems.js";
import { spanText, type Written } from "../../problems/written.js";
import { parseFormula } from "../../syntax/parse.js";
import { namesIn, reject, type Syntax } from "../../syntax/syntax.js";
import { reportCycle } from "./calls.js";
import type { Context } from "./context.js";

const parsed = new WeakMap<Written, Syntax>();

/** A kind's formula is checked once for each heir, and a game's for each set of mods, but it is parsed once. */
function syntaxOf(written: Written): Syntax {
  const syntax = parsed.get(written) ?? parseFormula(written);
  parsed.set(written, syntax);
  return syntax;
}

export function checkFormula(checker: Checker, written: Written, type?: Type): Term {
  const syntax = syntaxOf(written);
  return type ? checker.expect(syntax, type) : checker.check(syntax);
}

/** `where` is what may not draw: "a refusal". */
export function noDraws<T extends { readonly draws?: Term["draws"] }>(part: T, where: string): T {
  if (!part.draws) return part;
  const hint = "Only 'let', effects other than 'say', and the 'if' of an outcome or a trigger may draw.";
  return reject(
    "not-allowed-here",
    part.draws,
    `${spanText(part.draws)} draws at random, which ${where} may not`,
    hint,
  );
}

/** Runs the check of one formula, message or effect. It gives nothing if that has a problem. */
export function attempt<T>(context: Context, written: Written, check: () => T): T | undefined {
  const result = context.problems.attempt(check);
  if (result === undefined) context.unread.push(written.text);
  return result;
}

/** Like `attempt`, for a formula without which its caller cannot go on. */
export function insist(context: Context, written: Written, check: () => Term): Term {
  const term = attempt(context, written, check);
  if (!term) throw new CheckError();
  return term;
}

/**
 * `let` or `sets` entries in the order written, except that one needed by another comes first.
 * A name that `isOuter` means the outer one in its own formula. Entries in a circle are reported and left out.
 */
export function inOrderOfNeed(
  context: Context,
  entries: ReadonlyArray<Entry<Scalar>>,
  isOuter: (name: string) => boolean,
): Array<Entry<Scalar>> {
  const index = new Map(entries.map(({ key }, i) => [key.text, i]));
  const needsOf = (i: number): number[] => {
    const { key, value } = entries[i];
    const names = new Problems().attempt(() => namesIn(syntaxOf(value))) ?? [];
    const needed = names.filter((name) => name !== key.text || !isOuter(name)).flatMap((name) => index.get(name) ?? []);
    return [...new Set(needed)].sort((a, b) => b - a);
  };
  const ordered: Array<Entry<Scalar>> = [];
  const progress = new Map<number, "open" | "done">();
  const open = [{ i: -1, needs: entries.map((_, i) => i).reverse() }];
  for (let top = open.at(-1); top; top = open.at(-1)) {
    const next = top.needs.pop();
    if (next === undefined) {
      open.pop();
      if (progress.get(top.i) === "open") ordered.push(entries[top.i]);
      progress.set(top.i, "done");
    } else if (!progress.has(next)) {
      progress.set(next, "open");
      open.push({ i: next, needs: needsOf(next) });
    } else if (progress.get(next) === "open") {
      const circle = open.slice(open.findIndex(({ i }) => i === next)).map(({ i }) => i);
      reportCycle(
        context.problems,
        circle.map((i) => ({ name: entries[i].key.text, at: entries[i].value })),
      );
      for (const i of circle) {
        progress.set(i, "done");
        context.problems.suppressMissing(entries[i].key.text);
      }
    }
  }
  return ordered;
}
