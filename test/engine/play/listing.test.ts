/** The shortcuts in listing moves give the moves, the order and the faults that trying every combination would. */
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadedOf } from "../../../src/api/game.js";
import { Engine } from "../../../src/engine/play/engine.js";
import { spell } from "../../../src/engine/play/moves.js";
import { gameOf } from "../../helpers.js";

async function engineOf(action, items = "[1, 2, 3]") {
  const game = await gameOf(`state: { items: { type: list of int }, n: 0 }
opening: { do: ["items = ${items}", "n = 0"] }
actions: { go: ${action} }
`);
  const engine = new Engine(loadedOf(game, "test").game, "quiet");
  engine.open();
  return engine;
}

const refusing = (takes, ...tests) =>
  `{ takes: { ${takes} }, refuse: { ${tests.map((one, i) => `r${i}: { if: "${one}", say: No. }`)} } }`;
const some = (least, most) => `some: { type: list of int, from: items, at_least: ${least}, at_most: ${most} }`;
const [A, B] = ["a: { type: int, from: items }", "b: { type: int, from: items }"];

function expectPicksToMatchList({ legal }) {
  const moves = legal.all().map(spell);
  const picked = moves.map((_, position) => {
    const counts = [];
    legal.pick({ below: (count) => counts.push(count) && position });
    expect(counts).toEqual([moves.length]);
    return spell(legal.selected());
  });
  expect(picked).toEqual(moves);
  expect(legal.pick({ below: () => 0 })).toBe(moves.length > 0);
}

test.each([
  [0, 9],
  [2, 3],
  [4, 4],
])("a picked selection of %i to %i items is the listed one, also where items repeat", async (least, most) => {
  const engine = await engineOf(`{ takes: { ${some(least, most)} } }`);
  const items = engine.state.objects.find(Array.isArray);
  const property = fc.property(fc.array(fc.integer({ min: -1, max: 4 }), { maxLength: 9 }), (given) => {
    items.splice(0, items.length, ...given);
    expectPicksToMatchList(engine);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("a long list with repeats gives the same selections, picked or listed", async () => {
  expectPicksToMatchList(await engineOf(`{ takes: { ${some(0, 4)} } }`, "[i * i % 7 for i in range(20)]"));
});

test("a refusal that looks for a row in a list follows that list, and takes no copy for its row", async () => {
  const game = await gameOf(`kinds: { Card: { table: cards } }
data: { cards: { A: {}, B: {}, C: {} } }
state: { hand: { type: list of Card } }
opening: { do: ["hand = [cards['C'], copy(cards['B']), cards['A']]"] }
actions:
  drop: { takes: { card: Card }, refuse: { lacked: { if: card not in hand, say: No. } }, do: [hand.remove(card)] }
  take: { takes: { card: Card }, refuse: { held: { if: card in hand, say: No. } }, do: [hand.append(card)] }
`);
  const engine = new Engine(loadedOf(game, "test").game, "quiet");
  engine.open();
  expect(engine.legal.all().map(spell)).toEqual(["drop A", "drop C", "take B"]);
  engine.play(engine.legal.all()[0]);
  expect(engine.legal.all().map(spell)).toEqual(["drop C", "take A", "take B"]);
});

test.each([52, 53])("all but one of %i items can be picked", async (length) => {
  expectPicksToMatchList(await engineOf(`{ takes: { ${some(length - 1, length)} } }`, `range(${length})`));
});

test.each([
  [refusing(`${A}, ${B}`, "a == 2", "b == a"), ["1 2", "1 3", "3 1", "3 2"]],
  [refusing(`${A}, ${B}`, "b != 1", "a == 2"), ["1 1", "3 1"]],
  [refusing(`${A}, ${B}`, "n == 0"), []],
  [refusing(`a: { type: int, from: "[2, 5000, 2, -1, 5000]" }`, "n == 1"), ["2", "5000", "-1"]],
  [refusing(`a: { type: int, from: "items[3:]" }`, "1 // n == 0"), []],
  [refusing(some(4, 4), "1 // n == 0"), []],
])("%s lists its moves", async (action, moves) => {
  expect((await engineOf(action)).legal.all().map(spell)).toEqual(moves.map((move) => `go ${move}`));
});

test.each([
  [refusing(`${A}, ${B}`, "1 // (b - 3) == 9", "n == 0"), "[1, 2, 3]", /zero|by 0/],
  [refusing(`${A}, b: { type: int, from: "[items[a]]" }`, "n == 0"), "[1, 2, 3]", /no index 3/],
  [refusing(some(1, 17), "n == 0"), "range(17)", /more moves to list/],
])("%s faults, though every move is refused", async (action, items, reason) => {
  const { legal } = await engineOf(action, items);
  const fault = expect.objectContaining({ reason: expect.stringMatching(reason) });
  expect(() => legal.list()).toThrow(fault);
  expect(() => legal.pick({ below: () => 0 })).toThrow(fault);
});
