/** Reports how often the bots chose each value of each argument, such as each card that `buy CARD` can name. */

import { choicesOf, moveCount } from "../../engine/model/choices.js";
import type { Parameter } from "../../engine/model/expression.js";
import { actionsOf, type Model } from "../../engine/model/model.js";
import { NO_ENTITY } from "../../engine/model/types.js";
import { showValue } from "../../engine/model/values.js";
import { sum } from "../common/sum.js";
import { byChoiceKey, type ChoiceKey, type ChoiceTally, countedType, MOST_VALUES, zeros } from "./play/choices.js";
import type { Tally } from "./statistics/tally.js";

export interface ArgumentReport {
  readonly action: string;
  readonly argument: string;
  readonly value: string;
  readonly chosen: number;
  readonly outcomes: Record<string, number>;
  /** These three are about the games in which the value was chosen: how many, how they ended, and their mean length. */
  readonly games: number;
  readonly endings: Record<string, number>;
  readonly moves: number | null;
  /** In a sample of the games, the decisions at which a legal move had the value, and those at which it was chosen. */
  readonly offered: number;
  readonly taken: number;
  /** The seats that chose it, counted once in each game, and how many of those won. */
  readonly choosers: number;
  readonly chooserWins: number;
}

/** Lists every value that the argument can have, if that is known before play. Otherwise it lists those that it had. */
function keysOf(parameter: Parameter, { isOpenEnded, values }: ChoiceTally): ChoiceKey[] {
  if (isOpenEnded) return [...values.keys()].sort(byChoiceKey).slice(0, MOST_VALUES);
  const type = countedType(parameter);
  const known = choicesOf({ ...parameter, type, from: undefined }).map(Number);
  return type.is === "entity" && values.has(NO_ENTITY) ? [...known, NO_ENTITY] : known;
}

function nameOf(key: ChoiceKey, parameter: Parameter): string {
  const type = countedType(parameter);
  return typeof key === "string" ? key : showValue(type.is === "bool" ? key === 1 : key, type);
}

/** The reports come in the order in which moves are listed. The last of `endings` is "unfinished". */
export function argumentReports(
  model: Model,
  endings: readonly string[],
  { choices, offers }: Pick<Tally, "choices" | "offers">,
): ArgumentReport[] {
  let next = 0;
  return actionsOf(model).flatMap(({ name: action, takes, outcomes }) => {
    const reports = takes.map((parameter) => {
      const [tally, onOffer] = [choices[next], offers[next]];
      next++;
      return (moveCount(takes) > 0 ? keysOf(parameter, tally) : []).map((key): ArgumentReport => {
        const totals = tally.values.get(key) ?? zeros(outcomes.length + endings.length + 3);
        const games = sum(totals.slice(outcomes.length, -3));
        const [moves, choosers, chooserWins] = totals.slice(-3);
        const [offered, taken] = onOffer.values.get(key) ?? [0, 0];
        return {
          action,
          argument: parameter.name,
          value: nameOf(key, parameter),
          chosen: sum(totals.slice(0, outcomes.length)),
          outcomes: Object.fromEntries(outcomes.map(({ name }, i) => [name, totals[i]])),
          games,
          endings: Object.fromEntries(endings.map((name, i) => [name, totals[outcomes.length + i]])),
          moves: games > 0 ? moves / games : null,
          offered,
          taken,
          choosers,
          chooserWins,
        };
      });
    });
    // The first move has the first value of each argument, and from there the last argument changes first.
    return [...reports.flatMap((own) => own.slice(0, 1)), ...reports.toReversed().flatMap((own) => own.slice(1))];
  });
}
