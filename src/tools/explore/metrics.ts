import type { Expression } from "../../engine/model/expression.js";
import { isNumeric } from "../../engine/model/types.js";
import { nodesIn } from "../../engine/model/walk.js";
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { labelledText, whole } from "../../engine/problems/source-text.js";

/** Returns each numeric variable and then each `--metric`, by name. It throws a ContentError for a bad formula. */
export function metricsOf(game: CompiledGame, formulas: readonly string[]): Map<string, Expression> {
  const variables = game.model.variables.filter(({ type }) => isNumeric(type));
  const metrics = new Map<string, Expression>(
    variables.map((variable) => [
      variable.name,
      { is: "variable", type: variable.type, at: whole(variable.key), variable },
    ]),
  );
  for (const text of formulas) metrics.set(text, game.measure(labelledText("--metric", text)));
  return metrics;
}

/** Whether a scenario's `expect` could hold a formula. A metric or a goal may use `winner`, but an `expect` may not. */
export function canBeExpected(formula: Expression): boolean {
  return !nodesIn([formula]).some(({ is }) => is === "winner");
}
