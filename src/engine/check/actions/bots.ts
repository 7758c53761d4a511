/** Checks a game's bots: those that follow a list of preferences, and those that search. */
import type { PreferenceDeclaration } from "../../content/declarations.js";
import type { Expression } from "../../model/expression.js";
import { actionsOf, type Command, type Preference, type Searcher } from "../../model/model.js";
import { BOOL, NUMBER, type Type } from "../../model/types.js";
import { suggestFor } from "../../problems/advice.js";
import { LIMITS } from "../../problems/limits.js";
import type { SourceText } from "../../problems/source-text.js";
import { grouped, quote } from "../../problems/words.js";
import { readInt } from "../../syntax/scalars.js";
import type { Context } from "../context.js";
import type { Globals } from "../data/globals.js";
import { checkFormula, forbidChanges } from "../formulas/formulas.js";
import { checkLabel } from "../names.js";
import { withMover } from "./seats.js";

export function checkBots({ context, checker }: Globals, commands: readonly Command[]): Map<string, Preference[]> {
  const { problems, declarations } = context;
  const actions = new Map(actionsOf({ commands }).map((action) => [action.name, action]));
  const checkPreference = ({ action: at, test, best }: PreferenceDeclaration): Preference[] => {
    const action = actions.get(at.text);
    if (!action) {
      const message = `there is no action ${quote(at.text)} that a player can choose`;
      problems.add({ code: "unknown-name", at, message, hint: suggestFor(at, actions.keys()), missing: at.text });
      return [];
    }
    const formula = (written: SourceText | undefined, type: Type): Expression | undefined =>
      written &&
      context.attempt(written, () => {
        const value = checkFormula(withMover(context, checker).with(action.takes), written, type);
        forbidChanges([value], "a bot");
        return value;
      });
    return [{ action, at, test: formula(test, BOOL), best: formula(best, NUMBER) }];
  };
  for (const { key } of declarations.bots) checkLabel(problems, key, ["random"]);
  return new Map(declarations.bots.map(({ key, preferences }) => [key.text, preferences.flatMap(checkPreference)]));
}

export function checkSearchers({ problems, declarations }: Context): Map<string, Searcher> {
  const plain = ["random", ...declarations.bots.map(({ key }) => key.text)];
  const count = (at: SourceText | undefined, least: number): number | undefined => {
    const value = at && readInt(at.text);
    if (!at || (value !== undefined && value >= least && value <= LIMITS.futures)) return value;
    problems.error("bad-value", at, `this must be a whole number from ${least} to ${grouped(LIMITS.futures)}`);
    return undefined;
  };
  return new Map(
    declarations.searchers.map(({ key, effort, playout, moves }) => {
      checkLabel(problems, key, ["random"]);
      if (playout && !plain.includes(playout.text)) {
        const message = `there is no bot ${quote(playout.text)} that plays without searching`;
        const hint = suggestFor(playout, plain);
        problems.add({ code: "unknown-name", at: playout, message, hint, missing: playout.text });
      }
      return [key.text, { effort: count(effort, 1) ?? 1, playout: playout?.text, moves: count(moves, 0) }];
    }),
  );
}
