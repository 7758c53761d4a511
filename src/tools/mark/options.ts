import type { OptionTable } from "../common/options.js";
import { aBoolean, anArrayOf, aString, type ValueType, valueType } from "../common/value-types.js";

const isUpToADay = (seconds: unknown): boolean => typeof seconds === "number" && seconds > 0 && seconds <= 86_400;

const someSeconds: ValueType<number> = {
  ...valueType("a number above 0, up to 86400", isUpToADay),
  parse: (text) => (/^\d*\.?\d+$/.test(text) && isUpToADay(Number(text)) ? Number(text) : undefined),
};

const aPattern: ValueType<RegExp> = {
  ...valueType("a regular expression, as JavaScript reads them", (value) => value instanceof RegExp),
  parse(text) {
    try {
      return new RegExp(text, "g");
    } catch {
      return undefined;
    }
  },
};

export const MARK_OPTIONS = {
  run: {
    type: aString,
    takes: "<command>",
    required: true,
    help: "the shell command that starts a program, which reads commands from its input",
  },
  in: {
    type: anArrayOf(aString),
    takes: "<dirs...>",
    default: ["."],
    help: "the programs' folders, in each of which the command is run (default: this one)",
  },
  build: {
    type: aString,
    takes: "<command>",
    help: "a shell command to run once in each folder first, such as a compiler",
  },
  match: {
    type: aString,
    takes: "<what>",
    choices: ["lines", "words", "numbers"],
    default: "lines",
    help: "compare whole lines, their words without letter case and punctuation, or only the numbers",
  },
  ignore: {
    type: aPattern,
    takes: "<regex>",
    repeats: true,
    help: "take this text out of each line before comparing; may be repeated",
  },
  quit: { type: aString, takes: "<text>", help: "send this line after a scenario's last command" },
  seconds: { type: someSeconds, takes: "<n>", default: 10, help: "the time that a program has for one scenario" },
  csv: { type: aString, takes: "<file>", help: "also write the marks there, with a row for each program" },
  feedback: { type: aString, takes: "<dir>", help: "also write a text file there for each program's author" },
  reporter: {
    type: aString,
    takes: "<name>",
    choices: ["pretty", "json", "gradescope"],
    default: "pretty",
    help: "how to print the marks; gradescope prints the results.json of one program",
  },
  visibility: {
    type: aString,
    takes: "<when>",
    choices: ["visible", "after_due_date", "after_published", "hidden"],
    default: "after_published",
    help: "when Gradescope shows a student the scenarios",
  },
  json: { type: aBoolean, help: "the same as --reporter json" },
} satisfies OptionTable;
