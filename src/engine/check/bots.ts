import { entriesAt, type List, type Scalar, scalarAt } from "../../content/nodes.js";
import type { Term } from "../../formula/term.js";
import { BOOL, NUMBER, type Type } from "../../formula/types.js";
import { suggest } from "../../problems/suggest.js";
import { quote } from "../../problems/words.js";
import type { Command } from "./commands.js";
import { attempt, checkFormula, noDraws } from "./formulas.js";
import type { Globals } from "./globals.js";
import { checkLabel } from "./names.js";

export interface Preference {
  readonly action: Command;
  readonly test?: Term;
  readonly score?: Term;
}

export function checkBots({ context, checker }: Globals, commands: readonly Command[]): Map<string, Preference[]> {
  const actions = new Map(
    commands.filter(({ isView, auto }) => !isView && !auto).map((action) => [action.name, action]),
  );
  const bots = new Map<string, Preference[]>();
  for (const { key, value } of entriesAt<List>(context.root, "bots")) {
    checkLabel(context.problems, key, ["random"]);
    const preferences = value.items.flatMap((node) => {
      const name = scalarAt(node, "action") as Scalar;
      const action = actions.get(name.text);
      if (!action) {
        const message = `there is no action ${quote(name.text)} that a player can choose`;
        context.problems.add({
          code: "unknown-name",
          at: name,
          message,
          hint: suggest(name.text, actions.keys()),
          missing: name.text,
        });
        return [];
      }
      const formula = (field: string, type: Type): Term | undefined => {
        const written = scalarAt(node, field);
        return (
          written &&
          attempt(context, written, () => noDraws(checkFormula(checker.with(action.takes), written, type), "a bot"))
        );
      };
      return [{ action, test: formula("if", BOOL), score: formula("best", NUMBER) }];
    });
    bots.set(key.text, preferences);
  }
  return bots;
}
