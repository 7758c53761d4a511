import type { OptionTable } from "../common/options.js";
import { aBoolean, anArrayOf, aString, type ValueType, valueType } from "../common/value-types.js";

const isUpToADay = (seconds: unknown): boolean => typeof seconds === "number" && seconds > 0 && seconds <= 86_400;

const someSeconds: ValueType<number> = {
  ...valueType("a number above 0, up to 86400", isUpToADay),
  parse: (text) => (/^\d*\.?\d+$/.test(text) && isUpToADay(Number(text)) ? Number(text) : undefined),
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
  seconds: { type: someSeconds, takes: "<n>", default: 10, help: "the time that a program has for one scenario" },
  csv: { type: aString, takes: "<file>", help: "also write the marks there, with a row for each program" },
  json: { type: aBoolean, help: "print the marks as JSON" },
} satisfies OptionTable;
