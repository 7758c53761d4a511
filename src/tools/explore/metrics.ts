import { textLiteral } from "../../engine/check/formulas/name-advice.js";
import { type Expression, literal, type Variable } from "../../engine/model/expression.js";
import { isMap, isNumeric } from "../../engine/model/types.js";
import { nodesIn } from "../../engine/model/walk.js";
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { labelledText, type Span, whole } from "../../engine/problems/source-text.js";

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

/** A formula that reads `it` gives one measure for each seat, with a name such as "it.gold (Red)". */
function measuresIn(game: CompiledGame, flag: string, text: string): Array<[string, Expression]> {
  const written = labelledText(flag, text);
  const { seats } = game.model;
  if (!seats) return [[text, game.measure(written)]];
  let readsSeat = false;
  const bySeat = seats.values.map((seat, i): [string, Expression] => {
    const read = (at: Span): Expression => {
      readsSeat = true;
      return literal(seats.type, at, seat);
    };
    return [`${text} (${game.seatNames[i]})`, game.measure(written, { read })];
  });
  return readsSeat ? bySeat : [[text, bySeat[0][1]]];
}

/** Returns the measures that the formulas of a flag ask for, by name. It throws a ContentError for a bad formula. */
export function askedMetrics(
  game: CompiledGame,
  formulas: readonly string[],
  flag = "--metric",
): Map<string, Expression> {
  return new Map(formulas.flatMap((text) => measuresIn(game, flag, text)));
}

/** Returns the variables' numbers and then each `--metric`, by name. It throws a ContentError for a bad formula. */
export function metricsOf(game: CompiledGame, formulas: readonly string[]): Map<string, Expression> {
  return new Map([...game.model.variables.flatMap(numbersIn), ...askedMetrics(game, formulas)]);
}

/** Whether a scenario's `expect` could hold a formula. A metric or a goal may use `winner`, but an `expect` may not. */
export function canBeExpected(formula: Expression): boolean {
  return !nodesIn([formula]).some(({ is }) => is === "winner");
}
