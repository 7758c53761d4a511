import type { PreferenceDeclaration } from "../content/declarations.js";
import type { Expression } from "../model/expression.js";
import { actionsOf, type Command, type Preference } from "../model/model.js";
import { BOOL, NUMBER, type Type } from "../model/types.js";
import { suggest } from "../problems/suggest.js";
import { quote } from "../problems/words.js";
import type { Written } from "../problems/written.js";
import { checkFormula, forbidChanges } from "./formulas.js";
import type { Globals } from "./globals.js";
import { checkLabel } from "./names.js";

export function checkBots({ context, checker }: Globals, commands: readonly Command[]): Map<string, Preference[]> {
  const { problems, declarations } = context;
  const actions = new Map(actionsOf({ commands }).map((action) => [action.name, action]));
  const checkPreference = ({ action: at, test, best }: PreferenceDeclaration): Preference[] => {
    const action = actions.get(at.text);
    if (!action) {
      const message = `there is no action ${quote(at.text)} that a player can choose`;
      problems.add({ code: "unknown-name", at, message, hint: suggest(at.text, actions.keys()), missing: at.text });
      return [];
    }
    const formula = (written: Written | undefined, type: Type): Expression | undefined =>
      written &&
      context.attempt(written, () => {
        const value = checkFormula(checker.with(action.takes), written, type);
        forbidChanges([value], "a bot");
        return value;
      });
    return [{ action, at, test: formula(test, BOOL), best: formula(best, NUMBER) }];
  };
  for (const { key } of declarations.bots) checkLabel(problems, key, ["random"]);
  return new Map(declarations.bots.map(({ key, preferences }) => [key.text, preferences.flatMap(checkPreference)]));
}
