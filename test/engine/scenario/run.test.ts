import { describe, expect, test } from "vitest";
import { runScenario } from "../../../src/index.js";
import { cli, errorOf, folderWith, HEAD } from "../../helpers.js";

const run = (text, files = {}, options = {}) =>
  runScenario(`${folderWith({ "s.yaml": text, ...files })}/s.yaml`, options);

const DICE = {
  "content/dice/game.yaml": `${HEAD}
enums: { Side: [heads, tails] }
state: { deck: [1, 2, 3, 4], side: { type: Side, start: heads } }
actions:
  roll: { let: { n: "randint(1, 6)" }, say: "{n}" }
  flip: { do: ["side = choice(['heads', 'tails'])"], say: "{side}" }
  mix: { do: [deck = shuffled(deck)], say: "{deck}" }`,
};

test("the result has the steps, the state and the data", async () => {
  const result = await run("game: champions\nseed: 007\nsteps: [hire golum, hire Argon]");
  expect(result).toMatchObject({ seed: "007", ending: null, winner: null, failures: [] });
  expect(result.state).toEqual({ ruler: "Ruler", treasury: 500, army: ["Golum"] });
  expect(result.steps.map(({ command, outcome, refused }) => [command, outcome, refused])).toEqual([
    ["hire Golum", "done", false],
    ["hire Argon", "too_poor", true],
  ]);
  expect(result.data.champions.Golum).toEqual({
    kind: "Dragon",
    name: "Golum",
    skill: 7,
    fee: 500,
    status: "active",
    talks: true,
  });
});

test("mods, then given, then the caller's mods and settings", async () => {
  const files = { "a.yaml": "state: { treasury: 1, ruler: A }", "b.yaml": "state: { treasury: 2 }" };
  const result = await run("game: champions\nmods: [a.yaml, b.yaml]\ngiven: { state: { ruler: G } }", files, {
    set: { army: [] },
  });
  expect(result.transcript).toEqual(["Welcome, G. Your treasury holds 2 gulden."]);
});

test("a number in quotes is still a number", async () => {
  expect((await run('format: "1"\ngame: champions\nsteps: [{ bot: careful, moves: "2" }]')).steps).toHaveLength(2);
});

test("a name means the nearest content folder before the shipped game", async () => {
  const result = await run("game: champions", { "content/champions/game.yaml": `${HEAD}opening: { say: mine }` });
  expect(result.transcript).toEqual(["mine"]);
});

test("rolls force results, a step's before the scenario's, and leave the generator untouched", async () => {
  const steps = "[{ command: roll, rolls: [6] }, flip, mix, roll]";
  const forced = await run(`game: dice\nrolls: [Tails, [3, 1]]\nsteps: ${steps}`, DICE);
  const free = await run("game: dice\nsteps: [roll]", DICE);
  expect(forced.steps.map((step) => step.lines[0])).toEqual(["6", "tails", "3, 1, 2, 4", free.steps[0].lines[0]]);
  expect(forced.failures).toEqual([]);
});

test("in a project with games of its own, a name never means a shipped game, though a path may", async () => {
  expect(await errorOf(run("game: pig", DICE))).toMatchObject({ code: "shipped-game", at: "s.yaml:1:7" });
  const cwd = folderWith(DICE);
  await cli("play pig --seed 1", { cwd, input: "roll\n:record scenarios/a\n" });
  expect(await cli("test", { cwd })).toMatchObject({ status: 0, stdout: "1 passed, 0 failed\n" });
});

describe("a step's 'as'", () => {
  const failures = async (steps) =>
    (await run(`game: pig\nseed: 1\ngiven: { state: { target: 5 } }\nsteps: [${steps}]`)).failures;

  test("passes if that seat is to move", async () => {
    expect(await failures("{ as: Red, command: roll, rolls: [1] }, { as: blue, bot: random, moves: 1 }")).toEqual([]);
  });

  test.each([
    ["{ as: Blue, command: roll }", "expected Blue to be the one to move, but Red is"],
    ["{ bot: random }, { as: Red, command: scores }", "but the game has ended"],
  ])("fails in %s", async (steps, words) => expect(JSON.stringify(await failures(steps))).toContain(words));

  test("must name a seat", async () => {
    expect((await errorOf(failures("{ as: Rde, command: roll }"))).text).toContain("Did you mean 'Red'?");
  });
});

describe("a scenario fails on", () => {
  test.each([
    ["game: champions\nsteps: [hire Golum, expect: treasury > len(army) * 600]", "Here treasury = 500, len(army) = 1"],
    ["game: champions\nsteps: [{ command: meet 1, outcome: won }]", "expected the outcome won, but it was no_champion"],
    ["game: champions\nsteps: [{ command: meet 1, outcome: wonn }]", "Did you mean 'won'?"],
    ["game: champions\nsteps: [hire Gollum]", "Did you mean 'Golum'?"],
    ["game: text-fighter\nending: none", "still going, but it ended in knockout"],
    ["game: champions\nending: defeat", "but the game is still going"],
    ["game: champions\nsteps: [expect: 'army[0].fee > 0']", "there is no index 0"],
    ["game: champions\ntranscript: |\n  Hello", "first differs in the opening"],
    ["game: dice\nrolls: [7]\nsteps: [roll]", "a whole number from 1 to 6"],
    ["game: dice\nrolls: [[1, 1]]\nsteps: [mix]", "one of [2, 3, 4]"],
    ["game: dice\nrolls: [1, 2]\nsteps: [roll]", "1 roll left over"],
    ["game: dice\nsteps: [{ command: roll, rolls: [1, 2] }, roll]", "step 1 (roll): 1 roll left over"],
    ["game: text-fighter\nrolls: [4]", "true or false"],
  ])("%j", async (text, words) => {
    const { failures } = await run(text, text.startsWith("game: dice") ? DICE : {});
    expect(failures).toEqual([expect.stringContaining(words)]);
  });
});

describe("a mistake in a scenario file gives one located message", () => {
  test.each([
    ["game: champion", "1:7", "Did you mean 'champions'?"],
    ["game: champions\nmods: [campain]", "2:8", "Did you mean 'campaign'?"],
    ["game: champions\nmods: campaign", "2:7", "mods: [campaign]"],
    ["gmae: champions", "1:1", "Did you mean 'game'?"],
    ["format: 1\ntitle: A game\nstate: { x: 1 }", "2:1", "not a scenario"],
    ["game:", "1:1", "nothing after it"],
    ["format: 2\ngame: champions", "1:9", "format 2"],
    ["game: champions\nsteps:\n  - command: army\n    expcet: true", "4:5", "Did you mean 'expect'?"],
    ["game: champions\nsteps:\n  - hire Golum\n  - outcome: done", "4:5", "needs a 'command'"],
    ["game: champions\nsteps:\n  - hire Golum\n    outcome: done", "3:5", "command: hire Golum"],
    ["game: champions\nsteps:\n  - expect: tresury == 1", "3:13", "Did you mean 'treasury'?"],
    ["game: champions\nsteps:\n  - expect: chance(0.5)", "3:13", "draws at random"],
    ["game: champions\nsteps:\n  - bot: carful", "3:10", "Did you mean 'careful'?"],
    ["game: champions\ngiven:\n  state: { tresury: 5 }", "3:12", "Did you mean 'treasury'?"],
    ["game: champions\nsteps: [army]\ntranscript: false", "3:1", "checks nothing"],
  ])("%j", async (text, position, words) => {
    const error = await errorOf(run(text));
    expect(error.at).toBe(`s.yaml:${position}`);
    expect(error.text).toContain(words);
  });
});
