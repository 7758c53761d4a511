/** The option `sweep`: reads `PATH=100..900:200` or `PATH=a,b,c`, and makes the game at each point of the grid. */

import type { Model } from "../../engine/model/model.js";
import { isMap, type Type, type Value } from "../../engine/model/types.js";
import { type Plain, readValue, toPlain } from "../../engine/model/values.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { grouped, quote } from "../../engine/problems/words.js";
import { type LoadedGame, withSettings } from "../../engine/scenario/game-loader.js";
import { Pacer } from "../common/pacer.js";
import type { Work } from "../common/work.js";
import type { SimulateRequest } from "./options.js";
import type { SweptValue } from "./simulation.js";

/** Each value is a game of its own, which every worker checks and compiles. */
const MOST_VALUES = 250;
const NUMBER = String.raw`\s*([-+]?\d+(?:\.\d+)?)\s*`;
const RANGE = new RegExp(String.raw`^${NUMBER}\.\.${NUMBER}(?::${NUMBER})?$`);
const FORMS = "--sweep takes PATH=FROM..TO:STEP, such as fee=100..900:200, or PATH=a,b,c";

function tooMany(count: number): UsageError {
  return new UsageError(`--sweep has ${grouped(count)} values, and takes up to ${MOST_VALUES}. Take longer steps.`);
}

/** Counts in the smallest decimal place that is written, so that 0.1..0.3:0.1 ends at 0.3. */
function rangeOf(written: readonly string[]): string[] {
  const places = Math.max(...written.map((text) => text.split(".")[1]?.length ?? 0));
  const [from, to, step] = written.map((text) => Math.round(Number(text) * 10 ** places));
  if (![from, to, step].every(Number.isSafeInteger))
    throw new UsageError("the numbers of --sweep have too many digits");
  if (step === 0 || (step < 0 && to > from)) throw new UsageError("the step of --sweep must be above 0");
  const length = Math.floor(Math.abs((to - from) / step)) + 1;
  if (length > MOST_VALUES) throw tooMany(length);
  const stride = Math.sign(to - from) * Math.abs(step);
  return Array.from({ length }, (_, i) => ((from + i * stride) / 10 ** places).toFixed(places));
}

/** Each value is written as `--set` would take it. */
export function readSweep(text: string): { path: string; values: string[] } {
  const equals = text.indexOf("=");
  const [path, rest] = [text.slice(0, equals).trim(), text.slice(equals + 1)];
  if (equals < 0 || path === "") throw new UsageError(`${FORMS}, not ${quote(text)}`);
  const range = RANGE.exec(rest);
  if (range) return { path, values: rangeOf([range[1], range[2], range[3] ?? "1"]) };
  // A comma inside brackets is part of a list.
  const values = rest.split(/,(?![^[]*\])/).map((value) => value.trim());
  if (values.some((value) => value === "" || /^[-+\d.]+\s*\.\./.test(value)))
    throw new UsageError(`${FORMS}, not ${quote(text)}`);
  if (values.length > MOST_VALUES) throw tooMany(values.length);
  return { path, values };
}

/** Follows the words at the end of a path into a map, as the `wood` of `stock.wood`. */
function entryAt(value: Value, type: Type, [word, ...rest]: readonly string[]): Plain {
  if (word === undefined || !isMap(type)) return toPlain(value, type);
  return entryAt((value as Value[])[Number(readValue(word, type.keys))], type.of, rest);
}

/** Returns the value that the last setting gave to `path`. */
function valueSet({ variables, overrides }: Model, path: string): Plain {
  const steps = path.normalize("NFC").split(".");
  const variable = variables.find(({ name, type }) => name === steps[0] && (steps.length === 1 || isMap(type)));
  if (variable) return entryAt(variable.start, variable.type, steps.slice(1));
  const { value, field } = overrides[overrides.length - 1];
  return entryAt(value, field.type, steps.slice(steps.lastIndexOf(field.name) + 1));
}

export interface SweptGame {
  readonly loaded: LoadedGame;
  readonly settings: readonly SweptValue[];
}

type Axis = ReturnType<typeof readSweep>;

/** Gives the game at each point of the grid. The last axis changes first. */
function* gridFrom(start: SweptGame, [axis, ...rest]: readonly Axis[]): Generator<SweptGame> {
  if (!axis) return yield start;
  const { path } = axis;
  for (const text of axis.values) {
    const loaded = withSettings(start.loaded, [{ label: "--sweep", name: path, value: text }]);
    const settings = [...start.settings, { path, text, value: valueSet(loaded.game.model, path) }];
    yield* gridFrom({ loaded, settings }, rest);
  }
}

/** Checks and compiles the game at each point. After the signal, it returns the games that there was time for. */
export async function sweptGames(loaded: LoadedGame, { sweep, signal }: SimulateRequest): Promise<SweptGame[]> {
  if (sweep.length === 0) return [];
  const axes = sweep.map(readSweep);
  const twice = axes.find(({ path }, i) => axes.findIndex((other) => other.path === path) < i);
  if (twice) throw new UsageError(`--sweep has ${quote(twice.path)} twice. Give all its values in one, as PATH=a,b,c.`);
  const size = axes.reduce((product, { values }) => product * values.length, 1);
  if (size > MOST_VALUES) throw tooMany(size);
  const games: SweptGame[] = [];
  function* compileAll(): Work {
    for (const point of gridFrom({ loaded, settings: [] }, axes)) {
      point.loaded.game.program("quiet");
      games.push(point);
      yield;
    }
  }
  const work = compileAll();
  // Even a sweep that is stopped at once has one value, so that it is still reported as a sweep.
  work.next();
  await new Pacer(signal).finish(work);
  return games;
}
