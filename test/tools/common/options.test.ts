/** One table of options gives a tool its flags, its checks and its defaults. */
import { Command } from "commander";
import { expect, test } from "vitest";
import { addFlags } from "../../../src/cli/tool-flags.js";
import { readOptions, withDefaults } from "../../../src/tools/common/options.js";
import { aBoolean, aCount, aString } from "../../../src/tools/common/value-types.js";

const TABLE = {
  goal: { type: aString, takes: "<formula>", required: true, help: "what to reach" },
  games: { type: aCount(1, 5000), takes: "<n>", default: 7, help: "how many games" },
  bot: { type: aString, takes: "<bot>", repeats: true, default: ["random"], help: "who plays" },
  json: { type: aBoolean, cliOnly: true, help: "print JSON" },
};

function command() {
  const quiet = new Command().exitOverride().configureOutput({ writeErr() {} });
  return addFlags(quiet, TABLE);
}

const fromFlags = (line) => withDefaults(TABLE, command().parse(line.split(" "), { from: "user" }).opts());

test.each([
  ["--goal won", { goal: "won" }, { goal: "won", games: 7, bot: ["random"] }],
  ["--goal won --bot a", { goal: "won", bot: "a" }, { goal: "won", games: 7, bot: ["a"] }],
  [
    "--goal won --games 1,000 --bot a --bot b",
    { goal: "won", games: 1000, bot: ["a", "b"] },
    { goal: "won", games: 1000, bot: ["a", "b"] },
  ],
])("the flags %s and the library's options reach a tool alike", (line, options, resolved) => {
  expect(fromFlags(line)).toEqual(resolved);
  expect(readOptions("tool", TABLE, options)).toEqual(resolved);
});

test("both refuse a value out of range, and a required option that is missing", () => {
  expect(() => fromFlags("--goal won --games 5001")).toThrow("must be a whole number from 1 to 5000");
  expect(() => readOptions("tool", TABLE, { goal: "won", games: 5001 })).toThrow("from 1 to 5000, not 5001");
  expect(() => fromFlags("--games 1")).toThrow("required option '--goal <formula>'");
  expect(() => readOptions("tool", TABLE, {})).toThrow("tool: goal must be a string, not undefined");
});

test("the help shows a default, and the library has no option that only prints", () => {
  expect(command().helpInformation()).toMatch(/--games <n> +how many games \(default: 7\)/);
  expect(() => readOptions("tool", TABLE, { goal: "won", json: true })).toThrow("there is no option 'json'");
});
