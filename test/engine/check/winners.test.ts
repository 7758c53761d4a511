import { expect, test } from "vitest";
import { errorOf, gameOf, warningsOf } from "../../helpers.js";

const wonBy = (winner) =>
  gameOf(`enums: { Side: [North, South] }
state: { side: { type: Side, start: North }, lead: 0 }
turn: side
endings:
  over: { if: lead != 0, winner: "${winner}" }`);

test.each(["'Suoth'", "'south'", "'North' if lead > 0 else 'Suoth'", "['North', 'Suoth']"])(
  "the winner %s is an error",
  async (winner) => {
    expect(await errorOf(wonBy(winner))).toMatchObject({ code: "misspelt-seat", hint: "Did you mean 'South'?" });
  },
);

test.each(["side", "'South'", "'the bank'"])("the winner %s is sound", async (winner) => {
  expect(await warningsOf(wonBy(winner))).toEqual([]);
});

test("a word that may be none is pointed to another ending", async () => {
  expect((await errorOf(wonBy("none if lead == 9 else side"))).hint).toContain("an ending of its own");
});

const turnedBy = (turn, more = "") =>
  gameOf(`enums: { Side: [North, South], ${more} }\nturn: "${turn}"\nactions: { wait: { say: Hm. } }`);

test.each(["['North', 'South']", "'South' if false else 'North'"])("the turn %s finds its enum", async (turn) => {
  const game = await turnedBy(turn);
  expect([game.start().turn, game.warnings]).toEqual(["North", []]);
});

test.each([
  ["['North', 'Suoth']", ""],
  ["['North', 'South']", "Pole: [North, South]"],
])("the turn %s is refused unless just one enum has its words", async (turn, more) => {
  expect((await errorOf(turnedBy(turn, more))).code).toBe("wrong-type");
});
