import { expect, test } from "vitest";
import { inlayHintsOf } from "../../src/language/inlay-hints.js";
import { referencesAt } from "../../src/language/rename/references.js";
import { renamableAt, renameAt } from "../../src/language/rename/rename.js";
import { memoryFiles } from "../../src/tools/common/memory-files.js";
import { workbookOf } from "../workbooks.js";
import { CONTENT, requestFor } from "./editor.js";

const GAME = "content/shop/game.yaml";
const SHEET = "content/shop/cards.csv";
const MOD = "content/shop/mods/lean.yaml";
const OUTSIDE = "mods/fan.yaml";
const SCENARIO = "scenarios/buy.yaml";
const GOLDEN = "scenarios/buy.txt";

const PROJECT = {
  [GAME]: `format: 1
title: Shop
enums: { Good: [wood, ore] }
kinds:
  Card:
    table: cards
    skip: [Art cost]
    columns: { Weight (kg): weight }
    fields: { cost: int, weight: int, needs: map of Good to int, beats: list of Card, tax: int }
    sets: { tax: cost * 2 }
  Pet: { table: pets, fields: { cost: int } }
data:
  cards: cards.csv
  pets:
    - { name: Cat, cost: 1 }
    - { name: Dog, cost: 2 }
overrides: { cards.Imp.needs.wood: 4 }
state:
  gold: 9
  stock: { type: map of Good to int, start: { wood: 1 } }
actions:
  buy:
    takes: { card: Card, pet: Pet }
    let: { gift: choice(cards) }
    do:
      - gold -= card.cost + pet.cost + card.weight + card.tax + len(card.beats) + card.needs['wood']
      - stock = 'wood 2, ore 1'
    say: The cost in gold of {card} is {card.cost}, with {gift}.
    outcomes:
      lucky: { if: card.name == 'Imp', say: Lucky. }
      plain: { say: Plain. }
triggers:
  cheer: { after: buy.lucky, say: '{stock[''wood'']}' }
`,
  [SHEET]:
    '\ufeffName,Cost,Art cost,Weight (kg),Needs,Beats\r\nImp,1,Imp,2,2 wood,"Big Imp, imp"\r\nBig Imp,3,,1,ore,Imp\r\n',
  [MOD]:
    "data:\n  pets: { Dog: null }\nstate:\n  stock: { wood: 3 }\nrules: { rich: gold > 5 }\nviews: { look: { say: '{rich}' } }\n",
  [OUTSIDE]:
    "requires: [lean]\noverrides: { Card.cost: 0 }\nrules: { rich: gold > 7 }\nactions: { buy: { let: { gift: first(cards) } } }\n",
  [SCENARIO]: `game: shop
given: { state: { gold: 20 } }
steps:
  - { command: buy imp Cat, outcome: lucky, rolls: [Imp], expect: "gold < cards['Imp'].cost + 20" }
`,
  [GOLDEN]: "> buy Imp Cat\nThe cost in gold of Imp is 1, with Imp.\nLucky.\n2\n",
};

/** The request and the offset for the `¦` in a piece of a file. */
function cursor(file, marked, files = PROJECT) {
  const text = files[file].replace(/^\ufeff|\r/g, "");
  const offset = text.indexOf(marked.replace("¦", "")) + marked.indexOf("¦");
  return [{ reader: memoryFiles(files).reader, game: "content/shop", mods: [], file }, offset];
}

function renamed(file, marked, name, files) {
  const result = renameAt(...cursor(file, marked, files), name);
  expect(result.refusal).toBeUndefined();
  return Object.fromEntries(result.files.map((one) => [one.file, one.text]));
}

test("a field is renamed in headers and outside mods, and not in another table or in prose", () => {
  expect(renamed(SHEET, "C¦ost,", "price")).toEqual({
    [GAME]: PROJECT[GAME]
      .replaceAll("card.cost", "card.price")
      .replace("cost: int, w", "price: int, w")
      .replace("cost * 2", "price * 2"),
    [SHEET]: PROJECT[SHEET].replace("Cost", "Price"),
    [OUTSIDE]: PROJECT[OUTSIDE].replace("cost", "price"),
    [SCENARIO]: PROJECT[SCENARIO].replace("cost", "price"),
  });
});

test("a heading that `columns` maps stays", () => {
  expect(renamed(GAME, "card.¦weight", "mass")).toEqual({ [GAME]: PROJECT[GAME].replaceAll("weight", "mass") });
});

test("a row's new name is quoted for each place, and reaches the golden file", () => {
  const files = renamed(SCENARIO, "buy ¦imp", "Al's imp, Jr");
  expect(files[SHEET]).toBe(
    `\ufeffName,Cost,Art cost,Weight (kg),Needs,Beats\r\n"Al's imp, Jr",1,Imp,2,2 wood,"Big Imp, Al's imp, Jr"\r\nBig Imp,3,,1,ore,"Al's imp, Jr"\r\n`,
  );
  expect(files[GAME]).toContain(String.raw`if: "card.name == 'Al\\'s imp, Jr'"`);
  expect(files[SCENARIO]).toContain(`rolls: ["Al's imp, Jr"]`);
  expect(files[GOLDEN]).toContain("of Al's imp, Jr is 1");
});

test.each([
  ["a word, in maps of every spelling", GAME, "[¦wood,", "wood", "oak", [GAME, SHEET, MOD]],
  ["an outcome", GAME, "buy.¦lucky", "lucky", "happy", [GAME, SCENARIO]],
  ["an action", SCENARIO, "¦buy imp", "buy", "get", [GAME, OUTSIDE, SCENARIO, GOLDEN]],
  ["a row that a mod removes", MOD, "¦Dog", "Dog", "Fox", [GAME, MOD]],
  ["a mod's rule", OUTSIDE, "¦rich", "rich", "wealthy", [MOD, OUTSIDE]],
  ["a kind", GAME, "list of ¦Card", "Card", "Ware", [GAME, OUTSIDE]],
  ["a let name", GAME, "{¦gift}", "gift", "bonus", [GAME, OUTSIDE]],
])("%s", (_, file, marked, old, name, changed) => {
  const expected = changed.map((path) => [path, PROJECT[path].replaceAll(old, name)]);
  expect(renamed(file, marked, name)).toEqual(Object.fromEntries(expected));
});

test("a new name may start with the old one, whatever follows it in a message", () => {
  expect(renamed(SHEET, "¦Imp,1", "Impi")[GOLDEN]).toBe(PROJECT[GOLDEN].replaceAll("Imp", "Impi"));
});

test("a failing scenario keeps its golden file, and a save is left alone", () => {
  const save = "game: shop\nsteps: [buy Imp Cat]\nsnapshot: { format: 1, title: Shop, actions: { buy: {} } }\n";
  const files = { ...PROJECT, [GOLDEN]: "> buy Imp Cat\nOther.\n", "scenarios/save.yaml": save };
  expect(Object.keys(renamed(GAME, "¦buy:", "get", files))).toEqual([GAME, OUTSIDE, SCENARIO]);
});

test("a transcript inside a scenario is renamed with its steps", () => {
  const { [GOLDEN]: golden, ...rest } = PROJECT;
  const text = `${PROJECT[SCENARIO]}transcript: |\n${golden.replace(/^(?=.)/gm, "  ")}`.replaceAll("\n", "\r\n");
  expect(renamed(GAME, "¦buy:", "get", { ...rest, [SCENARIO]: text })[SCENARIO]).toBe(text.replaceAll("buy", "get"));
});

test.each([
  ["¦gold: 9", "2 gold", /is not a name/],
  ["¦gold: 9", "not", /is a keyword/],
  ["¦gold: 9", "stock", /is already a variable/],
  ["¦gold: 9", "rich", /would cause a problem.*lean.yaml/],
  ["¦gold: 9", "gift", /would cause a problem/],
  ["¦weight: int", "tax", /is already a field of Card/],
  ["name: ¦Cat", "DOG", /would cause a problem/],
  ["in ¦gold of", "coins", /no name here/],
  ["¦choice(", "pick", /no name here/],
])("%s cannot become %s", (marked, name, reason) => {
  expect(renameAt(...cursor(GAME, marked), name).refusal).toMatch(reason);
});

test("a capture is refused even if it leaves the game valid, and no scenario notices", () => {
  const files = {
    [GAME]: "format: 1\ntitle: T\nviews:\n  v: { let: { b: 2 }, say: '{b} {sum(x + b for x in [1])}' }\n",
  };
  expect(renameAt(...cursor(GAME, "for ¦x", files), "b").refusal).toMatch(/would mean something else.*a local name/);
});

test("a rename that changes play is refused", () => {
  const files = { ...PROJECT, [GAME]: PROJECT[GAME].replace("card.name == 'Imp'", "len(card.name) == 3") };
  expect(renameAt(...cursor(SHEET, "¦Imp,1", files), "Devil").refusal).toMatch(
    /would change how scenarios\/buy.yaml plays/,
  );
});

test("a name that stands in a workbook is refused, and others are not", () => {
  const files = {
    [GAME]:
      "format: 1\ntitle: T\nkinds: { Card: { table: cards, fields: { cost: int } } }\ndata: { cards: cards.xlsx }\n",
    "content/shop/cards.xlsx": workbookOf({
      Cards: [
        ["name", "cost"],
        ["Imp", 1],
      ],
    }),
  };
  expect(renameAt(...cursor(GAME, "¦cost", files), "price").refusal).toMatch(/in a workbook.*cards.xlsx#Cards:B1/);
  expect(renamed(GAME, "¦Card", "Ware", files)).toEqual({ [GAME]: files[GAME].replace("Card", "Ware") });
});

test("a broken game has references, but no rename", () => {
  const at = cursor(GAME, "¦gold: 9", { ...PROJECT, [GAME]: `${PROJECT[GAME]}rules: { bad: nothing }\n` });
  expect(renamableAt(...at)).toEqual({ from: at[1], to: at[1] + 4, name: "gold" });
  expect(renameAt(...at, "coins").refusal).toMatch(/^Mend the game/);
  const references = referencesAt(...at);
  expect(references.map(({ file }) => file)).toEqual([GAME, GAME, MOD, SCENARIO, SCENARIO]);
  expect(references.filter(({ isDefinition }) => isDefinition)).toMatchObject([{ file: GAME, from: at[1] }]);
});

test("inlay hints show what a kind sets, in YAML and in CSV", () => {
  const file = "content/champions/champions.yaml";
  const [hint] = inlayHintsOf(requestFor(file));
  expect(hint.label).toContain("fee: 400");
  expect(CONTENT[file].slice(0, hint.offset).split("\n").at(-1)).toContain("Ganfrank");
  const [request, offset] = cursor(SHEET, 'imp"¦');
  expect(inlayHintsOf(request)).toMatchObject([{ offset, label: "tax: 2" }, { label: "tax: 6" }]);
});

test("an enum's word is renamed in a turn that only spells words", () => {
  const game = `format: 1\ntitle: Shop\nenums: { Side: [North, South] }\nturn: "['North', 'South']"\n`;
  expect(renamed(GAME, "[N¦orth", "East", { [GAME]: game })).toEqual({ [GAME]: game.replaceAll("North", "East") });
});
