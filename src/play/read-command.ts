/** A typed line to a move. */
import { choicesOf } from "../model/choices.js";
import type { Parameter } from "../model/expression.js";
import { type Command, commandKey } from "../model/model.js";
import { aType, breach, NO_ENTITY, type Value } from "../model/types.js";
import { readValue, showValue, whatInstead } from "../model/values.js";
import { suggest } from "../problems/suggest.js";
import { fold, printable, quote } from "../problems/words.js";
import type { Game } from "./game.js";
import type { Move } from "./moves.js";

export interface Misread {
  readonly refusal: "unknown_command" | "bad_argument";
  readonly hint: string;
  readonly command?: Command;
}

/** `open DOOR` */
export function usageOf({ name, takes }: Command): string {
  return [name, ...takes.map((parameter) => parameter.name.toUpperCase())].join(" ");
}

const WORD = /^(?:"(.*?)"(?=\s|$)|'(.*?)'(?=\s|$)|(\S+))\s*/;

/** The first word, which quotes may group, and the rest of the line. */
export function firstWord(line: string): [string, string] {
  const match = WORD.exec(line);
  return match ? [match[1] ?? match[2] ?? match[3], line.slice(match[0].length)] : ["", ""];
}

function readArgument(word: string, { type, bounds }: Parameter): Value | undefined {
  const value = readValue(word, type);
  if (type.is === "entity" && value === NO_ENTITY) return undefined;
  return bounds && breach(value as number, bounds) ? undefined : value;
}

/** A transcript, and so a save, spells out the control characters in a name. That spelling names it too. */
function transcribed(name: string): string {
  return printable(name).normalize("NFC");
}

function readAsTranscribed(word: string, parameter: Parameter): Value | undefined {
  const { type } = parameter;
  if (!word.includes("\\") || (type.is !== "entity" && type.is !== "enum")) return undefined;
  const wanted = fold(word);
  return choicesOf(parameter).find((value) => fold(transcribed(showValue(value, type))) === wanted);
}

function commandNamed({ commands }: Game, name: string, isLiteral: boolean): Command | undefined {
  const key = commandKey(name);
  const spelt = (command: Command): boolean => !isLiteral && commandKey(transcribed(command.name)) === key;
  return commands.get(key) ?? [...commands.values()].find(spelt);
}

function whyRefused(word: string, parameter: Parameter): string {
  const { name, type, bounds } = parameter;
  if (word === "") {
    const example = choicesOf(parameter, 1).map((value) => `, such as ${showValue(value, type)}`);
    return `The ${name} is missing${example}.`;
  }
  if (bounds) return `The ${name} is a whole number from ${bounds.min} to ${bounds.max}, not ${quote(word)}.`;
  return `${quote(word)} is not ${aType(type)}. ${whatInstead(word, type) ?? ""}`.trim();
}

/** If `isLiteral`, names are not read as a transcript spells them. */
export function readCommand(game: Game, line: string, isLiteral = false): Move | Misread {
  let [name, rest] = firstWord(line);
  const command = commandNamed(game, name, isLiteral);
  if (!command) {
    const names = [...game.commands.values()].map((known) => known.name);
    const hint = `There is no command ${quote(name)}. ${suggest(commandKey(name), names) ?? ""}`.trim();
    return { refusal: "unknown_command", hint };
  }
  const refuse = (why: string): Misread => ({
    refusal: "bad_argument",
    hint: `${why} Usage: ${usageOf(command)}`,
    command,
  });
  const args: Value[] = [];
  for (const [i, parameter] of command.takes.entries()) {
    const [word, after] = firstWord(rest);
    const isLast = i === command.takes.length - 1;
    const text = isLast && after !== "" ? rest : word;
    const readBy = (read: typeof readArgument): Value | undefined =>
      (isLast ? read(rest, parameter) : undefined) ?? read(text, parameter);
    const value = readBy(readArgument) ?? (isLiteral ? undefined : readBy(readAsTranscribed));
    if (value === undefined) return refuse(whyRefused(text, parameter));
    args.push(value);
    rest = isLast ? "" : after;
  }
  return rest === "" ? { command, args } : refuse(`Nothing goes after ${command.name}.`);
}
