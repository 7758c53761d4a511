import { expect, test } from "vitest";
import { modsAndSettingsOf } from "../../../src/api/load-options.js";
import { NO_COLOURS } from "../../../src/engine/problems/show.js";
import { GameLoader } from "../../../src/engine/scenario/game-loader.js";
import { memoryFiles } from "../../../src/tools/common/memory-files.js";
import { Comparer } from "../../../src/tools/mark/compare.js";
import { buildExam } from "../../../src/tools/mark/exam.js";
import { judge } from "../../../src/tools/mark/judge.js";
import { markPrograms } from "../../../src/tools/mark/mark.js";
import { MATCHINGS } from "../../../src/tools/mark/matching.js";
import { marksCsv, showMarks } from "../../../src/tools/mark/wording.js";
import { HEAD } from "../../helpers.js";

const FILES = {
  "content/g/game.yaml": `${HEAD}state: { n: 0 }
opening: { say: Hello. }
actions:
  add: { do: [n += 1], say: "Now  {n}." }
  roll: { let: { die: "randint(1, 6)" }, say: "{die}" }
  deal: { let: { a: chance(0.5), b: "roll('2d6+1')", c: "choice(['red', 'blue'])", d: "shuffled([1, 2, 3])" }, say: "{a} {b} {c} {d}" }
  spin: { do: [{ for: i in range(30000), do: ["n += 1 if chance(0.5) else 0"] }] }
  split: { say: "{1 // n}" }
bots: { adder: [{ action: add }], roller: [{ action: roll, best: "randint(1, 9)" }] }`,
  "more.yaml": "state: { n: 5 }",
  "most.yaml": "state: { n: 9 }",
  "titled.yaml": "title: Other",
};

function examOf(scenarios, options = {}) {
  const files = Object.entries(scenarios).map(([name, text]) => [name, `game: g\n${text}`]);
  const games = new GameLoader(memoryFiles({ ...FILES, ...Object.fromEntries(files) }).reader);
  return buildExam(games, Object.keys(scenarios), modsAndSettingsOf(options));
}

test("what a program cannot follow is left out", () => {
  const { cases, leftOut, mismatched } = examOf({
    plain: "steps: [add]",
    typo: "steps: [ad]",
    given: "given: { state: { n: 1 } }",
    seeded: "steps: [roll]",
    endless: "steps: [spin]",
    faulty: "steps: [split]",
    modded: "mods: [more.yaml]",
  });
  expect(cases.map(({ file }) => file)).toEqual(["plain", "typo", "seeded"]);
  expect(mismatched).toMatchObject([{ file: "typo" }]);
  expect(leftOut.map(({ file, reason }) => `${file} ${reason}`).join(", ")).toBe(
    "given given, endless draws, faulty faults, modded mods",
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
const comparer = new Comparer(EXAM.cases, { matching: MATCHINGS.lines, ignore: [] });

test("a bot's step has a reply for each move, and a step that only expects has none", () => {
  expect(EXAM.cases[0].replies.map(({ step, command }) => [step, command])).toEqual([
    [0, undefined],
    [1, "add"],
    [3, "add"],
    [3, "add"],
  ]);
});

test("the rolls are every result that the game drew, seeded or forced, and none of a bot's", () => {
  const { cases } = examOf({
    none: "steps: [{ bot: adder, moves: 1 }]",
    forced: "steps: [{ command: deal, rolls: [true, 6, 2, red, [3, 1]] }]",
    seeded: "seed: 5\nsteps: [{ command: roll, rolls: [2] }, roll, { bot: roller, moves: 9 }]",
  });
  const [none, forced, seeded] = cases.map(({ rolls }) => JSON.parse(rolls));
  expect([none, forced]).toEqual([[], [true, 6, 2, "red", [3, 1, 2]]]);
  expect(seeded).toEqual(cases[2].replies.slice(1).map(({ lines }) => Number(lines[0])));
  expect([seeded.length, seeded[0]]).toEqual([11, 2]);
});

test("the rolls have the draws of the opening, of a sealed round and of `later`, and name a copy", () => {
  const game = `${HEAD}kinds: { Player: { table: players } }
data: { players: { Ann: {}, Bob: {} } }
turn: players
opening: { do: [{ let: { twin: "choice([copy(players['Ann'])])" } }, { say: "{twin}" }] }
routines: { echo: { do: [{ let: { die: "randint(1, 99)" } }, { say: "{die}" }] } }
actions: { bid: { let: { die: "randint(1, 99)" }, do: [{ say: "{die}" }, { later: echo() }] } }`;
  const games = new GameLoader(
    memoryFiles({ "content/g/game.yaml": game, s: "game: g\nsteps: [bid, { bot: random, moves: 3 }]" }).reader,
  );
  const [{ rolls, replies }] = buildExam(games, ["s"], modsAndSettingsOf({})).cases;
  expect(JSON.parse(rolls).map(String)).toEqual(replies.flatMap(({ lines }) => lines));
  expect(JSON.parse(rolls)).toEqual(["Ann#1", ...Array(8).fill(expect.any(Number))]);
});

test("points may be fractions, and are never below 0", async () => {
  const { cases } = examOf({ a: "points: 0.1", b: "points: 0.2", c: "steps: [add]", d: "points: 0" });
  const run = async () => ({ output: "Hello.", errors: "" });
  const marks = await markPrograms({ cores: 1, run }, { cases, comparer, dirs: ["p"], run: "x", seconds: 1 });
  expect(marks).toMatchObject([{ passed: 3, failed: 1, points: 0.3, possible: 1.3 }]);
  expect(showMarks(NO_COLOURS, marks)[0]).toBe("p: 3 of 4 (0.3 of 1.3 points)");
  for (const points of ["-1", "lots", ".inf", ".nan"])
    expect(() => examOf({ a: `points: ${points}` })).toThrow("points");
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
  const marks = await markPrograms({ cores: 8, run }, { cases, comparer, run: "x", dirs, seconds: 1 });
  expect([most, marks.map(({ dir }) => dir)]).toEqual([8, dirs]);
});

test("a folder's name and a program's output stay text", () => {
  const scenarios = [judge(comparer, EXAM.cases[0], { output: '@SUM(1),"x"\x1b[2J', errors: "" })];
  const marks = [{ dir: "=1+1\nb", passed: 0, failed: 1, points: 0, possible: 1, scenarios }];
  expect(marksCsv(marks, EXAM).split("\n")[1]).toBe(
    `"'=1+1\\u000ab",0,1,0,1,"s",0,"wrong output","Hello.","'@SUM(1),""x""\\u001b[2J",0`,
  );
  expect(showMarks(NO_COLOURS, marks).slice(0, 4)).toEqual([
    "=1+1\\u000ab: 0 of 1",
    "  s, in the opening: wrong output",
    "    expected: Hello.",
    '    printed:  @SUM(1),"x"\\u001b[2J',
  ]);
});
