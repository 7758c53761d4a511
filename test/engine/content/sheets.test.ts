import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadGame, runScenario } from "../../../src/index.js";
import { errorOf, errorsOf, folderWith, gameOf, HEAD, warningsOf } from "../../helpers.js";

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
    ["bool", ["1", "0"], [true, false]],
    ["number", ["26%", "7%", "12,5 %", "-150%", "−2", "0,5"], [0.26, 0.07, 0.125, -1.5, -2, 0.5]],
    ["{ type: int, default: 9 }", ["-", "–", "—", "N/A", "−1"], [9, 9, 9, 9, -1]],
    ["{ type: bool, default: true }", ["-", "N"], [true, false]],
    ["{ type: list of number, default: [1] }", ["—", "5%, 10%"], [[], [0.05, 0.1]]],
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

describe("a list in a cell", () => {
  test.each([
    ["list of text", "fast | dry", ["fast", "dry"]],
    ["list of text", "Row 2, then rest|Sail", ["Row 2, then rest", "Sail"]],
    ["list of text", '"fast\ndry"', ["fast", "dry"]],
    ["list of text", '"- fast\n- dry"', ["fast", "dry"]],
    ["list of text", '"fast, dry,\nold"', ["fast", "dry", "old"]],
    ["list of text", "['fast, mostly', \"it's dry\"]", ["fast, mostly", "it's dry"]],
    ["list of text", "('fast',)", ["fast"]],
    ["list of text", "'fast', 'dry'", ["fast", "dry"]],
    ["list of text", "'Tis fast, the sailors'", ["'Tis fast", "the sailors'"]],
    ["list of text", "Leak (1, 2), Rot", ["Leak (1, 2)", "Rot"]],
    ["list of text", "[Oak] hull, mast [Fir]", ["[Oak] hull", "mast [Fir]"]],
    ["list of text", "sad :(, glad", ["sad :(", "glad"]],
    ["list of text", "–", []],
    ["list of text", "[]", []],
    ["list of text", "['-']", ["-"]],
    ["list of int", "1|2, 3", [1, 2, 3]],
    ["list of number", '"1,5; 2,25"', [1.5, 2.25]],
    ["list of bool", "1, 0", [true, false]],
  ])("%s: %j", async (field, written, items) => {
    expect(await column(cells(field, written), "v")).toEqual([items]);
  });

  test("a row's name or an enum's word keeps its commas", async () => {
    const csv = 'name,tows,rigs\n"Tug, old",,\nYawl,"Tug, old, Yawl","lug, dipping; lug"\n';
    const kind = "fields: { tows: list of Ship, rigs: list of Rig }";
    const game = await sheetGame(kind, csv, 'enums: { Rig: [lug, "lug, dipping"] }');
    expect((await column(game, "tows"))[1]).toEqual(["Tug, old", "Yawl"]);
    expect((await column(game, "rigs"))[1]).toEqual(["lug, dipping", "lug"]);
  });
});

describe("lines that are no rows", () => {
  const FIELDS = "fields: { rig: { type: text, default: lug }, guns: { type: int, default: 0 } }";
  const fleet = (lines, keys = "") => sheetGame(`${FIELDS}, ${keys}`, `name,rig,guns\n${lines.join("\n")}\n`);
  const [A, B, C] = ["Ketch,gaff,2", "Yawl,gaff,5", "Brig,square,8"];

  test.each([
    [[A, B, "TOTAL:,,7"], "TOTAL:"],
    [[A, B, "Subtotal,,7", C, "Hoy,lug,1", "Cog,lug,1"], "Subtotal"],
    [[A, B, "Fleet total,,7"], "Fleet total"],
    [[A, "# Cog,lug,1", B], "# Cog"],
    [[A, "//Cog,lug,1", B], "//Cog"],
    [["Small craft,,", A, B, C], "Small craft"],
    [[A, "== Navy ==", "Cog,,1"], "== Navy =="],
    [[A, "NAVY,,", "Cog,,1"], "NAVY"],
  ])("%j is an error, and either key in its hint settles it", async (lines, name) => {
    const { code, line, hint } = await errorOf(fleet(lines));
    expect([code, line]).toEqual(["doubtful-cell", lines.findIndex((text) => text.startsWith(name)) + 2]);
    const namesWith = (key) => column(fleet(lines, new RegExp(`${key}: \\[.*`).exec(hint)[0]), "name");
    const kept = await namesWith("keep_rows");
    expect(kept).toEqual(lines.map((text) => text.split(",")[0]));
    expect(await namesWith("skip_rows")).toEqual(kept.filter((one) => one !== name));
  });

  test("totals with no label are found in a numbered table", async () => {
    const error = await errorOf(
      fleet(
        ["lug,2", "gaff,5", ",7"].map((line) => `,${line}`),
        "numbered: true, skip: [name]",
      ),
    );
    expect(error).toMatchObject({ line: 4, hint: expect.stringContaining('skip_rows: [""]') });
  });

  test.each([
    [[A, "Total War,gaff,3", B]],
    [["Sum,lug,1", A, B]],
    [[A, "Raft,,", "Cog,,1", "Hoy,gaff,"]],
    [[A, B, "Raft,,"]],
    [["Raft", "Punt", "Skiff", A, B]],
  ])("%j are all rows", async (lines) => {
    expect(await column(fleet(lines), "name")).toHaveLength(lines.length);
  });

  test("a last row that two columns add up to is totals, and a word for totals among the rows need not be", async () => {
    const pairs = (...lines) => sheetGame("fields: { crew: int, guns: int }", `name,crew,guns\n${lines.join("\n")}\n`);
    expect(await errorOf(pairs("Hoy,1,2", "Cog,2,3", "Brig,3,4", "All ships,6,9"))).toMatchObject({ line: 5 });
    expect(await errorOf(pairs("Hoy,1,2", "Cog,3,6", "Avg,2,4"))).toMatchObject({ line: 4 });
    expect(await column(pairs("Hoy,1,2", "Cog,3,6", "Count Orlok,2,9"), "name")).toHaveLength(3);
    expect(await column(pairs("Poor,1,2", "Average,2,3", "Good,3,4"), "name")).toHaveLength(3);
    expect(await column(pairs("Hoy,1,2", "Cog,2,3", "Total War,3,1", "Brig,9,9", "Raft,1,1"), "name")).toHaveLength(5);
  });

  test("a numbered row may have only its verb", async () => {
    const kind = "numbered: true, fields: { verb: Verb, x: { type: int, default: 0 }, y: { type: int, default: 0 } }";
    const game = sheetGame(kind, "verb,x,y\nmoor,,\nsail,1,2\nsail,3,4\n", "enums: { Verb: [moor, sail] }");
    expect(await column(game, "verb")).toEqual(["moor", "sail", "sail"]);
  });

  test("a first column may hold a # all the way down", async () => {
    const game = sheetGame("fields: { paint: text }", "paint,name\n#ff0000,Ketch\n#00ff00,Yawl\n");
    expect(await column(game, "paint")).toEqual(["#ff0000", "#00ff00"]);
  });

  test("the header again and Markdown fences are passed over", async () => {
    const game = await sheetGame(FIELDS, `\`\`\`csv\nname,rig,guns\n${A}\nName,Rig,Guns\n${B}\n\`\`\`\n`);
    expect([await column(game, "name"), game.warnings]).toEqual([["Ketch", "Yawl"], []]);
  });

  test("skip_rows works above the header and in any letter case, and keep_rows makes exceptions", async () => {
    const csv = "# one, two, three, four\n#,name\n#old,Cog\n#1,Ketch\ntotal,7\n";
    const game = sheetGame('skip: ["#"], skip_rows: ["#*", Total], keep_rows: ["#1"]', csv);
    expect(await column(game, "name")).toEqual(["Ketch"]);
  });

  test("a heading that lacks a needed field is offered skip_rows too", async () => {
    expect((await errorOf(sheetGame("fields: { guns: int }", "name,guns\nNavy,\nBrig,8\n"))).hint).toContain(
      "skip_rows",
    );
  });
});

describe("what could be read, but likely not as it is meant, is an error", () => {
  test.each([
    ["number", ["2,5", "1.200", "0.125"], "s.csv:3:4"],
    ["bool", ["✓", "X", ""], "s.csv:3:4"],
    ["text", ["a", "b;", "c"], "s.csv:3:1"],
    ["text", ["a", "#VALUE!"], "s.csv:3:4"],
    ["{ type: int, default: 1 }", ["2", "#N/A"], "s.csv:3:4"],
  ])("%s: %j", async (field, written, at) => {
    const declared = field === "bool" ? "{ type: bool, default: false }" : field;
    expect(await errorOf(cells(declared, ...written))).toMatchObject({ code: "doubtful-cell", at });
  });

  test("but not a separator after every row, or a point among points", async () => {
    expect(await warningsOf(cells("number", "1.200;", "2.5;"))).toEqual([]);
  });

  const NOTED = "fields: { note: text }";
  test.each([",", ";", "\t"])("a quote that is left open, in a file split by %j", async (separator) => {
    const csv = 'name,note\nKetch,"Never late\nYawl,A beam of 90"\nBrig,Slow\n'.replaceAll(",", separator);
    expect(await errorOf(sheetGame(NOTED, csv))).toMatchObject({ code: "csv-syntax", at: "s.csv:2:7" });
  });

  test("but not a text of several lines, or one that starts with a quotation", async () => {
    const lines = 'name,note\nKetch,"Fast, dry,\nand cheap, too"\n';
    expect(await column(sheetGame(NOTED, lines), "note")).toEqual(["Fast, dry,\nand cheap, too"]);
    const tabs = 'name\tnote\nKetch\t"Ahoy," he said, "ahoy"\nYawl\t"Say ""aye""" \n';
    expect(await column(sheetGame(NOTED, tabs), "note")).toEqual(['"Ahoy," he said, "ahoy"', 'Say "aye"']);
  });

  test("a second header with its columns in another order", async () => {
    const error = await errorOf(sheetGame(NOTED, "name,note\nKetch,fast\nnote,name\nslow,Brig\n"));
    expect(error).toMatchObject({ code: "csv-header", at: "s.csv:3:1" });
  });
});

describe("advice on names", () => {
  test("names that repeat are offered a numbered table, and following that is enough", async () => {
    const csv = "Name,guns\nKetch,2\nKetch,4\n";
    const { hint } = await errorOf(sheetGame("fields: { guns: int }", csv));
    const keys = [/numbered: true/, /columns: \{.*?\}/].map((pattern) => pattern.exec(hint)[0]);
    const game = sheetGame(`fields: { guns: int, title: text }, ${keys.join(", ")}`, csv);
    expect(await column(game, "title")).toEqual(["Ketch", "Ketch"]);
  });

  test("a row with an id and a display name is offered a field", async () => {
    const error = await errorOf(
      gameOf("kinds: { Ship: { table: ships } }\ndata: { ships: { s1: { name: Sea Hag } } }"),
    );
    expect(error.hint).toContain("a text field such as 'title'");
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

  const OUTSIDE = { code: "outside-project" };

  test.each([
    ["own/pins.csv", "g/pins.csv", READS.replace("../own/", "")],
    ["own/notes.yaml", "g/notes.yaml", ""],
    ["own/notes.yaml", "g/a:notes.yaml", ""],
    ["own", "g/parts", "include: [parts]"],
    ["own/notes.yaml", "g/mods/m.yaml", ""],
  ])("a link to %s from %s is an error", async (target, link, sections) => {
    const files = { ...PINS, "own/notes.yaml": "pin: 9183", "g/game.yaml": HEAD + sections, "g/mods/a.txt": "" };
    const home = folderWith(files);
    symlinkSync(join(home, target), join(home, link));
    const error = await errorOf(loadGame(join(home, "g"), { mods: link.includes("mods") ? ["m"] : [] }));
    expect(error).toMatchObject(OUTSIDE);
    expect(JSON.stringify(error)).not.toContain("9183");
  });

  test.each([READS, "requires: [../own/more.yaml]"])("a mod reads only inside its project: %j", async (mod) => {
    const files = { ...PINS, "own/more.yaml": "about: More", "inbox/mod.yaml": mod };
    const load = (folder) => loadGame("pig", { mods: [join(folder, "inbox/mod.yaml")] });
    expect(await warningsOf(load(folderWith({ ...files, "content/g/game.yaml": "" })))).toEqual([]);
    expect(await errorOf(load(folderWith(files)))).toMatchObject(OUTSIDE);
  });

  test("so does a game, which is not told what is in a folder outside", async () => {
    const home = folderWith({ ...PINS, "g/game.yaml": HEAD + READS.replace("pins", "pin") });
    const error = await errorOf(loadGame(join(home, "g")));
    expect(error).toMatchObject(OUTSIDE);
    expect(error.text).not.toContain("pins.csv");
  });

  test("a game's folder may itself be a link", async () => {
    const home = folderWith({ ...PINS, "own/game.yaml": HEAD + READS.replace("../own/", "") });
    symlinkSync(join(home, "own"), join(home, "g"));
    expect(await warningsOf(loadGame(join(home, "g")))).toEqual([]);
  });
});
