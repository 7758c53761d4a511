/** Reads the value of one argument from some words of a typed line. */

import { choiceName, escapeQuotes, indexOfNamed } from "../../model/choice-names.js";
import { choicesOf } from "../../model/choices.js";
import type { Parameter } from "../../model/expression.js";
import type { Command } from "../../model/model.js";
import { aType, breach, NO_ENTITY, type Type, type Value } from "../../model/types.js";
import { readValue, showValue, transcribed, whatInstead } from "../../model/values.js";
import { suggest } from "../../problems/suggest.js";
import { counted, fold, namedByPlainPunctuation, quote } from "../../problems/words.js";
import type { Engine } from "../engine.js";
import type { Move } from "../moves.js";
import { type ByPosition, positionsOf } from "./copy-positions.js";
import { commaParts, firstWord, MOST_WORDS, unquoted } from "./split-line.js";

/** Why some words are no value, and the value that was likely meant. */
export interface NoValue {
  readonly why: string;
  readonly meant?: Value;
}

export type Reading = { readonly value: Value } | NoValue;

/** An argument that a command asks for, with its choices as the state and the earlier arguments leave them. */
export interface ArgumentRequest {
  readonly parameter: Parameter;
  /** What its `from` gives: its choices, or for a list argument, the items that it may have. */
  readonly items?: readonly Value[];
  /** The type of `items`. */
  readonly itemType: Type;
  /** For a list argument, the least and the most items. */
  readonly counts?: readonly number[];
  /** This is set if copies are named by position. */
  readonly positions?: ByPosition;
}

/** The argument after `earlier`, unless its `if` is false. It throws a RuleError if a formula fails. */
export function requestAfter(
  engine: Engine,
  command: Command,
  earlier: readonly Value[],
  byPosition = false,
): ArgumentRequest | undefined {
  const parameter = command.takes[earlier.length];
  const { type, some } = parameter;
  const { isAsked, items, counts } = engine.argumentsOf(command)[earlier.length];
  if (isAsked && !isAsked(...earlier)) return undefined;
  const itemType = some && type.is === "list" ? type.of : type;
  const choices = items?.(...earlier);
  const positions = byPosition && choices ? positionsOf(engine, parameter, choices, itemType) : undefined;
  return { parameter, items: choices, itemType, counts: counts?.(...earlier), positions };
}

/** Gives a move, or its start, with copies numbered by position. That is only to be spelled for the seat that makes it. */
export function withPositions(engine: Engine, { command, args }: Move): Move {
  const numbered = args.map((value, i) => {
    const positions = requestAfter(engine, command, args.slice(0, i), true)?.positions;
    return positions?.(value, command.takes[i].type, true) ?? value;
  });
  return { command, args: numbered };
}

export function readArgument(text: string, request: ArgumentRequest): Reading {
  const { parameter, items, itemType, counts } = request;
  if (!items) return readDeclared(text, parameter);
  if (counts) return readList(text, request, items, counts);
  const named = itemsAsNamed(request);
  const index = indexOfNamed(text, named, itemType);
  return index >= 0 ? { value: items[index] } : notAmong(text, request, named);
}

/** For each of a request's `items`, the value whose name is typed for it. */
export function itemsAsNamed({ items = [], itemType, positions }: ArgumentRequest, isShort = false): readonly Value[] {
  return positions ? items.map((item) => positions(item, itemType, isShort)) : items;
}

/** The places in `items` that a list argument's text names, in order, or else the first name that has no place. */
export function placesNamed(text: string, items: readonly Value[], type: Type): number[] | string {
  const left = [...items];
  const leftPlaces = [...items.keys()];
  const places: number[] = [];
  // `Imp#1` is placed before `Imp`, which would otherwise take that very copy.
  const names = namesIn(text, items, type).sort((a, b) => Number(b.includes("#")) - Number(a.includes("#")));
  for (const name of names) {
    const index = indexOfNamed(name, left, type);
    if (index < 0) return name;
    left.splice(index, 1);
    places.push(...leftPlaces.splice(index, 1));
  }
  return places.sort((a, b) => a - b);
}

/** A name with commas of its own needs no quotes, unless its first part is an item too. */
function namesIn(text: string, items: readonly Value[], type: Type): string[] {
  const parts = text === "" ? [] : commaParts(text);
  const isItem = (name: string): boolean => indexOfNamed(name, items, type) >= 0;
  const names: string[] = [];
  // One name more than there are items is enough to refuse the list.
  while (parts.length > 0 && names.length <= items.length) {
    const nameOf = (length: number): string => unquoted(parts.slice(0, length).join(",").trim());
    const last = parts.slice(0, MOST_WORDS).findIndex((_, i) => isItem(nameOf(i + 1)));
    const length = Math.max(last, 0) + 1;
    names.push(nameOf(length));
    if (last < 0) break;
    parts.splice(0, length);
  }
  return names;
}

function readList(text: string, request: ArgumentRequest, items: readonly Value[], counts: readonly number[]): Reading {
  const { parameter, itemType } = request;
  const named = itemsAsNamed(request);
  const places = placesNamed(text, named, itemType);
  if (typeof places === "string") {
    const isItem = (name: string): boolean => indexOfNamed(name, named, itemType) >= 0;
    if (isItem(places)) return tooOften(places, request, named);
    if (isItem(firstWord(places)[0])) return { why: "Put commas between the items." };
    return places === "" ? { why: "An item is missing beside a comma." } : notAmong(places, request, named);
  }
  const [least, most] = counts;
  if (places.length >= least && places.length <= most) return { value: places.map((place) => items[place]) };
  const bound = places.length < least ? `at least ${counted(least, "item")}` : `at most ${counted(most, "item")}`;
  return { why: `The ${parameter.name} must be ${bound}, with commas between them.` };
}

/** Reads an argument that has no `from`, and so may be any value of its type. */
function readDeclared(word: string, parameter: Parameter): Reading {
  const { name, type, bounds } = parameter;
  const read = readValue(word, type);
  const isNamed = type.is === "entity" || type.is === "enum";
  if (read !== undefined && !(type.is === "entity" && read === NO_ENTITY) && !(bounds && breach(Number(read), bounds)))
    return { value: read };
  const isSpelt = (value: Value): boolean => {
    const shown = transcribed(showValue(value, type));
    return fold(shown) === fold(word) || fold(escapeQuotes(shown)) === fold(word);
  };
  const value = isNamed && word.includes("\\") ? choicesOf(parameter).find(isSpelt) : undefined;
  if (value !== undefined) return { value };
  if (word === "") return missing(parameter, choicesOf(parameter, 1), type);
  const choices = isNamed ? choicesOf(parameter) : [];
  const names = choices.map((choice) => showValue(choice, type));
  const plainly = namedByPlainPunctuation(word, names);
  if (plainly !== undefined) return { value: choices[names.indexOf(plainly)] };
  if (bounds) return { why: `The ${name} is a whole number from ${bounds.min} to ${bounds.max}, not ${quote(word)}.` };
  const { words = "", meant } = whatInstead(word, type) ?? {};
  return { why: `${quote(word)} is not ${aType(type)}. ${words}`.trim(), meant: meant && readValue(meant, type) };
}

function missing({ name }: Parameter, [first]: readonly Value[], type: Type): Reading {
  return { why: `The ${name} is missing${first === undefined ? "" : `, such as ${choiceName(first, type)}`}.` };
}

function tooOften(name: string, { parameter, itemType }: ArgumentRequest, items: readonly Value[]): Reading {
  const { length } = items.filter((item) => indexOfNamed(name, [item], itemType) >= 0);
  return { why: `${quote(name)} is given too often: the choices for the ${parameter.name} have only ${length} of it.` };
}

function notAmong(word: string, { parameter, itemType }: ArgumentRequest, choices: readonly Value[]): Reading {
  if (choices.length === 0) return { why: `There is no choice for the ${parameter.name} now.` };
  if (word === "") return missing(parameter, choices, itemType);
  const names = choices.map((choice) => choiceName(choice, itemType));
  const why = `${quote(word)} is not among the choices for the ${parameter.name}. ${suggest(word, names) ?? ""}`;
  return { why: why.trim() };
}
