/** What a page's forms need to know of a game. */
import { isNumeric } from "../../engine/model/types.js";
import { showValue } from "../../engine/model/values.js";
import { botNames } from "../../engine/play/bots/bot-names.js";
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { copiedRowsOf } from "../../engine/play/copy-numbers.js";
import { bannableNames } from "../../tools/simulate/bans.js";

export interface GameFacts {
  readonly title: string;
  readonly about?: string;
  /** A game with no `turn` has no seats. */
  readonly seatNames: readonly string[];
  readonly bots: readonly string[];
  /** The game's `ask` questions, each with its variable and its default answer. */
  readonly questions: ReadonlyArray<{ readonly name: string; readonly ask: string; readonly usual: string }>;
  /** The numbers that a sweep can vary, such as `Troll.fee`. A path that names a single number has its value. */
  readonly numbers: ReadonlyArray<{ readonly path: string; readonly value?: number }>;
  /** The actions and the tables whose rows can be banned. */
  readonly bannable: readonly string[];
  /** The names of the rows that may have copies. */
  readonly copiedRows: readonly string[];
}

const MOST_NUMBERS = 500;

function numbersOf({ model, layout }: CompiledGame): GameFacts["numbers"] {
  const variables = model.variables.filter(({ type }) => isNumeric(type));
  const kinds = model.tables.flatMap((table) => table.kinds);
  const ofKinds = kinds.flatMap(({ type, fields }) =>
    [...fields].filter(([, { field }]) => isNumeric(field.type)).map(([name]) => ({ path: `${type.name}.${name}` })),
  );
  const ofRows = model.rows.slice(0, MOST_NUMBERS).flatMap(({ entity, kind }) =>
    [...kind.fields.values()]
      .filter(({ field }) => isNumeric(field.type))
      .map(({ field }) => ({
        path: `${field.table.name}.${field.table.keys[entity]}.${field.name}`,
        value: Number(layout.column(field)[entity]),
      })),
  );
  const all = [...variables.map(({ name, start }) => ({ path: name, value: Number(start) })), ...ofKinds, ...ofRows];
  return all.slice(0, MOST_NUMBERS);
}

export function factsOf(game: CompiledGame): GameFacts {
  const { model, seatNames } = game;
  return {
    title: model.title,
    about: model.about,
    seatNames,
    bots: botNames(model),
    questions: model.variables.flatMap(({ name, ask, start, type }) =>
      ask === undefined ? [] : [{ name, ask: ask.trim(), usual: showValue(start, type) }],
    ),
    numbers: numbersOf(game),
    bannable: bannableNames(model),
    copiedRows: copiedRowsOf(game),
  };
}
