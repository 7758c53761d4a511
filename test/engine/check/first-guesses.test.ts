/** What authors write before they have looked it up either works, or is answered with what to write. */
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadGame, resume, runScenario } from "../../../src/index.js";
import { errorOf, folderWith, gameOf, HEAD, warningsOf } from "../../helpers.js";

const GAME = `enums: { Good: [wood, ore, max], Face: [1, 2] }
state:
  stock: { type: map of Good to int, start: { wood: 2 } }
  cup: { type: map of Face to int }
  gold: 0
`;
const withMod = (mod) => loadGame(folderWith({ "game.yaml": HEAD + GAME, "mods/m.yaml": mod }), { mods: ["m"] });

test("a mod names a map's entries without 'start', and its save opens", async () => {
  const match = (await withMod("state: { stock: { ore: 3 }, gold: 1 }")).start();
  expect(resume(match.save()).evaluate("f'{stock}; {gold}'")).toBe("wood 2, ore 3; 1");
});

test("so does a scenario's given", async () => {
  const scenario = `game: ./g\ngiven: { state: { stock: { ore: 3 } } }\nsteps: [{ expect: "stock == 'wood 2, ore 3'" }]`;
  const folder = folderWith({ "g/game.yaml": HEAD + GAME, "s.yaml": scenario });
  expect((await runScenario(join(folder, "s.yaml"))).failures).toEqual([]);
});

test.each([
  ["state: { stock: { ore: 3, max: 4 } }", "go under 'start'"],
  ["state: { stock: { wod: 3 } }", "Did you mean 'wood'?"],
  ["state: { gold: { strat: 3 } }", "Did you mean 'start'?"],
  ['rules: { r: "stock[Good.ore]" }', "stock['ore']"],
  ['rules: { r: "cup[1]" }', "cup['1']"],
  ['rules: { r: "leaders(Good, [stock[it], gold])" }', "leaders of the leaders"],
  ["actions: { bid: { takes: { n: { type: int, min: 0, max: gold } }, say: Hi } }", 'from: "range('],
])("%s gets advice", async (mod, advice) => {
  expect((await errorOf(withMod(mod))).text).toContain(advice);
});

test("a type in the place of a variable's start is pointed out", async () => {
  const warnings = (start) => warningsOf(gameOf(`state: { deck: ${start} }\nopening: { say: "{deck}" }`));
  expect(JSON.stringify(await warnings("list of int"))).toContain("deck: { type: list of int }");
  expect(await warnings('"list of int"')).toEqual([]);
});

test("rolls on a sealed step are sent to the round's last step", async () => {
  const folder = folderWith({
    "g/game.yaml": `${HEAD}enums: { Seat: [A, B] }\nturn: Seat\nactions: { go: { let: { n: roll('d6') }, say: "{n}" } }`,
    "s.yaml": "game: ./g\nsteps: [{ command: go, rolls: [2] }, go]",
  });
  expect(JSON.stringify((await runScenario(join(folder, "s.yaml"))).failures)).toContain("on its last step");
});
