/** What is checked after every move: invariants and endings. */
import { entriesAt, type Scalar, scalarAt } from "../../content/nodes.js";
import type { Term } from "../../formula/term.js";
import { BOOL } from "../../formula/types.js";
import { type Effect, watched } from "./effect.js";
import type { Effects } from "./effects.js";
import { attempt, checkFormula, noDraws } from "./formulas.js";
import type { Globals } from "./globals.js";
import { checkLabel } from "./names.js";

export interface Invariant {
  readonly name: string;
  readonly test: Term;
}

export interface Ending extends Invariant {
  readonly winner?: Term;
  readonly effect: Effect;
}

export function checkInvariants({ context, checker }: Globals): Invariant[] {
  return entriesAt<Scalar>(context.root, "invariants").flatMap(({ key, value }) => {
    const test = attempt(context, value, () => noDraws(checkFormula(checker, value, BOOL), "an invariant"));
    return test ? [{ name: key.text, test }] : [];
  });
}

export function checkEndings({ context, checker }: Globals, effects: Effects): Ending[] {
  return entriesAt(context.root, "endings").flatMap(({ key, value }) => {
    checkLabel(context.problems, key, ["none", "unfinished"]);
    const test = effects.condition(checker, value, (term) => noDraws(term, "an ending's 'if'"));
    const who = scalarAt(value, "winner");
    const winner = who && attempt(context, who, () => noDraws(checkFormula(checker, who), "'winner'"));
    const effect = watched(effects.doAndSay(checker, value), () => ({
      is: "branch",
      label: `ending ${key.text}`,
      at: key,
    }));
    return test ? [{ name: key.text, test, winner, effect }] : [];
  });
}
