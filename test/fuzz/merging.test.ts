/** Merging draws must give the distributions that following every outcome gives. */
import { expect, test } from "vitest";
import { TooManyWays } from "../../src/tools/explore/every-draw.js";
import { oddsBy } from "../../src/tools/odds/odds.js";
import { Dice } from "./generate/dice.js";
import { generateSections } from "./generate/game.js";
import { loadGenerated, SEEDS } from "./seeds.js";

const host = { memory: async () => 2 ** 32 };

/** Small games that deal, copy, sort and count lists in every way that merging treats specially. */
function generateDeals(seed) {
  const dice = new Dice(seed);
  const name = () => dice.pick(["a", "b", "own"]);
  const comparison = () => dice.pick(["<", "<=", ">", ">=", "==", "!="]);
  const list = () =>
    dice.pick([
      () => `shuffled(${name()}[:3])`,
      () => `shuffled([0, 1, ${dice.int(1, 2)}])`,
      () => `${name()}[1:]`,
      () => `(${name()} + ${name()})[:3]`,
      () => `reversed(${name()})`,
      () => `sorted(${name()})`,
      () => `same(${name()})`,
      () => `[x + 1 for x in ${name()} if x < 2]`,
      () => "[randint(0, 1) for i in range(2)]",
      () => `[randint(0, 1), ${name()}.count(1), randint(0, 1)]`,
      name,
    ])();
  const number = () =>
    dice.pick([
      () => `sum(${list()})`,
      () => `len(${list()})`,
      () => `(${list()} + [0])[0]`,
      () => `max(${list()} + [0])`,
      () => `sum(i * x for i, x in enumerate(${list()}))`,
      () => `int(any(x == 1 for x in ${list()}))`,
      () => "roll('2d2-1d2')",
      () => `randint(0, 1) - sum(${name()}[:1]) + randint(0, 1)`,
      () => `sum(c.worth for c in shuffled(cards)[:2])`,
      () => `int(shuffled(cards)[0] == cards['C${dice.int(0, 2)}'])`,
      () => `sum(1 for c in shuffled(cards)[:2] if c.worth ${comparison()} ${dice.int(1, 2)})`,
      () => `sum(1 for x in ${list()}[:2] if ${dice.int(0, 2)} ${comparison()} x)`,
      () => `int(${dice.int(0, 2)} in ${list()}[:1])`,
    ])();
  const effect = (depth) => {
    const [one, other] = [name(), name()];
    return dice.pick([
      () => `${one} = ${list()}`,
      () => `${one} = shuffled(${one})`,
      () => `${one} = sorted(${one})`,
      () => `${one}.append(randint(0, 1))`,
      () => `${one} = ${one}[1:]`,
      () => `n = (2 * n + ${number()}) % 7`,
      () => `kept += ${number()}`,
      () => ({ if: `len(${one}) > 0`, do: [dice.pick([`kept += ${one}.pop()`, `${other}.append(${one}.pop(0))`])] }),
      () => ({ if: `len(${one}) > 1`, do: [`${one}[randint(0, 1)] += ${dice.pick(["1", "randint(0, 1)"])}`] }),
      () => ({ if: `1 in ${one}`, do: [`${one}.remove(1)`] }),
      () => ({ for: `y${depth} in ${list()}[:2]`, do: [`n = (2 * n + y${depth}) % 7`, ...(depth ? [] : [effect(1)])] }),
    ])();
  };
  const move = () => ({
    let: { own: "[1, 0]", kept: "0" },
    do: [...dice.some(1, 4, () => effect(0)), "own = own", "n += kept", "turns += 1"],
  });
  const ints = (start) => ({ type: "list of int", start });
  return {
    format: 1,
    title: "Deals",
    kinds: { Card: { table: "cards", fields: { worth: "int" } } },
    data: { cards: { C0: { worth: 1 }, C1: { worth: 1 }, C2: { worth: 2 } } },
    state: { n: 0, turns: 0, a: ints([0, 1, 2]), b: ints([1]) },
    rules: { same: { takes: { items: "list of int" }, value: "items" } },
    opening: { do: ["a = shuffled(a)"] },
    actions: { left: move(), right: move() },
    endings: { done: { if: "turns == 2" } },
    score: dice.pick(["n", "n + sum(b)", "n + (a + [0])[0]"]),
  };
}

/** Tells whether the game was small enough to compare. */
async function compare(sections, bot, states) {
  const { game: compiled } = loadGenerated("", () => JSON.stringify(sections));
  const by = async (method) => (await oddsBy(method, host, compiled, { bot: [bot], metric: [], states })).report;
  const plain = await by("few").catch((error) => (error instanceof TooManyWays ? {} : Promise.reject(error)));
  if (plain.stop !== "resolved") return false;
  const merged = await by("merged");
  const near = (pairs) => pairs.map(([value, chance]) => [value, expect.closeTo(chance, 9)]);
  expect(merged.score).toBeCloseTo(plain.score, 9);
  // Among equally good moves, `best` may take another.
  if (bot === "best") return true;
  expect(merged.distribution.score).toEqual(near(plain.distribution.score));
  for (const [name, pairs] of Object.entries(plain.distribution.metrics))
    expect(merged.distribution.metrics[name], name).toEqual(near(pairs));
  expect(Object.entries(merged.endings)).toEqual(near(Object.entries(plain.endings)));
  return true;
}

test("generated deals", async () => {
  let compared = 0;
  for (const seed of SEEDS)
    if (await compare(generateDeals(seed), Number(seed) % 4 ? "random" : "best", 5000)) compared++;
  expect(compared).toBeGreaterThan(SEEDS.length / 2);
});

test("general games, cut short", async () => {
  let compared = 0;
  for (const seed of SEEDS) {
    const sections = generateSections(seed);
    sections.endings.soon = { if: "clock > 1" };
    if (await compare(sections, "keen", 500)) compared++;
  }
  expect(compared).toBeGreaterThanOrEqual(SEEDS.length >> 3);
});
