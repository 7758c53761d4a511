import { join } from "node:path";
import { expect, test } from "vitest";
import { loadGame, resume, runScenario, simulate } from "../../../src/index.js";
import { errorOf, folderWith, HEAD } from "../../helpers.js";

const champions = (set) => loadGame("champions", { set });
const valueIn = async (set, formula) => (await champions(set)).start().evaluate(formula);

test.each([
  [{ "champions.Elblond.fee": 700 }, "[champions['Elblond'].fee, champions['Elblond'].skill]", [700, 7]],
  [{ "champions.golum.fee": 50 }, "[c.fee for c in champions if c.kind == 'Dragon']", [500, 50, 500]],
  [{ "Dragon.fee": 1, "champions.Golum.fee": 2 }, "[c.fee for c in champions if c.kind == 'Dragon']", [1, 2, 1]],
  [{ "Champion.skill": 3 }, "all(c.skill == 3 for c in champions)", true],
  [{ "Wizard.necromancer": false }, "champions['Rudolf'].fee", 300],
  [{ "challenges.2.reward": 9 }, "challenges[2].reward", 9],
  [{ "Champion.status": "dead" }, "champions['Neon'].status", "dead"],
])("with %j, %s is %j", async (set, formula, value) => {
  expect(await valueIn(set, formula)).toEqual(value);
});

test.each([
  ["champion.Golum.fee", 1, "set:1:1", /no table 'champion'.*'champions'/s],
  ["champions.Gollum.fee", 1, "set:1:11", /no 'Gollum' in champions.*'Golum'/s],
  ["champions.Golum.fe", 1, "set:1:17", /has no field 'fe'.*'fee'/s],
  ["champions.Golum.weapon", 1, "set:1:17", /field of Warrior/],
  ["champions.Golum.name", 1, "set:1:17", /cannot be changed/],
  ["champions.fee", 1, "set:1:1", /Champion\.fee/],
  ["Golum.fee", 1, "set:1:1", /champions\.Golum\.fee/],
  ["fee", 1, "set:1:1", /Champion\.fee/],
  ["Dragn.fee", 1, "set:1:1", /'Dragon'/],
  ["Dragon.fee", "lots", "set:1:12", /whole number/],
  ["Dragon.fee", -1, "set:1:12", /below its min/],
  ["champions.Argon.fee", 1500, "set:1:21", /skill of 'Argon' is 15/],
])("%s=%s is refused where it is wrong", async (path, value, at, text) => {
  expect(await errorOf(champions({ [path]: value }))).toMatchObject({ at, text: expect.stringMatching(text) });
});

const BOXES = `${HEAD}kinds: { Box: { table: boxes, fields: { side: int, area: int, half: int, tags: list of text }, sets: { half: area // 2, area: side * side } } }\n`;
const boxes = (row, set) => loadGame(".", { files: { "game.yaml": `${BOXES}data: { boxes: { v1.2: ${row} } }` }, set });

test("what a row repeats of its kind's sets follows the override too, but a contradiction is still one", async () => {
  const set = { "boxes.v1.2.side": 4, "Box.tags": "a, b" };
  const match = (await boxes("{ side: 2, area: 4, half: 2 }", set)).start();
  expect(match.evaluate("[boxes['v1.2'].area, boxes['v1.2'].half, len(boxes['v1.2'].tags)]")).toEqual([16, 8, 2]);
  expect((await errorOf(boxes("{ side: 2, area: 16 }", set))).code).toBe("contradicts-sets");
});

test("a save and a sample made with overrides replay", async () => {
  const game = await champions({ "Dragon.fee": 1, "champions.Golum.fee": 2 });
  const match = game.start({ set: { "Dragon.fee": 3 } });
  match.send("hire Golum");
  expect((await resume(match.save())).evaluate("treasury")).toBe(997);
  const { scenario } = await simulate(game, { sample: 1, moves: 15 });
  expect(scenario).toContain("Dragon.fee: 1");
  const file = join(folderWith({ "one.yaml": scenario }), "one.yaml");
  expect((await runScenario(file)).failures).toEqual([]);
});
