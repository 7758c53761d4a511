import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadGame, runScenario } from "../../src/index.js";
import { errorOf, errorsOf, folderWith, gameOf, HEAD, warningsOf } from "../helpers.js";

const sheetGame = (kind, csv, more = "") =>
  gameOf(`kinds:\n  Ship: { table: ships, ${kind} }\ndata: { ships: s.csv }\n${more}`, { "s.csv": csv });
const column = async (loading, field) => (await loading).start().evaluate(`[s.${field} for s in ships]`);
const cells = (field, ...values) =>
  sheetGame(`fields: { v: ${field} }`, `name;v\n${values.map((value, i) => `S${i};${value}\n`).join("")}`);

describe("columns that are no fields, or have other names", () => {
  const KIND = 'fields: { mass: int }, skip: [Notes, "Art, big", 2031], columns: { Vessel: name, Mass (t): mass }';
  test.each([
    "Vessel,Mass (t),Notes\nKetch,4,slow\nYawl,7,\n",
    'Fleet list,,\nNOTES,"Art, big",vessel,"Mass\n(t)",Notes\nx,y,Ketch,4,\nsection two,,,,\n,,Yawl,7,z\n',
    "2031;name;mass\n1;Ketch;4\n2;Yawl;7\n",
  ])("%j", async (csv) => {
    const game = await sheetGame(KIND, csv);
    expect([game.start().evaluate("[f'{s} {s.mass}' for s in ships]"), game.warnings]).toEqual([
      ["Ketch 4", "Yawl 7"],
      [],
    ]);
  });

  test("a column with no heading can be skipped", async () => {
    expect(await column(sheetGame('fields: { mass: int }, skip: [""]', ",name,mass\n0,Ketch,4\n"), "mass")).toEqual([
      4,
    ]);
  });

  test("the advice for unknown columns shows both keys, and following it is enough", async () => {
    const csv = 'Vessel,Mass (t),"Who, when",Art\nKetch,4,,k.png\n';
    const errors = await errorsOf(sheetGame("fields: { mass: int }", csv));
    const advised = (i, key) => new RegExp(`${key}: (.+)`).exec(errors[i].hint)[1];
    expect(errors.map(({ at }) => at)).toEqual(["s.csv:1:1", "s.csv:1:8", "s.csv:1:18", "s.csv:1:29"]);
    const columns = [0, 1].map((i) => advised(i, "columns").slice(1, -1));
    const kind = `fields: { mass: int }, columns: {${columns}}, skip: ${advised(2, "skip")}`;
    expect(await column(sheetGame(kind, csv), "mass")).toEqual([4]);
  });

  test.each([
    ["Boat,Tons\nKetch,4\n", "s.csv:1:1"],
    ["Our fleet\nBoat;Tons\nKetch;4\n", "s.csv:2:1"],
    ["name,2030,2031\nKetch,4,5\n", "s.csv:1:6"],
  ])("a header with wrong names is still a header: %j", async (csv, at) => {
    const errors = await errorsOf(sheetGame("fields: { mass: int }", csv));
    expect(errors.find((error) => error.at === at).message).toContain("has no field");
    expect(errors.filter(({ message }) => message.includes("no header"))).toEqual([]);
  });

  test("a column given to a field that is not there is reported in the kind", async () => {
    const error = await errorOf(sheetGame("fields: { mass: int }, columns: { Tons: mas }", "name,Tons\nKetch,4\n"));
    expect([error.at, error.hint]).toEqual(["game.yaml:4:65", "Did you mean 'mass'?"]);
  });
});

describe("marks", () => {
  test.each([
    ["bool", ["X", "x", "Y", "n", "✓", "✔️", "✗", "yes"], [true, true, true, false, true, true, false, true]],
    ["number", ["26%", "7%", "12,5 %", "-150%", "−2", "0,5"], [0.26, 0.07, 0.125, -1.5, -2, 0.5]],
    ["{ type: int, default: 9 }", ["-", "–", "—", "N/A", "#N/A", "−1"], [9, 9, 9, 9, 9, -1]],
    ["{ type: bool, default: true }", ["-", "N"], [true, false]],
    ["{ type: list of number, default: [1] }", ["—", "5%, 10%"], [[1], [0.05, 0.1]]],
    ["text", ["-", "N/A", "X", "26%"], ["-", "N/A", "X", "26%"]],
  ])("in a column of %s", async (field, written, values) => {
    const game = await cells(field, ...written);
    expect([await column(game, "v"), game.warnings]).toEqual([values, []]);
  });

  test("a dash is no text where the row's kind lacks the field or sets it", async () => {
    const heirs = `  Tug: { extends: Ship, fields: { tows: text, tags: list of text }, sets: { note: "'slow'" } }`;
    const game = await gameOf(
      `kinds:\n  Ship: { table: ships, fields: { note: text } }\n${heirs}\ndata: { ships: s.csv }`,
      {
        "s.csv": "name,kind,note,tows,tags\nA,-,-,-,-\nB,Tug,-,-,\n",
      },
    );
    expect([await column(game, "note"), game.warnings]).toEqual([["-", "slow"], []]);
  });

  test("a dash that is an enum's word or a row's name keeps that meaning", async () => {
    const kind = "fields: { rig: { type: Rig, default: lug }, tows: { type: Ship, default: none } }";
    const game = await sheetGame(kind, "name,rig,tows\nKetch,n/a,-\n-,-,N/A\n", "enums: { Rig: [lug, N/A] }");
    expect([await column(game, "rig"), await column(game, "tows")]).toEqual([
      ["N/A", "lug"],
      ["-", null],
    ]);
  });

  test.each([
    ["int", "26%", "s.csv:2:4", "reads this as 0.26"],
    ["int", "—", "s.csv:2:1", "needs 'v'"],
    ["number", "lots%", "s.csv:2:4", "is not a number"],
  ])("%s refuses %s", async (field, written, at, words) => {
    expect(await errorOf(cells(field, written))).toMatchObject({ at, text: expect.stringContaining(words) });
  });

  test.each(["sep=|\nname|v\n||\nA|0,5\n", '"SEP=:"\nTitle\nname:v\nA:0.5\n', "sep=;\nname,v\nA,0.5\n"])(
    "a sep= line: %j",
    async (csv) => expect(await column(sheetGame("fields: { v: number }", csv), "v")).toEqual([0.5]),
  );

  test("a save holds the values, and plays with the sheet gone", async () => {
    const kind = "skip: [Notes], columns: { Odds (%): v }, fields: { v: number, on: bool }";
    const game = await sheetGame(
      kind,
      "name,Odds (%),on,Notes\nA,26%,X,secret\n",
      "opening: { say: \"{ships['A'].v} {ships['A'].on}\" }",
    );
    const save = game
      .start()
      .save()
      .replace(/^game: .*/m, "game: gone");
    expect(save).not.toMatch(/secret|s\.csv/);
    expect((await runScenario(join(folderWith({ "save.yaml": save }), "save.yaml"))).transcript).toEqual(["0.26 true"]);
  });
});

describe("what loads and is likely wrong gets a warning", () => {
  test.each([
    ["list of text", ["a, b", "—"], [["a", "b"], ["—"]], "s.csv:3:4"],
    ["number", ["2,5", "1.200", "0.125"], [2.5, 1.2, 0.125], "s.csv:3:4"],
    ["bool", ["✓", "X"], [true, true], "s.csv:3:4"],
    ["text", ["a", "b;", "c"], ["a", "b", "c"], "s.csv:3:1"],
  ])("%s: %j", async (field, written, values, at) => {
    const game = await cells(field, ...written);
    expect(await column(game, "v")).toEqual(values);
    expect(await warningsOf(game)).toMatchObject([{ code: "doubtful-cell", at }]);
  });

  test.each(["Total,3", "name,v", "```"])("a last line %j", async (line) => {
    const game = sheetGame("fields: { v: { type: text, default: '' } }", `name,v\nA,1\nB,2\n${line}\n`);
    expect(await warningsOf(game)).toMatchObject([{ code: "doubtful-cell", at: "s.csv:4:1" }]);
  });

  test("but not a separator after every row, or a point among points", async () => {
    expect(await warningsOf(cells("number", "1.200;", "2.5;"))).toEqual([]);
  });
});

describe("a stranger's file", () => {
  const READS = "kinds: { Row: { table: rows, fields: { pin: text } } }\ndata: { rows: ../own/pins.csv }\n";
  const PINS = { "own/pins.csv": "name,pin\nBank,9183\n" };

  test.each([READS, "include: [own]\n"])("a snapshot reads no file: %j", async (sections) => {
    const snapshot = (HEAD + sections).replace(/^(?=.)/gm, "  ");
    const home = folderWith({ ...PINS, "inbox/save.yaml": `game: pig\nsnapshot:\n${snapshot}` });
    const error = await errorOf(runScenario(join(home, "inbox/save.yaml")));
    expect(error.code).toBe("bad-save");
    expect(JSON.stringify(error)).not.toContain("9183");
  });

  test("a link that leads out of the project gets the warning too", async () => {
    const home = folderWith({ ...PINS, "g/game.yaml": HEAD + READS.replace("../own/", "") });
    symlinkSync(join(home, "own/pins.csv"), join(home, "g/pins.csv"));
    expect(await warningsOf(loadGame(join(home, "g")))).toMatchObject([{ code: "outside-project" }]);
  });

  test("a CSV file outside a mod's project gets a warning, and one inside does not", async () => {
    const home = folderWith({ ...PINS, "inbox/mod.yaml": READS, "content/g/game.yaml": "" });
    const apart = folderWith({ ...PINS, "inbox/mod.yaml": READS });
    const load = (folder) => loadGame("pig", { mods: [join(folder, "inbox/mod.yaml")] });
    expect(await warningsOf(load(home))).toEqual([]);
    expect(await warningsOf(load(apart))).toMatchObject([{ code: "outside-project", at: "mod.yaml:2:15" }]);
    writeFileSync(join(apart, "inbox/game.yaml"), HEAD);
    expect(await warningsOf(loadGame(join(apart, "inbox")))).toMatchObject([{ code: "outside-project" }]);
  });
});
