import { expect, test } from "vitest";
import { errorOf, gameOf, matchOf } from "../../helpers.js";

const gameWith = (effect) =>
  gameOf(`kinds: { Enemy: { table: foes, fields: { hp: int } } }
data: { foes: { Orc: { hp: 3 } } }
state: { hand: { type: list of int }, n: 0, share: 0.5, ready: false, foe: { type: Enemy } }
rules: { twice: { takes: { a: int }, value: a * 2 } }
opening:
  do:
    - ${effect}`);

test("a loop's list may be a choice of two, as in Python", async () => {
  const match = await matchOf(`opening:
  do:
    - for: n in [1, 2] if false else [3] if true else []
      say: "{n}"`);
  expect(match.transcript).toEqual(["3"]);
});

test.each([
  ["n = hand.size()", "n = len(hand)"],
  ["n = hand.length + 1", "n = len(hand) + 1"],
  ["n = sum(foes.hp)", "n = sum([x.hp for x in foes])"],
  ["n = twice(a=10)", "n = twice(10)"],
  ["n = hand[n / 2]", "n = hand[n // 2]"],
  ["ready = 1", "ready = true"],
  ["foe = 'Orc'", "foe = foes['Orc']"],
  ["hand += 1", "hand += [1]"],
])("%s is offered as %s, which loads", async (slip, mended) => {
  expect((await errorOf(gameWith(slip))).hint.split("\n").at(-1)).toBe(`  - ${mended}`);
  await gameWith(mended);
});

test.each([
  ["foe = Enemy(hp=10)", "an argument cannot be given by its name"],
  ["n = max(hand, key=abs)", "an argument cannot be given by its name"],
  ["n = n.length", "has no 'length'"],
  ["n = sum(foes.speed)", "has no 'speed'"],
  ["n = n / 2 + share", "an int is needed"],
  ["n = len('a/b') / 2", "round(x)"],
  ["foe = 'Nobody'", "an Enemy is needed"],
  ["n + 1 == 2", "this changes nothing"],
])("%s is offered no line, as it would be wrong", async (slip, words) => {
  const { text } = await errorOf(gameWith(slip));
  expect(text).toContain(words);
  expect(text).not.toMatch(/\n {2}- |==/);
});

test("a missing argument gets one example", async () => {
  const match = await matchOf("actions: { go: { takes: { fast: bool } } }");
  expect(match.send("go").hint).toBe("The fast is missing, such as false. Usage: go FAST");
});

test("inside braces, a line is offered with the quotes that it needs there", async () => {
  const mended = `{ if: "foe == foes['Orc']", say: x }`;
  expect((await errorOf(gameWith("{ if: foe == 'Orc', say: x }"))).hint.split("\n").at(-1)).toBe(`  - ${mended}`);
  await gameWith(mended);
});

test.each([
  ["set of list of int", "there is no type 'set of list of int'"],
  [`${"list of ".repeat(65)}int`, "this is nested past the limit of 64 levels"],
])("a type that is wrong before its last word does not blame that word: %#", async (type, message) => {
  expect((await errorOf(gameOf(`state: { odd: { type: ${type} } }`))).message).toBe(message);
});
