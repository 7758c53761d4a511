import { join } from "node:path";
import Ajv from "ajv/dist/2020.js";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { loadGame, runScenario } from "../../../src/index.js";
import { cli, errorOf, folderWith, gameOf, HEAD, warningsOf } from "../../helpers.js";

const GAME = `${HEAD}enums: { Rig: [lug, gaff, junk] }
kinds:
  Ship: { table: ships, fields: { guns: { type: int, default: 0 }, flags: { type: list of text, default: [red] } } }
  Raider: { extends: Ship }
data: { ships: { Ketch: { guns: 1, flags: [blue, gold, blue] }, Cog: { kind: Raider } } }
state: { log: [1, 2] }
actions:
  sail: { do: [log.append(3), { say: Away }] }
  add: { takes: { rig: Rig }, let: { remove: 7 }, say: "{remove}" }
triggers: { wave: { after: sail, say: Wave } }
`;
const gameWith = (...mods) => {
  const files = Object.fromEntries(mods.map((mod, i) => [`mods/m${i}.yaml`, mod]));
  return loadGame(folderWith({ "game.yaml": GAME, ...files }), { mods: mods.map((_, i) => `m${i}`) });
};
const ketch = (fields) => `data:\n  ships:\n    Ketch:\n      ${fields}\n`;
const FLAGS = "ships['Ketch'].flags";

const CHANGES = [
  [ketch("flags: { add: [green], remove: [blue] }"), FLAGS, ["gold", "blue", "green"]],
  [ketch("flags: { remove: [blue, 'blue'] }"), FLAGS, ["gold"]],
  ["data: { ships: { Cog: { flags: { add: [black] } } } }", "ships['Cog'].flags", ["red", "black"]],
  ["data: { ships: [{ name: Hoy, flags: { add: [black] } }] }", "ships['Hoy'].flags", ["red", "black"]],
  ["kinds: { Ship: { fields: { flags: { default: { add: [tan] } } } } }", "ships['Cog'].flags", ["red", "tan"]],
  ["state: { log: { add: [5], remove: [1] } }", "log", [2, 5]],
  ["state: { log: { start: { add: [5] } } }", "log", [1, 2, 5]],
];

describe("a mod adds to a list and removes from it", () => {
  test.each(CHANGES)("%j", async (mod, formula, value) => {
    expect((await gameWith(mod)).start().evaluate(formula)).toEqual(value);
  });

  test("in do, after and an enum, while add and remove stay names elsewhere", async () => {
    const game = await gameWith(`enums: { Rig: { remove: [Gaff], add: [yawl] } }
actions:
  sail: { do: { remove: [{ say: "Away" }, log.append( 3 )], add: [{ say: "{log}" }] } }
  add: { let: { remove: 8 }, do: { add: [{ say: First }] } }
triggers: { wave: { after: { add: [add] } } }`);
    const match = game.start();
    expect(match.legalMoves()).toEqual(["sail", "add lug", "add junk", "add yawl"]);
    expect(["sail", "add lug"].map((move) => match.send(move).lines)).toEqual([
      ["1, 2", "Wave"],
      ["First", "8", "Wave"],
    ]);
  });

  test("two mods may add to one list, but not replace or undo each other's work unwarned", async () => {
    const [add, more, remove, whole] = ["{ add: [a] }", "{ add: [b] }", "{ remove: [a, gold] }", "[z]"].map((list) =>
      ketch(`flags: ${list}`),
    );
    const both = await gameWith(add, more);
    expect([both.start().evaluate(FLAGS), both.warnings]).toEqual([["blue", "gold", "blue", "a", "b"], []]);
    for (const mods of [
      [add, remove],
      [add, whole],
      [ketch("flags: { remove: [gold] }"), ketch("flags: { add: [gold] }")],
    ]) {
      expect(await warningsOf(gameWith(...mods))).toMatchObject([{ code: "overwritten" }]);
    }
  });

  test("in a scenario's given, and from there into a save", async () => {
    const given = "given: { state: { log: { add: [5] } }, opening: { do: { add: [{ say: '{log}' }] } } }";
    const home = folderWith({ "g/game.yaml": GAME, "s.yaml": `game: ./g\n${given}` });
    expect((await runScenario(join(home, "s.yaml"))).transcript).toEqual(["1, 2, 5"]);
    const save = (await gameWith(CHANGES[5][0])).start().save();
    expect(parse(save).snapshot.state.log).toEqual([2, 5]);
  });

  test("the game's own schema agrees", async () => {
    const schema = (await cli(["schema", folderWith({ "game.yaml": GAME })])).json();
    const validate = new Ajv({ allowUnionTypes: true, logger: false }).compile(schema);
    expect(CHANGES.filter(([mod]) => !validate(parse(mod)))).toEqual([]);
    expect(["flags: { append: [a] }", "guns: { add: [1] }"].filter((row) => validate(parse(ketch(row))))).toEqual([]);
  });
});

describe("other spellings get that advice", () => {
  test.each([
    ...[
      "flags: !add [tan]",
      "flags: !append tan",
      "flags+: [tan]",
      "+flags: tan",
      "flags.add: [tan]",
      "add_flags: [tan]",
      "flags: { append: [tan] }",
      "flags: { $push: tan }",
      "flags: { add: tan }",
      "flags: +[tan]",
      "flags: += tan",
      "flags: [{ add: tan }]",
    ].map((line) => [ketch(line), "flags: { add: [tan] }"]),
    ...["flags: !remove [gold]", "flags-: [gold]", "flags: { delete: [gold] }"].map((line) => [
      ketch(line),
      "flags: { remove: [gold] }",
    ]),
    [ketch("flags: !add\n        - tan"), "flags: { add: [...] }"],
    ["data:\n  ships:\n    Cog:\n      flags: +[tan]", "flags: { add: [tan] }"],
    ["state:\n  log: +[4]", "log: { add: [4] }"],
    ["state: { log+: [4] }", "log: { add: [4] }"],
    ["state: { log: { append: [4] } }", "log: { add: [4] }"],
    ["actions: { sail: { do+: [log.append(4)] } }", "do: { add: [log.append(4)] }"],
    ["actions: { sail: { do: [{ add: [log.append(4)] }] } }", "do: { add: [log.append(4)] }"],
    ["actions:\n  sail:\n    do:\n      say: Hi", "Start each item with '- '"],
    ["data: { ships: { add: [{ name: Hoy }] } }", "under its key"],
    [ketch("flags: { remove: [glod] }"), "Did you mean 'gold'?"],
    [ketch("guns: { add: [1] }"), "no list here"],
    [ketch("flags: {}"), "must be a list"],
    ["kinds: { Raider: { fields: { flags: { default: { add: [tan] } } } } }", "Write the whole value"],
  ])("%j", async (mod, words) => expect((await errorOf(gameWith(mod))).text).toContain(words));

  test.each(["[+tan]", "[..., tan]"])("%s is refused", async (list) => {
    const error = await errorOf(gameWith(ketch(`flags: ${list}`)));
    expect(error.hint).toContain("flags: { add: [tan] }");
  });

  test("a sign in quotes is part of its item, and keeps its quotes when the game is printed", async () => {
    const game = await gameWith(ketch('flags: ["+tan"]'));
    expect(game.start().evaluate(FLAGS)).toEqual(["+tan"]);
    expect(game.start().save()).toContain('"+tan"');
  });

  test("a sign is refused among an enum's words, but not in a new row, which has no list to change", async () => {
    const sections = "enums: { Rig: [lug] }\nkinds: { Hat: { table: hats, fields: { gives: list of text } } }";
    const load = (mod) => loadGame(folderWith({ "game.yaml": HEAD + sections, "mods/m.yaml": mod }), { mods: ["m"] });
    expect((await errorOf(load("enums: { Rig: [+gaff] }"))).hint).toContain("Rig: { add: [gaff] }");
    const game = await load("data: { hats: { Cap: { gives: [+Wits, -Might] } } }");
    expect(game.start().evaluate("hats['Cap'].gives")).toEqual(["+Wits", "-Might"]);
  });

  test("a game's own file has nothing to add to", async () => {
    expect((await errorOf(gameOf("state: { log: { add: [1] } }"))).hint).toContain("Only a mod");
  });
});
