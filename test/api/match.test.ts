import { describe, expect, test } from "vitest";
import { loadedOf } from "../../src/api/game.js";
import { explainLast } from "../../src/engine/play/explain/explain.js";
import { MatchRunner } from "../../src/engine/play/match-runner.js";
import { faultOf, gameOf, matchOf } from "../helpers.js";

const SHOP = `enums: { Mood: [calm, cross] }
kinds:
  Ware: { table: wares, fields: { price: int, sold: { type: bool, default: false } } }
  Jewel: { extends: Ware, fields: { carats: int } }
data: { wares: { Cup: { price: 3 }, Ring: { kind: Jewel, price: 9, carats: 2 } } }
state: { gold: { start: 5, min: 0 }, last: { type: Ware }, mood: { type: Mood, start: calm }, jewel: { type: Jewel } }
opening: { do: [gold += 1] }
invariants: { modest: gold < 100 }
actions:
  buy:
    takes: { ware: Ware }
    refuse: { poor: { if: ware.price > gold, say: No. } }
    do: [gold -= ware.price, ware.sold = true, last = ware]
    say: Bought.
  share: { do: [{ say: Sharing. }, gold = 1 // (gold - gold)] }
views: { purse: { say: "{gold}" } }
`;

const flat = (reasons) => reasons.flatMap((reason) => [reason, ...flat(reason.inside)]);
const changesIn = (match) => flat(match.why()).flatMap(({ changes = [] }) => changes);

describe("why()", () => {
  test("explains the opening, then the last action, and passes over views", async () => {
    const match = await matchOf(SHOP);
    expect(changesIn(match)).toEqual([{ name: "gold", from: "5", to: "6" }]);
    match.send("buy Cup");
    match.send("purse");
    const { transcript } = match;
    expect(changesIn(match)).toEqual([
      { name: "gold", from: "6", to: "3" },
      { name: "Cup.sold", from: "false", to: "true" },
      { name: "last", from: "none", to: "Cup" },
    ]);
    expect(match.transcript).toEqual(transcript);
    match.undo();
    expect(changesIn(match)).toEqual([{ name: "gold", from: "5", to: "6" }]);
  });

  test("explains a refusal", async () => {
    const match = await matchOf(SHOP);
    match.send("buy Ring");
    const values = expect.arrayContaining([
      ["ware.price", "9"],
      ["gold", "6"],
    ]);
    expect(match.why()).toMatchObject([{ name: "refusal poor", line: 14, result: "true", values }]);
  });

  test("explains a fault, with the lines of that command and no earlier one", async () => {
    const match = new MatchRunner(loadedOf(await gameOf(SHOP), "test").game, { seed: "0" });
    match.send("buy Cup");
    faultOf(() => match.send("share"));
    const [{ lines, reasons }] = explainLast(match)[0].moves;
    expect(lines).toEqual(["Sharing."]);
    expect(flat(reasons).at(-1)).toMatchObject({ type: "change", name: "gold = 1 // (gold - gold)" });
  });
});

test("state() is a plain copy of the variables and tables", async () => {
  const match = await matchOf(SHOP);
  const before = match.state();
  match.send("buy Cup");
  expect(match.state()).toEqual({
    state: { gold: 3, last: "Cup", mood: "calm", jewel: null },
    data: {
      wares: {
        Cup: { kind: "Ware", name: "Cup", price: 3, sold: true },
        Ring: { kind: "Jewel", name: "Ring", price: 9, sold: false, carats: 2 },
      },
    },
  });
  match.undo();
  expect(match.state()).toEqual(before);
});

test.each([
  ["gold = 1 // (gold - 6)", "division-by-zero"],
  ["gold = wares['Cup'].carats", "no-field"],
  ["gold = [1, 2][gold]", "no-item"],
  ["jewel = first(wares)", "wrong-kind"],
  ["gold = int('many')", "bad-value"],
  ["gold = -1", "out-of-bounds"],
  ["gold = 100", "invariant"],
  ["gold = len(range(gold * 100000))", "limit"],
])("%s is a fault with the code %s, and changes nothing", async (effect, code) => {
  const match = await matchOf(SHOP.replace("actions:\n", `actions:\n  go: { do: ["${effect}"] }\n`));
  const before = match.state();
  expect(faultOf(() => match.send("go"))).toMatchObject({ code, command: "go" });
  expect(match.state()).toEqual(before);
});

test.each(["roll", "limit"])("a field named %s changes no code", async (name) => {
  const game = (rest) => `kinds:
  Die: { table: dice, fields: { other: { type: Die, default: none }, ${name}: { type: int, default: 1 } }${rest} }
data: { dice: { One: {} } }
actions: { go: { say: "{first(dice).other.${name}}" } }`;
  const match = await matchOf(game(""));
  expect(faultOf(() => match.send("go")).code).toBe("no-field");
  await expect(gameOf(game(`, sets: { ${name}: other.${name} }`))).rejects.toMatchObject({
    problems: [{ code: "bad-value" }],
  });
});
