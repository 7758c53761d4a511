/** Lists values that could be written by mistake: in a formula, as a start, or as a default. */

import {
  type Bounds,
  entitiesOf,
  firstBreach,
  isMap,
  NO_ENTITY,
  type Type,
  type Value,
} from "../../../engine/model/types.js";
import { type DiceTerm, excessOf, parseDice, spellDice } from "../../../engine/syntax/dice.js";
import { MOST_ALTERNATIVES } from "./change.js";

/** Lists the dice with one more die, one more side, or a plain number that is off by one. */
function nearDice(dice: string): string[] {
  const terms = parseDice(dice) ?? [];
  const changed = terms.flatMap((term, i) => {
    const other = term.sides ? { sides: term.sides + 1 } : { count: Math.abs(term.count - 1) };
    return [{ count: term.count + 1 }, other].map((change) => terms.with(i, { ...term, ...change }));
  });
  const bonus: DiceTerm[][] = terms.every(({ sides }) => sides) ? [[...terms, { sign: 1, count: 1 }]] : [];
  return [...changed, ...bonus].filter((near) => !excessOf(near)).map(spellDice);
}

const MOST_ENTRIES = 12;

function nearValues(value: Value, type: Type): Value[] {
  const number = Number(value);
  switch (type.is) {
    case "int":
      return [number + 1, number - 1].filter(Number.isSafeInteger);
    case "number": {
      const step = Math.abs(number) >= 0.1 && Math.abs(number) <= 1 ? 0.05 : Math.abs(number) / 10 || 0.05;
      return [number + step, number - step].map((near) => Number(near.toPrecision(12)));
    }
    case "bool":
      return [!value];
    case "text":
      return [value === "" ? "?" : ""];
    case "dice":
      return nearDice(String(value));
    case "enum":
      return [...type.words.keys()].filter((word) => word !== value).slice(0, MOST_ALTERNATIVES + 2);
    case "entity": {
      const others = entitiesOf(type).filter((entity) => entity !== value);
      return value === NO_ENTITY ? others.slice(0, 1) : others.slice(0, 2);
    }
    case "list": {
      const items = value as Value[];
      if (items.length === 0) return [];
      const changed = (i: number): Value[] =>
        nearValues(items[i], type.of)
          .slice(0, 1)
          .map((item) => items.with(i, item));
      if (isMap(type)) return items.slice(0, MOST_ENTRIES).flatMap((_, i) => changed(i));
      return [items.slice(0, -1), ...changed(0), ...changed(items.length - 1)];
    }
    case "none":
    case "nothing":
      return [];
  }
}

export function wrongValues(value: Value, type: Type, bounds?: Bounds): Value[] {
  return nearValues(value, type).filter((near) => !bounds || !firstBreach(near, type, bounds));
}
