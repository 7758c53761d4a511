/**
 * When a formula does not fit a rule that it uses, the mistake may be in a mod that changed the rule. This finds that
 * mod.
 */
import type { Declarations, RuleDeclaration } from "../../content/declarations.js";
import { aType } from "../../model/types.js";
import { addTo } from "../../problems/groups.js";
import { type Place, textAt } from "../../problems/place.js";
import type { Diagnostic, Note, Problems } from "../../problems/problems.js";
import type { SourceText } from "../../problems/source-text.js";
import { quote, wordsIn } from "../../problems/words.js";
import type { MismatchedValue } from "./mismatch.js";

/**
 * Finds the rules and `let` names that a text uses. If one has no `type`, those that its formula uses are added too.
 */
function rulesBehind(text: string, { rules, kinds, actions, routines, views }: Declarations): RuleDeclaration[] {
  const lets = [...actions, ...routines, ...views].flatMap((block) => block.lets);
  const byName = new Map<string, RuleDeclaration[]>();
  for (const one of [...rules, ...kinds.flatMap((kind) => kind.rules), ...lets]) addTo(byName, one.key.text, one);
  const namedIn = (formula: string): RuleDeclaration[] => wordsIn(formula).flatMap((name) => byName.get(name) ?? []);
  const reached = new Set(namedIn(text));
  for (const { type, value } of reached) for (const rule of type ? [] : namedIn(value?.text ?? "")) reached.add(rule);
  return [...reached];
}

/** Gives an error in a mod, if that mod comes after the formula and changed a rule that the formula no longer fits. */
export function blameChangedRule(
  use: Diagnostic,
  formula: SourceText,
  declarations: Declarations,
  problems: Problems,
): Diagnostic | undefined {
  const isLater = (at: Place | undefined): boolean => !!at && problems.layerOf(at) > problems.layerOf(formula);
  const changesIn = (text: string): Note[] =>
    rulesBehind(text, declarations).flatMap(({ key, takes = [], type, value }) => {
      const parameters = takes.map((one) => one.type);
      const at = (use.code === "wrong-type" ? [type ?? value, ...parameters] : parameters).find(isLater);
      return at ? [{ at, message: `${quote(key.text)} is changed here` }] : [];
    });
  const near = changesIn(textAt(use.at));
  const [first, ...others] = near.length > 0 ? near : changesIn(formula.text);
  if (!first) return undefined;
  return {
    code: use.code,
    at: first.at,
    message: `${first.message}, and no longer fits where it is used: ${use.message}`,
    hint: "Keep the type that it had, and what it takes. Or change what uses it too.",
    also: [{ at: use.at, message: "it is used here" }, ...others],
  };
}

/** Gives a note for each mismatched value that comes straight from a rule, which points at that rule's formula. */
export function notesOnRules(mismatched: readonly MismatchedValue[]): Note[] {
  return mismatched.flatMap(([value]) => {
    const rule = value.is === "call" ? value.rule : value.is === "dispatch" ? value.dispatch.signature : undefined;
    const message = `${quote(rule?.name ?? "")} is ${aType(value.type)}, as defined here`;
    return rule?.body ? [{ at: rule.body.at.written, message }] : [];
  });
}
