/** Works out the choices of an argument that has a `from`. Generated code calls these functions. */
import type { Parameter } from "../model/expression.js";
import { breach, isOfKind, NO_ENTITY, type Type, type Value } from "../model/types.js";
import { LIMITS, megabytes } from "../problems/limits.js";
import { type SourceText, type Span, whole } from "../problems/source-text.js";
import { grouped } from "../problems/words.js";
import type { Machine } from "./machine.js";
import { fail } from "./rule-error.js";

/** Removes repeats among choices that are lists, by comparing them as JSON. That text has a limit of its own. */
export function distinctLists(lists: readonly Value[], key: SourceText): Value[] {
  let charactersLeft = LIMITS.choiceCharacters;
  const asText = (value: Value): string => {
    const mayShare = typeof value === "object" && (typeof value[0] === "object" || typeof value[0] === "string");
    const text = mayShare ? `[${value.map(asText).join()}]` : JSON.stringify(value);
    charactersLeft -= mayShare ? value.length : text.length;
    if (charactersLeft >= 0) return text;
    const reason = `the choices for ${key.text} pass the limit of ${megabytes(LIMITS.choiceCharacters)} of text`;
    return fail("limit", whole(key), reason);
  };
  const seen = new Set<Value>();
  const isNew = (value: Value): boolean => seen.size < seen.add(value).size;
  return lists.filter((list) => isNew(list) && isNew(asText(list)));
}

/**
 * Whether an item of `from` is of the argument's kind and within its bounds. An argument with an `if` uses `none` to
 * mean that it was not asked for, so `none` is not one of its choices.
 */
function isAllowed(value: Value, type: Type, { bounds, test }: Parameter): boolean {
  if (typeof value !== "number") return true;
  if (type.is === "entity") return value === NO_ENTITY ? !test : isOfKind(value, type);
  return !bounds || !breach(value, bounds);
}

/** Lists the items of `from` that an argument of this type may be, or may select. */
export function allowedChoices(items: readonly Value[], type: Type, parameter: Parameter): readonly Value[] {
  for (let i = 0; i < items.length; i++)
    if (!isAllowed(items[i], type, parameter)) return items.filter((item) => isAllowed(item, type, parameter));
  return items;
}

/** For each small whole number, this holds the latest call of `distinctChoices` that met it. It is quicker than a set. */
const lastMet = new Float64Array(1024);
let calls = 0;

/** Removes the repeats from a list of numbers, bools, words, entities or texts. One with none may be given back. */
export function distinctChoices(items: readonly Value[]): readonly Value[] {
  const call = ++calls;
  let choices: Value[] | undefined;
  for (let i = 0; i < items.length; i++) {
    const item = items[i];
    if (typeof item !== "number" || (item & (lastMet.length - 1)) !== item) return [...new Set(items)];
    if (lastMet[item] === call) choices ??= items.slice(0, i);
    else choices?.push(item);
    lastMet[item] = call;
  }
  return choices ?? items;
}

/** Puts a new number in `marks` for each word or row in a list, and gives that number. */
export function markItems(machine: Machine, marks: Float64Array, items: readonly number[], at: Span): number {
  machine.scan(items.length, at);
  const call = ++calls;
  for (let i = 0; i < items.length; i++) if (items[i] < marks.length) marks[items[i]] = call;
  return call;
}

export function tooManyMovesReason(action: string): string {
  return `with ${action}, there are more moves to list than the limit of ${grouped(LIMITS.length)}`;
}

export function tooManyMoves(action: SourceText): never {
  return fail("limit", whole(action), tooManyMovesReason(action.text));
}
