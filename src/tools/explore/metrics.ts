import { textLiteral } from "../../engine/check/formulas/name-advice.js";
import { type Expression, literal, type Variable } from "../../engine/model/expression.js";
import { isMap, isNumeric } from "../../engine/model/types.js";
import { nodesIn } from "../../engine/model/walk.js";
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { labelledText, whole } from "../../engine/problems/source-text.js";

/** A larger map would crowd the other variables out of a report. */
const MOST_ENTRIES = 12;

/** Lists the numbers that a variable holds, by their formulas: itself, or the entries of a small map. */
function numbersIn(variable: Variable): Array<[string, Expression]> {
  const { name, type } = variable;
  const at = whole(variable.key);
  const list: Expression = { is: "variable", type, at, variable };
  if (isNumeric(type)) return [[name, list]];
  if (!isMap(type) || !isNumeric(type.of) || type.keys.words.length > MOST_ENTRIES) return [];
  return type.keys.words.map((word, i) => [
    `${name}[${textLiteral(word)}]`,
    { is: "item", type: type.of, at, list, index: literal(type.keys, at, i) },
  ]);
}

/** Returns the variables' numbers and then each `--metric`, by name. It throws a ContentError for a bad formula. */
export function metricsOf(game: CompiledGame, formulas: readonly string[]): Map<string, Expression> {
  const metrics = new Map(game.model.variables.flatMap(numbersIn));
  for (const text of formulas) metrics.set(text, game.measure(labelledText("--metric", text)));
  return metrics;
}

/** Whether a scenario's `expect` could hold a formula. A metric or a goal may use `winner`, but an `expect` may not. */
export function canBeExpected(formula: Expression): boolean {
  return !nodesIn([formula]).some(({ is }) => is === "winner");
}
