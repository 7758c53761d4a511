import { join } from "node:path";
import Ajv from "ajv/dist/2020.js";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { loadGame } from "../../../src/index.js";
import { cli, errorOf, folderWith, gameOf, HEAD, warningsOf } from "../../helpers.js";

const GAME = `${HEAD}kinds:
  Step: { table: steps, numbered: true, fields: { n: int, add: { type: int, default: 0 }, then: list of Step } }
  Heal: { extends: Step }
  Harm: { extends: Step }
  Card:
    table: cards
    fields: { does: list of Step, last: { type: Step, default: { n: 5 } }, cure: { type: Heal, default: none }, twin: { type: Card, default: none } }
data:
  cards:
    Bash: { does: [{ n: 2, then: [{ n: 3, kind: Heal }] }, 1], last: { N: 4, then: [1] } }
    Rest: {}
  steps: [{ n: 1 }]
state:
  grid: { type: list of list of Step, start: [[{ n: 6 }], []] }
views: { look: { say: "{grid}" } }
`;
const folderOf = (mod) => folderWith({ "game.yaml": GAME, "mods/m.yaml": mod });
const modded = (mod) => loadGame(folderOf(mod), { mods: ["m"] });
const card = (name, fields) => `data:\n  cards:\n    ${name}:\n      ${fields}\n`;
const ALL = "[s.n for s in steps]";

const CHANGES = [
  ["data: { steps: [{ n: 9 }] }", ALL, [1, 9, 2, 3, 4, 5, 6]],
  [card("Bash", "does: { add: [{ n: 9 }] }"), ALL, [1, 2, 3, 9, 4, 5, 6]],
  [card("Bash", "does: { remove: [{ then: [{ kind: Heal, n: 3 }], n: 2 }] }"), ALL, [1, 4, 5, 6]],
  [card("Bash", "last: { add: 7 }"), "[cards['Bash'].last.n, cards['Bash'].last.add]", [4, 7]],
  [card("Bash", "last: { then: { add: [{ n: 9 }] } }"), "[s.n for s in cards['Bash'].last.then]", [1, 9]],
  [card("Bash", "last: { then: null }"), "len(cards['Bash'].last.then)", 0],
  [card("Bash", "last: 1"), ALL, [1, 2, 3, 5, 6]],
  [card("Rest", "last: { n: 9, add: 1 }"), "cards['Rest'].last.n", 9],
  [card("Rest", "cure: { n: 9 }"), "cards['Rest'].cure.kind", "Heal"],
  [card("Rest", "does: [&a { n: 9 }, *a]"), "[s.number for s in cards['Rest'].does]", [5, 6]],
  ["kinds: { Card: { fields: { last: { default: { n: 9 } } } } }", "cards['Rest'].last.n", 9],
  ["overrides: { Card.does: [{ n: 8 }], cards.Rest.last: { n: 9 } }", ALL, [1, 2, 3, 4, 5, 6, 8, 9]],
  ["state: { grid: { add: [[{ n: 9 }]] } }", "grid[2][0].n", 9],
];

describe("rows in place", () => {
  test("follow the table's own rows: those in data, then in defaults, then in starts", async () => {
    const game = await loadGame(folderOf("about: x"));
    expect(game.warnings).toEqual([]);
    const match = game.start();
    expect(match.evaluate(ALL)).toEqual([1, 2, 3, 4, 5, 6]);
    expect(match.evaluate("cards['Bash'].does[0].then[0].kind")).toBe("Heal");
  });

  test("make a table that has no data", async () => {
    const game = await gameOf(
      "kinds: { S: { table: ss, numbered: true, fields: { n: int } } }\nstate: { s: { type: S, start: { n: 4 } } }",
    );
    expect(game.start().evaluate("[len(ss), s.n]")).toEqual([1, 4]);
  });

  test.each(CHANGES)("are changed by %j", async (mod, formula, value) => {
    expect((await modded(mod)).start().evaluate(formula)).toEqual(value);
  });

  test.each([
    ["does: [{ n: x }]", "4:19", "'x' is not an int"],
    ["does: [{ m: 1 }]", "4:16", "has no field 'm'"],
    ["does: [{ add: 1 }]", "4:14", "needs 'n'"],
    ["does: [{ n: 1, number: 9 }]", "4:22", "next free number"],
    ["does: { n: 1 }", "4:13", "must be a list"],
    ["dose: [{ n: 1 }]", "4:7", "Did you mean 'does'"],
    ["twin: { does: [] }", "4:13", "Only a numbered table's rows"],
    ["cure: { n: 1, kind: Harm }", "4:13", "this row is a Harm, where a Heal is needed"],
    ["cure: { n: 1, kind: Heel }", "4:27", "Did you mean 'Heal'"],
    ["last: { n: 1, then: { add: [1] } }", "4:27", "has no list here"],
    ["last: { n: { a: 1 } }", "4:18", "must be an int, not a map"],
  ])("%s is one located error", async (fields, at, words) => {
    const error = await errorOf(modded(card("Rest", fields)));
    expect([error.at, error.text]).toEqual([`m.yaml:${at}`, expect.stringContaining(words)]);
  });

  test("a number that has come to mean one is an error", async () => {
    expect(await errorOf(modded(card("Rest", "last: 2")))).toMatchObject({ at: "m.yaml:4:13", code: "bad-value" });
  });

  test("but not in a setting, nor in a save that holds that setting", async () => {
    const game = await loadGame(folderOf("about: Nothing"), { set: { "cards.Bash.last": 2 } });
    expect(await warningsOf(game)).toMatchObject([{ code: "bad-value" }]);
    const save = join(folderWith({ "save.yaml": game.start().save() }), "save.yaml");
    expect((await cli(["run", save])).status).toBe(0);
  });

  test("are printed where they stand, and the game's schema knows their fields", async () => {
    const folder = folderOf(CHANGES[1][0]);
    const printed = (await cli(["check", folder, "--mod", join(folder, "mods/m.yaml"), "--print"])).stdout;
    expect((await loadGame(folderWith({ "game.yaml": printed }))).start().evaluate(ALL)).toEqual(CHANGES[1][2]);
    const isValid = new Ajv({ strict: false }).compile((await cli(["schema", folder])).json());
    for (const [mod] of CHANGES) expect(isValid(parse(mod)), mod).toBe(true);
    expect(isValid(parse(card("Rest", "does: [{ m: 1 }]")))).toBe(false);
  });
});
