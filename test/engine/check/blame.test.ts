/** A type error is reported where it is to be mended, which is not always where the types clash. */
import { describe, expect, test } from "vitest";
import { applyEdit } from "../../../src/engine/problems/text-edit.js";
import { loadGame } from "../../../src/index.js";
import { errorOf, folderWith, gameOf, HEAD } from "../../helpers.js";

const load = (text, mod) =>
  loadGame(folderWith({ "game.yaml": text, "mods/m.yaml": mod ?? "about: None" }), { mods: ["m"] });

describe("an enum's words that are held as plain text", () => {
  const WIND = "enums: { Wind: [north, south] }\n";
  const game = (state, rules, ...effects) =>
    `${HEAD}${WIND}state:\n  wind: { type: Wind, start: north }\n${state}\nrules:\n  calm: false\n${rules}
opening: { do: ${JSON.stringify(effects)} }\n`;

  test.each([
    [game("", `  back: "'south' if calm else 'north'"`, "wind = back", "wind = back if wind == back else wind"), 9],
    [game("", `  back:\n    value: "'south'"`, "wind = back"), 10],
    [game("", `  back: { takes: { n: int }, value: "['north', 'south'][n]" }`, "wind = back(1)"), 9],
    [game("", `  any: choice(['north', 'south'])\n  back: any`, "wind = back"), 9],
    [game("  last: south", "", "wind = last"), 6],
    [game("  last: south", "", "last = wind"), 6],
    [game("  last: { start: south }", "", "wind = wind if wind == last else 'north'"), 6],
    [game("  log: [south]", "", "log.append(wind)"), 6],
    [game("  log: [south]", "", "wind = wind if wind in log else 'north'"), 6],
    [`${game("  mover: south", "")}turn: mover\n`, 6],
    [
      `${game("", "", "wind = vanes[1].points")}kinds:\n  Vane: { table: vanes, numbered: true, rules: { points: "'north'" } }\ndata: { vanes: [{}] }\n`,
      12,
    ],
  ])("are blamed once, at the definition, and the fix is enough: %#", async (text, line) => {
    const error = await errorOf(load(text));
    expect(error).toMatchObject({ line, hint: expect.stringMatching(/type: (list of )?Wind/) });
    expect((await load(applyEdit(text, error.fix))).title).toBe("Test");
  });

  test.each(["  last: nobody", "  last: { type: text, start: south }"])(
    "%j is blamed where it is used",
    async (state) => {
      expect((await errorOf(load(game(state, "", "wind = last")))).line).toBe(10);
    },
  );
});

describe("a rule that no longer fits its uses", () => {
  const GAME = `${HEAD}state: { gold: 9 }
rules: { toll: 2, both: toll * 2, fine: { takes: { n: int }, value: n } }
actions:
  cross: { do: [gold -= toll] }
  return: { let: { price: both }, do: [gold -= price, gold -= fine(1)] }
`;

  test.each([
    ["rules: { toll: gold / 4 }", "m.yaml:1:16", 2],
    ["rules: { fine: { takes: { m: int }, value: n + m } }", "m.yaml:1:30", 1],
  ])("is blamed once, in the mod that changed it: %s", async (mod, at, uses) => {
    const error = await errorOf(load(GAME, mod));
    expect([error.at, error.related.length]).toEqual([at, uses]);
  });

  test("with no mod, the error shows the rule too", async () => {
    const error = await errorOf(
      gameOf("state: { gold: 9 }\nrules: { toll: gold / 4 }\nopening: { do: [gold -= toll] }"),
    );
    expect(error).toMatchObject({ line: 5, related: [{ line: 4, message: "'toll' is a number, as defined here" }] });
  });
});
