/** The rest of a typed line, to a command's arguments. */
import { choicesOf } from "../model/choices.js";
import type { Parameter } from "../model/expression.js";
import type { Command } from "../model/model.js";
import { aType, breach, NO_ENTITY, type Type, type Value } from "../model/types.js";
import { indexOfNamed, readValue, showValue, transcribed, whatInstead } from "../model/values.js";
import { suggest } from "../problems/suggest.js";
import { counted, fold, quote } from "../problems/words.js";
import type { Engine } from "./engine.js";
import { spell } from "./moves.js";

/** What was wrong with a line, and the arguments that had been read by then. */
export interface BadArgument {
  readonly earlier: readonly Value[];
  readonly why: string;
}

const WORD = /^(?:"(.*?)"(?=\s|$)|'(.*?)'(?=\s|$)|(\S+))\s*/;

/** The first word, which quotes may group, and the rest of the line. */
export function firstWord(line: string): [string, string] {
  const match = WORD.exec(line);
  return match ? [match[1] ?? match[2] ?? match[3], line.slice(match[0].length)] : ["", ""];
}

/** The most words in a name with no quotes, and the most tries at splitting one line. */
const MOST_WORDS = 20;
const MOST_TRIES = 2000;

/** What reading some words gave: a value, or why they are none. */
type Reading = { readonly value: Value } | { readonly why: string };

function readDeclared(word: string, parameter: Parameter, isLiteral: boolean): Reading {
  const { name, type, bounds } = parameter;
  const read = readValue(word, type);
  const isNamed = type.is === "entity" || type.is === "enum";
  if (read !== undefined && !(type.is === "entity" && read === NO_ENTITY) && !(bounds && breach(Number(read), bounds)))
    return { value: read };
  const isSpelt = (value: Value): boolean => fold(transcribed(showValue(value, type))) === fold(word);
  const value = isNamed && !isLiteral && word.includes("\\") ? choicesOf(parameter).find(isSpelt) : undefined;
  if (value !== undefined) return { value };
  if (word === "") return missing(parameter, choicesOf(parameter, 1), type);
  if (bounds) return { why: `The ${name} is a whole number from ${bounds.min} to ${bounds.max}, not ${quote(word)}.` };
  return { why: `${quote(word)} is not ${aType(type)}. ${whatInstead(word, type) ?? ""}`.trim() };
}

function missing({ name }: Parameter, [first]: readonly Value[], type: Type): Reading {
  return { why: `The ${name} is missing${first === undefined ? "" : `, such as ${showValue(first, type)}`}.` };
}

function notAmong(word: string, parameter: Parameter, choices: readonly Value[], type: Type): Reading {
  if (word === "" && choices.length > 0) return missing(parameter, choices, type);
  const advice =
    choices.length > 0
      ? suggest(
          word,
          choices.map((choice) => showValue(choice, type)),
        )
      : "There is none now.";
  return { why: `${quote(word)} is not among the choices for the ${parameter.name}. ${advice ?? ""}`.trim() };
}

/** Items with commas between them, in any order. Each takes the first place that fits. */
function readSome(
  text: string,
  parameter: Parameter,
  type: Type,
  items: readonly Value[],
  [least, most]: readonly number[],
): Reading {
  const parts = text === "" ? [] : text.split(",", items.length * MOST_WORDS + 1);
  const hasCommas = items.some((item) => showValue(item, type).includes(","));
  const names: string[] = [];
  for (let i = 0; i < parts.length; ) {
    // A name may hold commas of its own.
    let length = hasCommas ? Math.min(MOST_WORDS, parts.length - i) : 1;
    const nameOf = (): string =>
      parts
        .slice(i, i + length)
        .join(",")
        .trim();
    while (length > 1 && indexOfNamed(nameOf(), items, type) < 0) length--;
    names.push(nameOf());
    i += length;
  }
  const left = items.map((item, place) => ({ item, place }));
  const places: number[] = [];
  // A name such as Imp#1 goes before Imp, which would take any copy.
  for (const name of names.toSorted((a, b) => Number(b.includes("#")) - Number(a.includes("#")))) {
    const values = left.map(({ item }) => item);
    const index = Math.max(
      indexOfNamed(name, values, type),
      indexOfNamed(name.replace(/^(["'])(.*)\1$/, "$2"), values, type),
    );
    if (index < 0)
      return /\s/.test(name) && names.length === 1 && indexOfNamed(firstWord(name)[0], values, type) >= 0
        ? { why: "Put commas between the items." }
        : notAmong(name, parameter, values, type);
    places.push(left.splice(index, 1)[0].place);
  }
  if (places.length >= least && places.length <= most)
    return { value: places.sort((a, b) => a - b).map((place) => items[place]) };
  const bound = places.length < least ? `at least ${counted(least, "item")}` : `at most ${counted(most, "item")}`;
  return { why: `The ${parameter.name} must be ${bound}, with commas between them.` };
}

export class ArgumentReader {
  private readonly found: Array<{ args: Value[]; isPlain: boolean }> = [];
  private failure: BadArgument | undefined;
  private tries = 0;

  /** If `isLiteral`, names are not read as a transcript spells them. */
  constructor(
    private readonly engine: Engine,
    private readonly command: Command,
    private readonly isLiteral: boolean,
  ) {}

  /**
   * The plain reading gives a word to each argument, and the rest of the line to the last. Only in a command that uses
   * `from` may a name of several words go without quotes, where just one such reading fits.
   */
  read(line: string): readonly Value[] | BadArgument {
    const { command, found } = this;
    this.readFrom(line, [], true);
    const chosen = found.find(({ isPlain }) => isPlain);
    if (chosen) return chosen.args;
    if (found.length === 1 && command.takes.some(({ from }) => from)) return found[0].args;
    const failure = this.failure ?? { earlier: [], why: "" };
    if (found.length === 0) return failure;
    const spellings = found.slice(0, 3).map(({ args }) => spell({ command, args }));
    return { ...failure, why: `A name of several words needs quotes here: ${spellings.join(", or ")}.` };
  }

  /** Gives nothing if the argument is not asked for. */
  private readerOf(earlier: readonly Value[]): ((text: string) => Reading) | undefined {
    const parameter = this.command.takes[earlier.length];
    const { type } = parameter;
    const { isAsked, items, counts } = this.engine.argumentsOf(this.command)[earlier.length];
    if (isAsked && !isAsked(...earlier)) return undefined;
    if (!items) return (text) => readDeclared(text, parameter, this.isLiteral);
    const choices = items(...earlier);
    const bounds = counts?.(...earlier);
    if (bounds && type.is === "list") return (text) => readSome(text, parameter, type.of, choices, bounds);
    return (text) => {
      const index = indexOfNamed(text, choices, type);
      return index >= 0 ? { value: choices[index] } : notAmong(text, parameter, choices, type);
    };
  }

  private fail(earlier: readonly Value[], why: string): void {
    if (earlier.length > (this.failure?.earlier.length ?? -1)) this.failure = { earlier, why };
  }

  private readFrom(line: string, earlier: Value[], isPlain: boolean): void {
    const { takes } = this.command;
    if (earlier.length === takes.length) {
      if (line === "") this.found.push({ args: earlier, isPlain });
      else this.fail(earlier, `Nothing goes after ${spell({ command: this.command, args: earlier })}.`);
      return;
    }
    const read = this.readerOf(earlier);
    if (!read) {
      this.readFrom(line, [...earlier, NO_ENTITY], isPlain);
      return;
    }
    const [word, after] = firstWord(line);
    if (earlier.length === takes.length - 1) {
      const [whole, unquoted] = [read(line), after === "" && word !== line ? read(word) : undefined];
      const reading = "why" in whole && unquoted ? unquoted : whole;
      if ("value" in reading) this.found.push({ args: [...earlier, reading.value], isPlain });
      else this.fail(earlier, reading.why);
      return;
    }
    const first = read(word);
    if ("value" in first) this.readFrom(after, [...earlier, first.value], isPlain);
    else this.fail(earlier, first.why);
    const ends = [...line.matchAll(/\S(?=\s|$)/g)].slice(1, MOST_WORDS).map(({ index }) => index + 1);
    for (const end of ends) {
      if (this.found.some((one) => one.isPlain) || ++this.tries > MOST_TRIES) return;
      const longer = read(line.slice(0, end));
      // An argument that takes all the rest is the last that is asked for, which needs no quotes.
      if ("value" in longer)
        this.readFrom(line.slice(end).trimStart(), [...earlier, longer.value], isPlain && end === line.length);
    }
  }
}
