import type { PreferenceDeclaration } from "../content/declarations.js";
import { actionsOf, type Command, type Preference } from "../model/model.js";
import { BOOL, NUMBER } from "../model/types.js";
import { suggest } from "../problems/suggest.js";
import { quote } from "../problems/words.js";
import { checkQuery } from "./formulas.js";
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
    const inner = checker.with(action.takes);
    return [
      {
        action,
        test: checkQuery(context, inner, test, BOOL, "a bot"),
        best: checkQuery(context, inner, best, NUMBER, "a bot"),
      },
    ];
  };
  for (const { key } of declarations.bots) checkLabel(problems, key, ["random"]);
  return new Map(declarations.bots.map(({ key, preferences }) => [key.text, preferences.flatMap(checkPreference)]));
}
