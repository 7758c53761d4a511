/** A marked program does not draw at random. It is handed the results that the right game drew, in order. */
import type { Expression } from "../../../engine/model/expression.js";
import { sameValue, type Value } from "../../../engine/model/types.js";
import type { Chance } from "../../../engine/runtime/chance.js";
import { fail } from "../../../engine/runtime/rule-error.js";

/** Hands out logged results. Like the students' stand-ins, it faults if none is left, or if a call could not give the next. */
export function replayDraws(results: readonly Value[]): Chance {
  let used = 0;
  const next = <Result>({ at }: Expression, fits: (result: Value) => boolean): Result => {
    const result = results[used++];
    if (result === undefined || !fits(result)) fail("bad-roll", at, "the game made no such draw");
    return structuredClone(result) as Result;
  };
  const sorted = (items: readonly Value[]): string => String(items.map((item) => JSON.stringify(item)).sort());
  return {
    chance: (odds, draw) => next(draw, (result) => (result === true && odds > 0) || (result === false && odds < 1)),
    randint: (low, high, draw) => next(draw, (n) => typeof n === "number" && n % 1 === 0 && low <= n && n <= high),
    choice: (items, draw) => next(draw, (result) => items.some((item) => sameValue(item, result))),
    shuffled: (items, draw) => next(draw, (result) => Array.isArray(result) && sorted(result) === sorted(items)),
  };
}
