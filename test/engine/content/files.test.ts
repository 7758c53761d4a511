import { describe, expect, test } from "vitest";
import { loadGame } from "../../../src/index.js";
import { championsWith, errorOf, folderWith, gameOf, matchOf } from "../../helpers.js";

const valueWith = async (formula, mod, files) => (await championsWith(mod, files)).start().evaluate(formula);

describe("files as people save them", () => {
  const MOD = "data:\n  champions:\n    Renée:\n      kind: Dragon\n      talks: true\n      status: for hire\n";
  test.each([
    ["with a BOM and CRLF", `\ufeff${MOD.replaceAll("\n", "\r\n")}`],
    ["with CR alone", MOD.replaceAll("\n", "\r")],
    ["with accents apart from their letters", MOD.normalize("NFD")],
    [
      "in other letter cases",
      MOD.replace("Dragon", "DRAGON").replace("talks: true", "Talks: YES").replace("for hire", "For Hire"),
    ],
    ["in UTF-16", Buffer.from(`\ufeff${MOD}`, "utf16le")],
  ])("%s", async (_, mod) => {
    expect(await valueWith("champions['Renée'].summary", mod)).toBe(
      "Renée     skill  7  fee  500  for hire  talking dragon",
    );
  });

  test.each([
    ["Windows-1252", Buffer.from(MOD, "latin1")],
    ["UTF-16 with no BOM", Buffer.from(MOD.replace("é", "e"), "utf16le")],
    ["UTF-16 that is cut short", Buffer.from(`\ufeff${MOD}`, "utf16le").subarray(0, -1)],
  ])("%s is refused, with the one message for all that is not text", async (_, bytes) => {
    expect(await errorOf(championsWith(bytes))).toMatchObject({
      at: "mod.yaml:1:1",
      code: "encoding",
      message: "this file is not UTF-8 text, nor UTF-16 with a byte order mark",
    });
  });

  test("names stay as written, whatever else they look like", async () => {
    const names = ["Off", "0042", "1e3", "__proto__", "constructor", "null", "Straße", "İz", "猫"];
    const match = await matchOf(`kinds: { Pet: { table: pets, fields: { tag: text } } }
data:
  pets:
${names.map((name) => `    ${name}: { tag: ${name === "null" ? '"null"' : name} }`).join("\n")}
state: { __proto__: 1, 得点: 2 }
actions: { toString: { takes: { pet: Pet }, do: [__proto__ += 得点] } }`);
    expect(match.evaluate("[p.name + '=' + p.tag for p in pets]")).toEqual(names.map((name) => `${name}=${name}`));
    expect(["tostring STRASSE", "tostring __proto__", "valueOf"].map((line) => match.send(line).outcome)).toEqual([
      "done",
      "done",
      "unknown_command",
    ]);
    expect(match.evaluate("__proto__")).toBe(5);
  });

  test("an anchor may be used any number of times, and << yields to a row's own values", async () => {
    const copies = Array.from({ length: 300 }, (_, i) => `    C${i}: { fee: 200, <<: *base }\n`).join("");
    const mod = `data:\n  champions:\n    A: &base { kind: Warrior, fee: 100, weapon: pike }\n${copies}`;
    expect(await valueWith("sum(c.fee for c in champions if c.kind == 'Warrior' and c.weapon == 'pike')", mod)).toBe(
      60_100,
    );
  });

  test("a game is its files in code-point order, and an entry defined twice shows both places", async () => {
    const action = (name) => `actions: { ${name}: {} }`;
    const files = { "b.yml": action("b"), "Z.yaml": action("z"), ".#lock.yaml": "[", "notes.txt": "[" };
    expect((await gameOf(action("g"), files)).start().legalMoves()).toEqual(["g", "z", "b"]);
    const error = await errorOf(gameOf(action("g"), { "a.yaml": action("g") }));
    expect([error.at, error.related[0].line]).toEqual(["a.yaml:1:12", 3]);
  });

  test("game.yaml needs its format and title", async () => {
    expect((await errorOf(loadGame(folderWith({ "game.yaml": "title: T" })))).hint).toContain("format: 1");
  });
});

describe("CSV as spreadsheets export it", () => {
  const MOD = "data:\n  challenges: more.csv\n";
  const LAST_TWO = "[f'{c.number} {c.type} {c.enemy} {c.skill} {c.reward}' for c in challenges if c.number > 9]";
  test.each([
    ["plain", 'type,enemy,skill,reward\nFight,"Orcs, ""wild""",2,50\nMagic,Imps,5,80'],
    ["semicolons, BOM, CRLF", '\ufeffType;Enemy;Skill;Reward\r\nfight;"Orcs, ""wild""";2;50\r\nMAGIC;Imps;5;80,00\r\n'],
    ["tabs, another order", 'reward\tenemy\ttype\tskill\n50\tOrcs, "wild"\tFight\t2\n8.00E+01\tImps\tMagic\t5\t\t\n'],
    [
      "a title, blank rows, padding",
      'New foes,,,\n\n type , enemy , skill , reward ,\n,,,\nFight, "Orcs, ""wild""" ,2,50,\n\nMagic,Imps, 5 ,80\n,,\n',
    ],
    ["numbers given", 'sep=,\nnumber,type,enemy,skill,reward\n11,Magic,Imps,5,80\n10,Fight,"Orcs, ""wild""",2,50'],
  ])("%s", async (_, csv) => {
    expect(await valueWith(LAST_TWO, MOD, { "more.csv": csv })).toEqual([
      '10 Fight Orcs, "wild" 2 50',
      "11 Magic Imps 5 80",
    ]);
  });

  test("an empty cell is a value not given, so kinds can share a sheet", async () => {
    const csv = "name,kind,fee,weapon,talks\nTor,warrior,300,axe,\nSmog,dragon,,,no\n";
    const fees = "[champions['Tor'].fee, champions['Smog'].fee]";
    expect(await valueWith(fees, "data: { champions: c.csv }", { "c.csv": csv })).toEqual([300, 500]);
  });

  const HEADER = "type,enemy,skill,reward\n";
  test.each([
    ["Tape,Enema,2,50\n", "1:1", "no header"],
    ["Fight;Orcs;2;50\n", "1:1", "type;enemy;skill;reward"],
    [`Fight,Orcs,2,50\n${HEADER}`, "1:1", "no header"],
    ["type,enemy,skil,reward\nFight,Orcs,2,50\nFight,Imps,2,50\n", "1:12", "Did you mean 'skill'?"],
    ["type,enemy,skill\nFight,Orcs,2\nFight,Imps,2\n", "1:1", "a column for 'reward'"],
    ["type,enemy,skill,reward,Skill\nFight,Orcs,2,50,2\n", "1:25", "written twice"],
    [`${HEADER}Fight,"Two\nlines",2,50\n\nFight,"I""m",two,50\n`, "5:14", "'two' is not an int"],
    [`${HEADER}Fight,Orcs,2,"1,200"\n`, "2:15", "no separators"],
    [`${HEADER}Fight,Orcs, wild,2,50\n`, "2:20", "double quotes"],
    [`${HEADER}Fight,"Orcs,2,50\nFight,Imps,2,50\n`, "2:7", "not closed"],
    [`${HEADER}Fight,Orcs,,50\n`, "2:1", "needs 'skill'"],
    ["\n\n", "1:1", "empty"],
  ])("%j gives one message", async (csv, position, words) => {
    const error = await errorOf(championsWith(MOD, { "more.csv": csv }));
    expect([error.at, error.text]).toEqual([`more.csv:${position}`, expect.stringContaining(words)]);
  });

  test("a file that is not there is reported where it is named", async () => {
    const error = await errorOf(championsWith(MOD, { "mroe.csv": HEADER }));
    expect([error.at, error.hint]).toEqual(["mod.yaml:2:15", "Did you mean 'mroe.csv'?"]);
  });
});

test.each([
  ["is missing", {}, "file-missing"],
  ["is empty", { "cards.csv": "" }, "file-empty"],
  ["is no text", { "cards.csv": "name\0" }, "encoding"],
])("a table's file that %s gives one message, whatever needs its rows", async (_, files, code) => {
  const sections = `kinds: { Card: { table: cards, fields: { cost: int } } }
data: { cards: cards.csv }
overrides: { cards.Ace.cost: 2, Card.cost: 1 }
state: { top: { type: Card, start: Ace }, next: { type: Card } }
turn: next
opening: { say: "{cards['Two'].cost} {top}" }`;
  expect((await errorOf(gameOf(sections, files))).code).toBe(code);
});
