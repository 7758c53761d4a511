import { readFileSync } from "node:fs";
import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { LIMITS } from "../../../src/engine/problems/limits.js";
import { cli, errorOf, folderWith, gameOf, HEAD, read } from "../../helpers.js";
import { workbookOf } from "../../workbooks.js";

const sections = (fields, name = "cards.xlsx", more = "") =>
  `kinds:\n  Card: { table: cards, fields: { ${fields} }${more} }\ndata:\n  cards: ${name}\n`;

async function printed(text, files) {
  const { stdout, stderr, status } = await cli("check . --print", {
    cwd: folderWith({ "game.yaml": HEAD + text, ...files }),
  });
  expect(status, stderr).toBe(0);
  return parse(stdout, { schema: "failsafe" }).data.cards;
}

const oneCell = (cell, settings) => ({
  "cards.xlsx": workbookOf(
    {
      Cards: [
        ["name", "x"],
        ["Imp", cell],
      ],
    },
    settings,
  ),
});

test("a workbook that LibreOffice saved gives the same rows as the CSV file that it was made from", async () => {
  const fields = "cost: int, stock: int, dealt: int";
  const rows = await printed(sections(fields), { "cards.xlsx": readFileSync("test/engine/content/cards.xlsx") });
  expect(rows["Fire Dancer"]).toEqual({ cost: "8", stock: "6", dealt: "0" });
  const csv = { "cards.csv": read("content/deck-builder/cards.csv") };
  expect(Object.keys(rows)).toEqual(Object.keys(await printed(sections(fields, "cards.csv"), csv)));
});

describe("a cell", () => {
  test.each([
    ["number", 0.30000000000000004, "0.3"],
    ["int", { value: "2.9999999999999996", formula: "A1" }, "3"],
    ["number", { value: 0.075, format: "0%" }, "0.075"],
    ["text", { value: 0.07, format: "0%" }, "7%"],
    ["number", { value: 1.26, format: "0.0" }, "1.26"],
    ["int", { value: 3, format: "0.000" }, "3"],
    ["text", { value: 7, format: "000" }, "007"],
    ["text", { value: 2, format: "+0;-0" }, "+2"],
    ["int", { value: 1200, format: '#,##0 "gold"' }, "1200"],
    ["text", { value: 1200, format: '#,##0 "gold"' }, "1,200 gold"],
    ["number", { value: 0.5, format: "# ?/?" }, "0.5"],
    ["text", { value: 0.5, format: "# ?/?" }, "1/2"],
    ["bool", { value: 0, type: "b" }, "FALSE"],
    ["text", { value: "a_x000D_\nb", type: "str", formula: "A1" }, "a\nb"],
    ["text", 'say "a, b"; c', 'say "a, b"; c'],
    ["list of text", "a\nb, c", ["a", "b, c"]],
    ["text", { type: "inlineStr", xml: "<is><r><t>Deal </t></r><r><t>2</t></r><rPh><t>x</t></rPh></is>" }, "Deal 2"],
  ])("of %s that holds %j is %j", async (type, cell, x) => {
    expect(await printed(sections(`x: ${type}`), oneCell(cell))).toEqual({ Imp: { x } });
  });

  test.each([
    ["int", { value: 46024, format: "d-mmm" }, "as a date"],
    ["text", { value: 46024, format: "m/d" }, "as a date"],
    ["text", { value: "2026-01-02", type: "d" }, "as a date"],
    ["int", { value: 0.5, format: "0%" }, "is a percentage"],
    ["text", { formula: "A1" }, "no saved value"],
    ["text", { formula: "A1", value: "" }, "no saved value"],
    ["int", { formula: "A1", value: 0 }, "no saved value", '<calcPr fullCalcOnLoad="1"/>'],
    ["text", { formula: "1/0", value: "#DIV/0!", type: "e" }, "has failed"],
  ])("of %s that holds %j is refused", async (type, cell, words, settings = "") => {
    const error = await errorOf(gameOf(sections(`x: ${type}`), oneCell(cell, settings)));
    expect([error.at, error.message]).toEqual(["cards.xlsx#Cards:2:2", expect.stringContaining(words)]);
  });

  test("that fills an entry of a map gives its value, whatever its format", async () => {
    const files = {
      "cards.xlsx": workbookOf({
        Cards: [
          ["name", "x.gold"],
          ["Imp", { value: 5, format: "$0.00" }],
        ],
      }),
    };
    const text = `enums: { Coin: [gold] }\n${sections("x: map of Coin to int")}`;
    expect(await printed(text, files)).toEqual({ Imp: { x: { gold: "5" } } });
  });

  test("in a skipped column may hold anything", async () => {
    const files = oneCell({ value: 46024, format: "d-mmm" });
    expect(Object.keys(await printed(sections("", "cards.xlsx", ", skip: [x]"), files))).toEqual(["Imp"]);
  });
});

describe("merged cells", () => {
  const rows = [["My cards"], ["name", "x", "y"], ["Imp", 1, 2], ["Orc", null, 3]];
  const text = sections("x: { type: int, default: 0 }, y: { type: int, default: 0 }");
  const files = (range) => ({ "cards.xlsx": workbookOf({ Cards: { rows, merged: ["A1:C1", range] } }) });

  test("hold for each row that they cover", async () => {
    expect(await printed(text, files("B3:B4"))).toEqual({ Imp: { x: "1", y: "2" }, Orc: { x: "1", y: "3" } });
  });

  test("are refused across the columns of a row", async () => {
    expect((await errorOf(gameOf(text, files("B3:C3")))).at).toBe("cards.xlsx#Cards:3:3");
  });
});

test("a problem names the sheet and the cell, past a title, empty rows and columns, and line breaks", async () => {
  const rows = [
    [],
    [null, "Spells"],
    [],
    [null, "name", "note", "x"],
    [null, "Zap", "a\nb", 1],
    [null, "Hex", 'c,\n"d"', "tru"],
  ];
  const files = { "cards.xlsx": workbookOf({ Notes: [["hello"]], Spells: rows }) };
  const cwd = folderWith({ "game.yaml": HEAD + sections("note: text, x: bool", "cards.xlsx#spells"), ...files });
  expect((await cli("check .", { cwd })).output).toContain("cards.xlsx#Spells:D6: error:");
  const [problem] = (await cli("check . --json", { cwd })).json().problems;
  expect([problem.line, problem.column, problem.fix]).toEqual([6, 4, undefined]);
});

describe("which sheet", () => {
  const table = (name) => [
    ["name", "x"],
    [name, 1],
  ];
  const sheets = { Old: { rows: table("Rat"), state: "hidden" }, Cards: table("Imp"), Spells: table("Zap") };
  const files = { "cards.xlsx": workbookOf(sheets) };

  test("is the first on show, or the one named, in a game or a mod", async () => {
    const cwd = folderWith({
      "game.yaml": HEAD + sections("x: int"),
      "mods/old.yaml": "data:\n  cards: ../cards.xlsx#Old\n",
      ...files,
    });
    const { stdout } = await cli("check . --mod old --print", { cwd });
    expect(Object.keys(parse(stdout).data.cards)).toEqual(["Imp", "Rat"]);
  });

  test.each([
    ["cards.xlsx#Spels", "Did you mean 'Spells'?"],
    ["cards.xlsx #Spells", "Write cards.xlsx#Spells."],
    ["card.xlsx#Spells", "Did you mean 'cards.xlsx'?"],
    ["cards.ods", "save it as an Excel workbook"],
    ["../../cards.xlsx#Spells", "outside the project"],
  ])("%s is refused", async (name, words) => {
    const { text, at } = await errorOf(gameOf(sections("x: int", name), files));
    expect([at, text]).toEqual(["game.yaml:6:10", expect.stringContaining(words)]);
  });
});

test.each([
  ["file-unreadable", "has a password", () => new Uint8Array([0xd0, 0xcf, 0x11, 0xe0, 0xa1, 0xb1])],
  ["file-unreadable", "save it as an Excel workbook", () => "name,x\nImp,1\n"],
  ["file-unreadable", "has no part", () => zipSync({ "content.xml": strToU8("<a/>") })],
  ["file-empty", "is empty", () => workbookOf({ Cards: [] })],
  [
    "limit",
    "unpacks to more",
    () => zipSync({ "xl/workbook.xml": new Uint8Array(LIMITS.workbookBytes + 1) }, { level: 1 }),
  ],
])("a file that is no sound workbook is %s: %s", async (code, words, content) => {
  const error = await errorOf(gameOf(sections("x: int"), { "cards.xlsx": content() }));
  expect([error.code, error.text]).toEqual([code, expect.stringContaining(words)]);
});

test("a cell in angle brackets is no mark, and a name that starts with ~$ is no lock unless it is a workbook's", async () => {
  const csv = "name,text\nA,<error: no signal>\nB,1 <shown as one>\n";
  const cards = await printed("", { "~$cards.yaml": sections("text: text", "cards.csv"), "cards.csv": csv });
  expect(JSON.stringify(cards)).toMatch(/"<error: no signal>".*"1 <shown as one>"/);
});
