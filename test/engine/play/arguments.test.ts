/** Typing, spelling and completing arguments whose choices depend on the state. */
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { completeCommand } from "../../../src/engine/play/commands/complete.js";
import { readCommand } from "../../../src/engine/play/commands/read-command.js";
import { MatchRunner } from "../../../src/engine/play/match-runner.js";
import { spell } from "../../../src/engine/play/moves.js";
import { SeatView } from "../../../src/engine/play/seat-view.js";
import { matchOf } from "../../helpers.js";
import { folderOf, load } from "./table-games.js";

const start = (sections) => new MatchRunner(load(folderOf(sections)).game, { seed: "0" });

const ARMOURY = `kinds:
  Card: { table: cards, fields: { aimed: { type: bool, default: true } } }
data:
  cards: { Deadly Poison: {}, Big Slime: {}, Slime: {}, Imp: {}, "Smith, John": {}, Lucky Coin: { aimed: false } }
state: { hand: { type: list of Card }, foes: { type: list of Card }, dice: [5, 2, 2, 6] }
opening:
  do:
    - hand = [cards['Deadly Poison'], copy(cards['Lucky Coin']), cards['Smith, John']]
    - foes = [cards['Slime'], copy(cards['Big Slime']), copy(cards['Imp']), copy(cards['Imp'])]
actions:
  play:
    takes: { card: { type: Card, from: hand }, target: { type: Card, if: card.aimed, from: foes } }
    refuse: { immune: { if: "target == foes[3]", say: Immune. } }
  reroll: { takes: { some: { type: list of int, from: dice, at_most: 3 } } }
  drop: { takes: { some: { type: list of Card, from: hand + foes } } }
  pair: { takes: { a: Card, b: Card } }
  trip: { takes: { n: { type: int, from: "[dice[9]]" } } }
`;

describe("typed arguments", () => {
  const match = start(ARMOURY);

  test.each([
    ["play deadly poison slime", 'play "Deadly Poison" Slime'],
    ["play Deadly Poison Big Slime", 'play "Deadly Poison" Big Slime#1'],
    ["play 'Deadly Poison' \"imp\"", 'play "Deadly Poison" Imp#1'],
    ["play Lucky Coin", "play Lucky Coin#1"],
    ["reroll 2,5 , 2", "reroll 5, 2, 2"],
    ['reroll "6, 2"', "reroll 2, 6"],
    ["drop imp, Imp#1", "drop Imp#1, Imp#2"],
    ["drop Slime, smith,john", 'drop "Smith, John", Slime'],
  ])("%s is %s", (typed, command) => {
    expect(match.send(typed)).toMatchObject({ command, refused: false });
  });

  test.each([
    ["play Lucky Coin Slime", "Nothing goes after play Lucky Coin#1."],
    ["play Deadly Poison", "The target is missing, such as Slime."],
    ["play Deadly Poison Imp#3", "'Imp#3' is not among the choices for the target."],
    ["reroll", "at least 1 item"],
    ["reroll 5, 2, 2, 6", "at most 3 items"],
    ["reroll 5,5", "'5' is given too often: the choices for the some have only 1 of it."],
    ["drop Imp, Imp, Imp", "'Imp' is given too often: the choices for the some have only 2 of it."],
    ["reroll 5 2", "Put commas between the items."],
    ["reroll 5,", "An item is missing"],
    ["pair Big Slime Imp", 'needs quotes here: pair "Big Slime" Imp.'],
  ])("%s is refused", (typed, hint) => {
    expect(match.send(typed)).toMatchObject({ outcome: "bad_argument", hint: expect.stringContaining(hint) });
  });

  test.each([
    ["play ", ['"Deadly Poison" ', "Lucky Coin#1", '"Smith, John" '], ""],
    ["play deadly ", ['"Deadly Poison" '], "deadly "],
    ['play "Dead', ['"Deadly Poison" '], '"Dead'],
    ["play Deadly Poison ", ["Slime", "Big Slime#1", "Imp#1"], ""],
    ['play "Deadly Poison" big s', ["Big Slime#1"], "big s"],
    ["play Deadly Poison Imp#2", ["Imp#2"], "Imp#2"],
    ["play Lucky Coin#1 S", [], "Lucky Coin#1 S"],
    ["reroll ", ["5", "2", "6"], ""],
    ["reroll 5, 2,", ["2", "6"], ""],
    ["reroll 5, 2, 2, ", [], ""],
    ["drop Imp, i", ["Imp#2"], "i"],
    ["trip ", [], ""],
  ])("Tab after '%s'", (line, offers, typed) => {
    expect(completeCommand(new SeatView(match), line)).toEqual([offers, typed]);
  });
});

describe("every listed move reads back as itself", () => {
  const expectReadBack = (match) => {
    const moves = match.engine.legal.all();
    expect(moves.length).toBeGreaterThan(0);
    for (const move of moves) {
      const { command } = match.send(spell(move));
      expect(readCommand(match.engine, command).args, command).toEqual(move.args);
    }
  };
  const textOf = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 3 }).map((some) => some.join(""));

  test("with any texts", () => {
    const match = start(`state: { words: [a] }
actions:
  two: { takes: { a: { type: text, from: words }, b: { type: text, from: words } } }
  some: { takes: { a: { type: text, from: words }, b: { type: list of text, from: words, at_least: 0 } } }
`);
    const { objects } = match.engine.machine;
    const pieces = [..."aA ,#'\"é\n\u0301\u202e", '" ', "' ", '",', "',", "\\u0022", "\\u202e", "\\"];
    const words = fc.array(textOf(...pieces), { minLength: 1, maxLength: 4 });
    const check = (chosen) => {
      objects[objects.findIndex(Array.isArray)] = chosen;
      expectReadBack(match);
    };
    fc.assert(fc.property(words, check), { seed: 1, numRuns: 400 });
    check([" a", '" a"', `'" a"'`, "a\nb", "a b", `a" b' c`, "a\\u0022 b' c", "e\u0301", "é"]);
  });

  test("with lists whose items run into the same words", () => {
    const match = start(`actions:
  cut: { takes: { piles: { type: list of list of int, from: "[[[1], [2, 3]], [[1, 2], [3]], [[]], [[1]][:0]]" } } }
  tell: { takes: { a: { type: list of text, from: "[['a, b'], ['a', 'b'], [''], ['a'][:0]]" }, b: bool } }
`);
    expect(match.legalCommands().slice(0, 4)).toEqual(["cut [1], [2, 3]", "cut [1, 2], [3]", "cut []", "cut"]);
    expect(match.send("cut [1,2],[3]").command).toBe("cut [1, 2], [3]");
    expectReadBack(match);
  });

  test("with a row whose name holds both kinds of quote", () => {
    expectReadBack(
      start(`kinds: { Card: { table: cards } }
data: { cards: { "6\\" Kings' Nail": {} } }
actions: { pair: { takes: { a: Card, b: Card } } }
`),
    );
  });

  test("with names that run into each other, and their copies", () => {
    const name = fc.array(fc.constantFrom("Big", "Imp", "Imp,", "'Tis"), { minLength: 1, maxLength: 3 });
    const names = fc.uniqueArray(
      name.map((words) => words.join(" ")),
      { minLength: 2, maxLength: 4 },
    );
    const check = (keys) => {
      const rows = keys.map((key, i) => `${JSON.stringify(key)}: { aimed: ${i % 2 === 0} }`);
      expectReadBack(
        start(`kinds: { Card: { table: cards, fields: { aimed: bool } } }
data: { cards: { ${rows} } }
state: { all: { type: list of Card } }
opening: { do: ["all = [copy(c) for c in cards] + [c for c in cards]"] }
actions:
  play: { takes: { card: { type: Card, from: all }, target: { type: Card, if: card.aimed, from: all } } }
  aim: { takes: { card: Card, target: { type: Card, if: card.aimed } } }
  drop: { takes: { some: { type: list of Card, from: all, at_most: 2 } } }
`),
      );
    };
    fc.assert(fc.property(names, check), { seed: 1, numRuns: 25 });
  });

  test("with numbers, truths, lists and lines as choices", () => {
    expectReadBack(
      start(`state: { lines: ["a\\nb", "c\\td"] }
actions:
  go: { takes: { at: { type: list of int, from: "[[1, 2], [2, 1], [1]]" }, n: { type: number, from: "[-1.5, 0.1, 1 / 3]" } } }
  say: { takes: { line: { type: text, from: lines }, flags: { type: list of bool, from: "[true, false, true]" } } }
`),
    );
  });
});

describe("a plain mark in a command", () => {
  const GAME = `enums: { Rig: [fore–aft] }
kinds: { Ship: { table: ships } }
data: { ships: { Ann’s Pride: {}, Bo’s: {}, Bo's: {}, A–Z: {}, A—Z: {} } }
actions:
  sail: { takes: { ship: Ship }, say: "{ship}" }
  rig: { takes: { rig: Rig }, say: "{rig}" }
  pick: { takes: { ship: { type: Ship, from: ships } }, say: "{ship}" }`;

  test.each([
    ["sail ann's pride", "Ann’s Pride"],
    ["pick Ann's Pride", "Ann’s Pride"],
    ["rig fore-aft", "fore–aft"],
    ["sail Bo's", "Bo's"],
    ["pick Bo’s", "Bo’s"],
  ])("%s names %s", async (command, name) => {
    expect((await matchOf(GAME)).send(command).lines).toEqual([name]);
  });

  test.each(["sail A-Z", "pick A-Z"])("%s could name two, and is refused", async (command) => {
    expect((await matchOf(GAME)).send(command).outcome).toBe("bad_argument");
  });
});
