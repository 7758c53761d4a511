/** Parses and checks the formulas and messages in a game's sections. A fix is tried before it is offered. */

import type { NamedFormula } from "../../content/declarations.js";
import type { Expression, ExpressionOf } from "../../model/expression.js";
import { findChange, findDraw, findLater, findStateChange } from "../../model/facts.js";
import type { Type } from "../../model/types.js";
import type { ModelNode } from "../../model/walk.js";
import { adviceToRewrite } from "../../problems/advice.js";
import { getOrAdd } from "../../problems/groups.js";
import { CheckError, quietly } from "../../problems/problems.js";
import { fixedText, labelledText, type Rewrite, type SourceText, spanText } from "../../problems/source-text.js";
import { parseFormula, parseMessage } from "../../syntax/parse.js";
import { namesIn, reject, type Syntax } from "../../syntax/syntax.js";
import type { Context } from "../context.js";
import { reportCycle } from "./call-graph.js";
import { checkTemplate } from "./expressions.js";
import type { Checker } from "./scope.js";

const parsed = new WeakMap<SourceText, Syntax>();

/** Parses a formula once, though it may be checked for each heir and for each set of mods. */
export function syntaxOf(written: SourceText): Syntax {
  return getOrAdd(parsed, written, () => parseFormula(written));
}

/** Whether a text passes its check once it is fixed, or at least fails only at a later place. */
function fixPasses(fix: Rewrite, check: (written: SourceText) => unknown): boolean {
  const fixed = labelledText("", fixedText(fix));
  try {
    check(fixed);
    return true;
  } catch (error) {
    if (!(error instanceof CheckError)) throw error;
    return (error.report?.at.start ?? Infinity) > fix.at.start + fix.replacement.length;
  }
}

/**
 * Runs the check of a text, and offers a fix only if the fixed text passes the same check. The fix is tried when the
 * problems are listed. By then every rule has been checked, so trying it cannot report anything new.
 */
export function checkText<T>(written: SourceText, check: (written: SourceText) => T): T {
  try {
    return check(written);
  } catch (error) {
    const report = error instanceof CheckError ? error.report : undefined;
    const fix = report?.rewrite;
    if (!fix) throw error;
    throw new CheckError({ ...report, hint: () => (fixPasses(fix, check) ? adviceToRewrite(fix) : undefined) });
  }
}

export function checkFormula(checker: Checker, written: SourceText, type?: Type): Expression {
  return checkText(written, (text) => (type ? checker.expect(syntaxOf(text), type) : checker.check(syntaxOf(text))));
}

const WHERE_EFFECTS_GO = "Only 'let', effects other than 'say', and the 'if' of an outcome or a trigger may";

/** Rejects formulas that change the game. `where` names them in the message, such as "a bot". */
export function forbidChanges(nodes: readonly ModelNode[], where: string): void {
  const at = findChange(nodes);
  const hint = `${WHERE_EFFECTS_GO} pop or copy.`;
  const what = findStateChange(nodes) ? "the game" : "a 'let' name";
  if (at) reject("not-allowed-here", at, `${spanText(at)} changes ${what}, which ${where} may not`, hint);
}

function forbidDraws(nodes: readonly ModelNode[], where: string): void {
  const at = findDraw(nodes);
  const advice = `${WHERE_EFFECTS_GO} draw.`;
  if (at) reject("not-allowed-here", at, `${spanText(at)} draws at random, which ${where} may not`, advice);
}

/** Rejects formulas that draw or change the game. `where` names them in the message, such as "a refusal". */
export function forbidSideEffects(nodes: readonly ModelNode[], where: string): void {
  forbidDraws(nodes, where);
  forbidChanges(nodes, where);
}

/** Rejects the effects of a view that draw or change the game. They may change `let` names, which end with the view. */
export function forbidInView(nodes: readonly ModelNode[]): void {
  forbidDraws(nodes, "a view");
  const queued = findLater(nodes);
  if (queued)
    reject("not-allowed-here", queued, "a view is no move, so it cannot use 'later'", "Call the routine at once.");
  const at = findStateChange(nodes);
  if (at)
    reject("not-allowed-here", at, `${spanText(at)} changes the game, which a view may not`, "Make it an action.");
}

/** Checks a formula that only looks at the game. It gives nothing if it is absent, or has a problem. */
export function checkQuery(
  context: Context,
  checker: Checker,
  written: SourceText | undefined,
  type: Type | undefined,
  where: string,
): Expression | undefined {
  if (!written) return undefined;
  return context.attempt(written, () => {
    const value = checkFormula(checker, written, type);
    forbidSideEffects([value], where);
    return value;
  });
}

/** Checks a message. It gives nothing if that has an error. */
export function checkMessage(
  context: Context,
  checker: Checker,
  written: SourceText,
  parse = parseMessage,
): ExpressionOf<"template"> | undefined {
  return context.attempt(written, () =>
    checkText(written, (text) => {
      const message = checkTemplate(checker, parse(text));
      forbidSideEffects([message], "a message");
      return message;
    }),
  );
}

/** Checks a formula that its caller cannot do without. It throws a CheckError once the error is reported. */
export function checkOrThrow(context: Context, checker: Checker, written: SourceText, type?: Type): Expression {
  const value = context.attempt(written, () => checkFormula(checker, written, type));
  if (!value) throw new CheckError();
  return value;
}

/**
 * Sorts the entries of a `let` or a `sets` topologically: they stay in the order written, except that an entry comes
 * before any that needs it. Entries in a cycle are reported and left out. In `x: x + 1`, the second `x` is the outer
 * one if `isOuter("x")`.
 */
export function inDependencyOrder<Entry extends NamedFormula>(
  context: Context,
  entries: readonly Entry[],
  isOuter: (name: string) => boolean,
): Entry[] {
  const index = new Map(entries.map(({ key }, i) => [key.text, i]));
  const needsOf = (i: number): number[] => {
    const { key, value } = entries[i];
    const names = quietly(() => namesIn(syntaxOf(value))) ?? [];
    const needed = names.filter((name) => name !== key.text || !isOuter(name)).flatMap((name) => index.get(name) ?? []);
    return [...new Set(needed)].sort((a, b) => b - a);
  };
  const ordered: Entry[] = [];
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
      const cycle = open.slice(open.findIndex(({ i }) => i === next)).map(({ i }) => i);
      reportCycle(
        context.problems,
        cycle.map((i) => ({ name: entries[i].key.text, at: entries[i].value })),
      );
      for (const i of cycle) {
        progress.set(i, "done");
        context.problems.suppressMissing(entries[i].key.text);
      }
    }
  }
  return ordered;
}
