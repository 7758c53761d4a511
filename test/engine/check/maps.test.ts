import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadGame, resume } from "../../../src/index.js";
import { cli, errorOf, faultOf, folderWith, gameOf, HEAD, matchOf, read } from "../../helpers.js";

const ENUMS = "enums: { Resource: [wood, ore, fine gold], Mood: [calm, angry] }\n";
const STOCK = "stock: { type: map of Resource to int, start: { wood: 2 }, min: 0, max: 9 }";
const doing = (...effects) =>
  `${ENUMS}state:\n  ${STOCK}\n  saved: { type: map of Resource to int }\nactions:\n  go:\n    do: ${JSON.stringify(effects)}\n`;
const cards = (field, more = "") =>
  `${ENUMS}kinds:\n  Card:\n    table: cards\n    fields: { cost: ${field} }\n${more}data: { cards: cards.csv }\n`;
const COSTS = cards("{ type: map of Resource to int, default: { wood: 1 } }");
const costOf = (game, card = "Hut") => game.start().evaluate(`cards['${card}'].cost`);
const stocked = (wood, ore, gold = 0) => ({ wood, ore, "fine gold": gold });

describe("in formulas", () => {
  test("a map is a value, whose entries are read and changed by word", async () => {
    const match = await matchOf(doing("saved = stock", "stock['ORE'] += 3"));
    match.send("go");
    expect(match.evaluate("[stock, saved]")).toEqual([stocked(2, 3), stocked(2, 0)]);
    expect(match.evaluate("[stock == saved, stock == 'ore 3, wood 2', saved != '']")).toEqual([false, true, true]);
    expect(match.evaluate("[r for r in Resource if stock[r] > 2]")).toEqual(["ore"]);
    expect(match.evaluate("f'{stock} / {[stock, saved]}'")).toBe("wood 2, ore 3 / (wood 2, ore 3), (wood 2)");
    match.undo();
    expect(match.evaluate("stock")).toEqual(stocked(2, 0));
  });

  test("the entries that start empty share nothing", async () => {
    const match = await matchOf(`${ENUMS}state:
  piles: { type: map of Mood to list of int }
  rates: { type: map of Mood to map of Resource to int }
actions: { go: { do: ["piles['calm'].extend([1, 2])", "rates['angry']['ore'] = 4"], say: "{piles}; {rates}" } }`);
    expect(match.send("go").lines).toEqual(["calm (1, 2); angry (ore 4)"]);
  });

  test.each([
    ["stock['wood'] -= 3", "stock['wood'] would be -1, below its min of 0"],
    ["stock = 'ore 10'", "stock['ore'] would be 10, above its max of 9"],
  ])("%s breaks the bounds", async (effect, reason) => {
    const match = await matchOf(doing(effect));
    expect(faultOf(() => match.send("go")).message).toContain(reason);
  });

  test.each([
    ["stock.wood = 1", "stock['wood'] = 1"],
    ["stock[wood] = 1", "stock['wood'] = 1"],
    ["stock['wod'] = 1", "Did you mean 'wood'?"],
    ["stock[0] = 1", "where a Resource is needed"],
    ["stock = {'wood': 1}", "stock = 'wood 2, ore 1'"],
    ["stock = 'wod 1'", "Did you mean 'wood'?"],
    ["stock = [1, 2, 3]", "'' is the empty map"],
    ["stock += saved", "for x in Resource"],
    ["stock.append(1)", "for x in Resource"],
    ["stock['ore'] = stock.pop()", "for x in Resource"],
    ["stock['ore'] = sum(stock)", "for x in Resource"],
    ["stock['ore'] = len(stock[1:])", "for x in Resource"],
    ["stock['ore'] = int(stock >= saved)", "for x in Resource"],
    ["stock['ore'] = int(2 in stock)", "for x in Resource"],
  ])("%s gets advice", async (effect, advice) => {
    expect((await errorOf(gameOf(doing(effect)))).text).toContain(advice);
  });

  test("a command can choose among maps", async () => {
    const match = await matchOf(`${ENUMS}state:
  offers: { type: list of map of Resource to int, start: [{ wood: 2, ore: 1 }, {}] }
actions: { pay: { takes: { offer: { type: map of Resource to int, from: offers } }, say: "Paid {offer}." } }`);
    expect(match.send("pay wood 2, ore 1").lines).toEqual(["Paid wood 2, ore 1."]);
    expect(match.send("pay none").lines).toEqual(["Paid ."]);
  });

  test("a game's own names hide the built-in ones", async () => {
    const match = await matchOf(`enums: { dice: [small, big], map: [north], Mood: [calm] }
state: { die: { type: dice, start: big }, maps: { type: list of map, start: [north] }, Mood: 4 }
rules: { roll: { takes: { n: int }, value: n + 1 } }`);
    expect(match.evaluate("f'{die} {maps} {roll(Mood)}'")).toBe("big north 5");
  });
});

describe("as data", () => {
  test.each([
    ["map of Mood to Resource, start: { calm: ore }", "this map needs 'angry'"],
    ["map of Mood to int, start: { clam: 1 }", "Did you mean 'calm'?"],
    ["map of Mood to int, start: { calm: 1, Calm: 2 }", "written twice"],
    ["map of Mood to int, start: [1, 2]", "{ calm: ... }"],
    ["map of Mood to int, start: { calm: 1 }, min: 1", "['angry'] is 0, below its min of 1"],
    ["map of Mood to int, calm: 1", "go under 'start'"],
    ["map of text to int", "keys must be an enum"],
    ["map of Mod to int", "Did you mean 'Mood'?"],
    ["dict", "map of E to T"],
    [`${"map of Mood to ".repeat(30)}int`, "limit of 100,000 entries"],
  ])("{ type: %s } is refused", async (rest, advice) => {
    expect((await errorOf(gameOf(`${ENUMS}state:\n  x: { type: ${rest} }`))).text).toContain(advice);
  });

  test.each([
    ["wood 2, ore 1", stocked(2, 1)],
    ["wood: 2; ore: 1", stocked(2, 1)],
    ["2 Wood, 1 ore", stocked(2, 1)],
    ["{'wood': 2, 'ore': -1}", stocked(2, -1)],
    ["2x wood\nore\nfine gold 3", stocked(2, 1, 3)],
    ["fine gold, ore", stocked(0, 1, 1)],
    ["-", stocked(1, 0)],
  ])("the cell %j is read", async (cell, cost) => {
    expect(costOf(await gameOf(COSTS, { "cards.csv": `name,cost\nHut,"${cell}"\n` }))).toEqual(cost);
  });

  test.each(["wood 2 ore 1", "wood 1,200", "wood 1, wood 2", "wood two", "fine", "3"])(
    "the cell %j is refused",
    async (cell) => {
      const error = await errorOf(gameOf(COSTS, { "cards.csv": `name,cost\nHut,"${cell}"\n` }));
      expect(error.at).toMatch(/^cards.csv:2:/);
    },
  );

  test.each([
    ["map of Mood to list of int", "calm (1, 2), angry 3", { calm: [1, 2], angry: [3] }],
    [
      "list of map of Mood to int",
      "calm 1, angry 2 | calm 3",
      [
        { calm: 1, angry: 2 },
        { calm: 3, angry: 0 },
      ],
    ],
    ["map of Mood to Resource", "calm fine gold, angry: ore", { calm: "fine gold", angry: "ore" }],
    ["map of Resource to text", "fine gold Level 2", { wood: "", ore: "", "fine gold": "Level 2" }],
    ["map of Mood to dice", "calm 2d6 + 1, angry d4", { calm: "2d6+1", angry: "1d4" }],
    [
      "map of Mood to map of Mood to bool",
      "calm (angry)",
      { calm: { calm: false, angry: true }, angry: { calm: false, angry: false } },
    ],
  ])("a cell may hold a %s", async (type, cell, value) => {
    expect(costOf(await gameOf(cards(type), { "cards.csv": `name,cost\nHut,"${cell}"\n` }))).toEqual(value);
  });

  test("a column fills one entry", async () => {
    const sections = (word) => cards("map of Resource to int", `    columns: { Wood: cost.${word} }\n`);
    const files = { "cards.csv": "name,Wood,Cost.Ore\nHut,2.0,1\nTent,-,4\nCave,,\n" };
    const game = await gameOf(sections("wood"), files);
    expect(["Hut", "Tent", "Cave"].map((card) => costOf(game, card))).toEqual([
      stocked(2, 1),
      stocked(0, 4),
      stocked(0, 0),
    ]);
    expect((await errorOf(gameOf(sections("wod"), files))).at).toMatch(/^game.yaml:8:/);
    expect((await errorOf(gameOf(sections("wood"), { "cards.csv": "name,Wood,cost\nHut,2,\n" }))).code).toBe(
      "duplicate",
    );
  });
});

describe("changed from outside", () => {
  const folder = (mod = "about: x") =>
    folderWith({
      "game.yaml": `${HEAD}${COSTS}state:\n  ${STOCK}\nactions: { go: { say: "{stock}" } }`,
      "cards.csv": 'name,cost\nHut,"2 Wood, 1 Ore"\nTent,-\n',
      "mods/mod.yaml": mod,
    });

  test("a mod merges entries, whether they come from YAML, a cell or a default", async () => {
    const mod =
      "state: { stock: { start: { Wood: 3, ore: 1 } } }\ndata: { cards: { Hut: { cost: { ore: null, fine gold: 5 } }, Tent: { cost: { ore: 2 } } } }";
    const game = await loadGame(folder(mod), { mods: ["mod"] });
    expect([game.start().evaluate("stock"), costOf(game), costOf(game, "Tent")]).toEqual([
      stocked(3, 1),
      stocked(2, 0, 5),
      stocked(1, 2),
    ]);
  });

  test.each([
    [{ stock: "ore 4" }, "stock", stocked(0, 4)],
    [{ stock: { ore: 4 } }, "stock", stocked(2, 4)],
    [{ "stock.ore": 4 }, "stock", stocked(2, 4)],
    [{ "Card.cost": "ore 4" }, "cards['Hut'].cost", stocked(0, 4)],
    [{ "Card.cost.ore": 4, "cards.Hut.cost.wood": 7 }, "cards['Hut'].cost", stocked(7, 4)],
  ])("the settings %j", async (set, formula, value) => {
    expect((await loadGame(folder(), { set })).start().evaluate(formula)).toEqual(value);
  });

  test("a save keeps a changed entry", async () => {
    const match = (await loadGame(folder(), { set: { "stock.ore": 3, "Card.cost.ore": 4 } })).start();
    const resumed = await resume(match.save());
    expect(resumed.evaluate("[stock, cards['Hut'].cost]")).toEqual([stocked(2, 3), stocked(2, 4)]);
  });

  test("a sample keeps a setting of the whole map and then of an entry", async () => {
    const [cwd, game] = [folderWith(), folder()];
    const flags = ["--set", "stock=ore 4", "--set", "stock.fine gold=1", "--moves", "1", "--sample", "1"];
    const { stdout } = await cli(["simulate", game, ...flags], { cwd });
    writeFileSync(join(cwd, "sample.yaml"), stdout);
    const replay = await cli(["run", "sample.yaml"], { cwd });
    expect(replay.stdout).toMatch(/^ore 4, fine gold 1$/m);
  });
});

test("mutate tries a wrong entry and wrong dice, and finds a start that tells the entries apart", async () => {
  const cwd = folderWith({
    "g/game.yaml": `${HEAD}${ENUMS}state:\n  ${STOCK}
actions:
  dig:
    refuse: { full: { if: "stock['fine gold'] == 7", say: Full. } }
    do: ["stock['ore'] = roll('1d4')"]
    say: "{stock}"`,
    "scenarios/start.yaml": "game: ../g\nsteps: [{ expect: 1 == 1 }]\n",
  });
  await cli("test --update", { cwd });
  const { stdout } = await cli("mutate ./g", { cwd });
  for (const wrong of ["'1d5'", "'2d4'", "'1d4+1'", "stock['wood'] = roll", "{wood 3}"])
    expect(stdout).toContain(wrong);
  await cli("mutate ./g --write scenarios", { cwd });
  const written = readdirSync(join(cwd, "scenarios")).map((name) => read(cwd, "scenarios", name));
  expect(written.join()).toContain("fine gold: 7");
  expect((await cli("test", { cwd })).status).toBe(0);
});

test.each([
  ["turn: moods", "'turn' must give"],
  ["endings: { over: { if: true, winner: stock } }", "leaders(Resource, stock[it])"],
])("a map is no list of seats, in %s", async (section, advice) => {
  const moods = "moods: { type: map of Mood to Mood, start: { calm: calm, angry: angry } }";
  const text = `${ENUMS}state:\n  ${STOCK}\n  ${moods}\n${section}\n`;
  expect((await errorOf(gameOf(text))).text).toContain(advice);
});
