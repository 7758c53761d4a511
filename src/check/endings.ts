/** What is checked after every move: invariants and endings. */
import type { Ending, Invariant } from "../model/model.js";
import { BOOL } from "../model/types.js";
import { textAt } from "../problems/place.js";
import { checkQuery } from "./formulas.js";
import type { Globals } from "./globals.js";
import { checkLabel } from "./names.js";
import type { StatementChecker } from "./statements.js";

export function checkInvariants({ context, checker }: Globals): Invariant[] {
  return context.declarations.invariants.flatMap(({ key, value }) => {
    const test = checkQuery(context, checker, value, BOOL, "an invariant");
    return test ? [{ name: key.text, test }] : [];
  });
}

export function checkEndings({ context, checker }: Globals, statements: StatementChecker): Ending[] {
  return context.declarations.endings.flatMap((ending) => {
    checkLabel(context.problems, ending.key, ["none", "unfinished"]);
    const test = checkQuery(context, checker, ending.test, BOOL, "an ending's 'if'");
    const winner = checkQuery(context, checker, ending.winner, undefined, "'winner'");
    const branch = statements.branch(checker, ending);
    if (!test) context.leftOut.push(textAt(ending.whole));
    return test ? [{ ...branch, name: ending.key.text, test, winner }] : [];
  });
}
