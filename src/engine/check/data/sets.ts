/** Checks a kind's `sets`, which are formulas that give fields their first values. */
import type { Expression } from "../../model/expression.js";
import { findVariable } from "../../model/facts.js";
import type { KindModel, Setter } from "../../model/model.js";
import { spanText } from "../../problems/source-text.js";
import { reject } from "../../syntax/syntax.js";
import { checkFormula, forbidSideEffects, inDependencyOrder } from "../formulas/formulas.js";
import type { Globals } from "./globals.js";

function forbidState(value: Expression): Expression {
  forbidSideEffects([value], "'sets'");
  const at = findVariable([value]);
  if (!at) return value;
  const message = `'sets' works from the entity's own fields, and ${spanText(at)} is part of the game's state`;
  return reject("not-allowed-here", at, message, "For a value that follows the state, write a rule.");
}

export function checkSets({ context, kindRules }: Globals): Map<KindModel, Setter[]> {
  const setters = new Map<KindModel, Setter[]>();
  for (const kind of context.kinds.values()) {
    const entries = [...kind.fields.values()].flatMap((own) =>
      own.formula ? [{ own, key: own.key, value: own.formula }] : [],
    );
    if (entries.length === 0) continue;
    entries.sort((a, b) => (a.value.source === b.value.source ? a.value.start - b.value.start : 0));
    const [self, checker] = kindRules.selfOf(kind, kind);
    const checked = inDependencyOrder(context, entries, () => false).flatMap(({ own, value: formula }) => {
      const value = context.attempt(formula, () => forbidState(checkFormula(checker, formula, own.field.type)));
      return value ? [{ own, self, value }] : [];
    });
    if (checked.length === entries.length) setters.set(kind, checked);
    else context.skippedTexts.push(...entries.map(({ value }) => value.text));
  }
  return setters;
}
