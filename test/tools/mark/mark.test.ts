import { expect, test } from "vitest";
import { modsAndSettingsOf } from "../../../src/api/load-options.js";
import { NO_COLOURS } from "../../../src/engine/problems/show.js";
import { GameLoader } from "../../../src/engine/scenario/game-loader.js";
import { memoryFiles } from "../../../src/tools/common/memory-files.js";
import { buildExam } from "../../../src/tools/mark/exam.js";
import { judge } from "../../../src/tools/mark/judge.js";
import { markPrograms } from "../../../src/tools/mark/mark.js";
import { marksCsv, showMarks } from "../../../src/tools/mark/wording.js";
import { HEAD } from "../../helpers.js";

const FILES = {
  "content/g/game.yaml": `${HEAD}state: { n: 0 }
opening: { say: Hello. }
actions:
  add: { do: [n += 1], say: "Now  {n}." }
  roll: { let: { die: "randint(1, 6)" }, say: "{die}" }
  split: { say: "{1 // n}" }
bots: { adder: [{ action: add }] }`,
  "more.yaml": "state: { n: 5 }",
  "most.yaml": "state: { n: 9 }",
  "titled.yaml": "title: Other",
};

function examOf(scenarios, options = {}) {
  const files = Object.entries(scenarios).map(([name, text]) => [name, `game: g\n${text}`]);
  const games = new GameLoader(memoryFiles({ ...FILES, ...Object.fromEntries(files) }).reader);
  return buildExam(games, Object.keys(scenarios), modsAndSettingsOf(options));
}

test("what a program cannot follow is left out, and a game's chance matters only where it is met", () => {
  const { cases, leftOut, mismatched } = examOf({
    plain: "steps: [add]",
    typo: "steps: [ad]",
    given: "given: { state: { n: 1 } }",
    seeded: "steps: [roll]",
    forced: "steps: [{ command: roll, rolls: [2] }]",
    faulty: "steps: [split]",
    modded: "mods: [more.yaml]",
  });
  expect(cases.map(({ file }) => file)).toEqual(["plain", "typo"]);
  expect(mismatched).toMatchObject([{ file: "typo" }]);
  expect(leftOut.map(({ file, reason }) => `${file} ${reason}`).join(", ")).toBe(
    "given given, seeded draws, forced draws, faulty faults, modded mods",
  );
});

test.each([
  ["[more.yaml]", "[most.yaml]", ["a", "b"]],
  ["[more.yaml]", "[more.yaml, titled.yaml]", ["b"]],
  ["[more.yaml, most.yaml]", "[most.yaml, more.yaml]", ["a", "b"]],
  ["[more.yaml, titled.yaml]", "[titled.yaml, more.yaml]", []],
])("of scenarios with the mods %s and %s, %j are left out", (a, b, files) => {
  const { leftOut } = examOf({ a: `mods: ${a}\nsteps: [add]`, b: `mods: ${b}\nsteps: [add]` });
  expect(leftOut).toEqual(files.map((file) => ({ file, reason: "mods" })));
});

test("a mod that every scenario is played with leaves none out, and figures for other data do not matter", () => {
  const scenarios = { a: "steps: [{ command: add, expect: n == 1 }]", b: "mods: [more.yaml]\nsteps: [add]" };
  const { cases, mismatched, warnings } = examOf(scenarios, { mods: ["more.yaml"] });
  expect(warnings).toEqual([]);
  expect([mismatched, ...cases.map(({ replies }) => replies[1].lines)]).toEqual([[], ["Now  6."], ["Now  6."]]);
});

const EXAM = examOf({ s: "steps: [ADD, { expect: n == 1 }, { bot: adder, moves: 2 }]" });

test.each([
  ["Hello.\nNow 1.\nNow 2.\nNow 3.", { passed: true, step: null }],
  ["\ufeffHello.\r\n\r\n> Add\r\n Now \t 1. \r\n>add\r\nNow 2.\r\nNow 3.\r\n> ", { passed: true }],
  ["", { step: 0, expected: "Hello.", actual: null }],
  ["Hello.\nnow 1.\nNow 2.\nNow 3.", { step: 1, command: "add", expected: "Now 1.", actual: "now 1." }],
  ["Hello.\nNow1.\nNow 2.\nNow 3.", { step: 1 }],
  ["Hello.\nNow 1.\nNow 2.", { step: 3, expected: "Now 3.", actual: null }],
  ["Hello.\nNow 1.\nNow 2.\nNow 3.\n> bye", { step: 3, expected: null, actual: "> bye" }],
  ["Hello.\n> add\nNow 1.\nOh.\n> add\nNow 2.\n> add\nNow 3.", { step: 1, expected: null, actual: "Oh." }],
  ["Hello.\n> add\n> add\nNow 2.\n> add\nNow 3.", { step: 1, expected: "Now 1.", actual: null }],
])("the output %j is marked %j", (output, mark) => {
  expect(judge(EXAM.cases[0], { output, errors: "" })).toMatchObject({ passed: false, ...mark });
});

test("every core has a program, and no folder has two at once", async () => {
  const running = [];
  let most = 0;
  const run = async ({ dir }) => {
    expect(running).not.toContain(dir);
    most = Math.max(most, running.push(dir));
    await new Promise(setImmediate);
    running.splice(running.indexOf(dir), 1);
    return { output: "", errors: "" };
  };
  const dirs = Array.from({ length: 80 }, (_, i) => `p${i}`);
  const cases = [...EXAM.cases, ...EXAM.cases];
  const marks = await markPrograms({ cores: 8, run }, cases, { command: "x", dirs, seconds: 1 });
  expect([most, marks.map(({ dir }) => dir)]).toEqual([8, dirs]);
});

test("a folder's name and a program's output stay text", () => {
  const scenarios = [judge(EXAM.cases[0], { output: '@SUM(1),"x"\x1b[2J', errors: "" })];
  const marks = [{ dir: "=1+1\nb", passed: 0, failed: 1, scenarios }];
  expect(marksCsv(marks, EXAM).split("\n")[1]).toBe(
    `"'=1+1\\u000ab",0,1,"s",0,"wrong output","Hello.","'@SUM(1),""x""\\u001b[2J",0`,
  );
  expect(showMarks(NO_COLOURS, marks).slice(0, 4)).toEqual([
    "=1+1\\u000ab: 0 of 1",
    "  s, in the opening: wrong output",
    "    expected: Hello.",
    '    printed:  @SUM(1),"x"\\u001b[2J',
  ]);
});
