/** Moves with too many outcomes to follow one by one, written in many ways. */
import { expect, test } from "vitest";
import { odds } from "../../../src/index.js";
import { cli, folderWith, gameOf, HEAD } from "../../helpers.js";

const choose = (n, k) => (k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k);

/** A game of one move. `head` has its other sections. */
const oneMove = (effects, head = "") => `
${head}
state:
  total: 0
  over: false
  dice: { type: list of int, start: [] }
  deck: { type: list of int, start: [] }
  ${head.includes("Card") ? "cards: { type: list of Card, start: [] }\n  hand: { type: list of Card, start: [] }" : ""}
actions:
  go: { do: ${JSON.stringify([...effects, "over = true"])} }
endings: { done: { if: over } }
`;

async function chanceOf(metric, sections) {
  const report = await odds(await gameOf(sections), { metric: [metric] });
  expect(report.exact).toBe(true);
  return report.metrics[metric];
}

const times = (count, ...effects) => ({ for: `i in range(${count})`, do: effects });

test.each([
  [["total = roll('10d6')"]],
  [["total = sum(randint(1, 6) for i in range(10))"]],
  [[`total = ${Array(10).fill("roll('d6')").join(" + ")}`]],
  [[times(10, "total += choice([1, 2, 3, 4, 5, 6])")]],
  [[times(10, { let: { die: "randint(1, 6)" } }, "total += die")]],
  [["dice = [randint(1, 6) for i in range(10)]", "dice = sorted(dice)", "total = dice[0] + sum(dice[1:])"]],
  [[times(10, "dice.append(roll('d6'))"), "dice = sorted(dice)", "total = dice[0] + sum(dice[1:])"]],
  [["dice = [randint(1, 6) for i in range(10)]", "total = sum(sorted(dice))"]],
  [[times(10, "dice.append(randint(1, 6))"), "total = sum(n * dice.count(n) for n in range(7))"]],
])("10d6 as %j", async (effects) => {
  expect(await chanceOf("total == 35", oneMove(effects))).toBeCloseTo(4395456 / 6 ** 10, 12);
});

const NO_STARTER = choose(49, 7) / choose(60, 7);
const DECK = "deck = [1] * 11 + [0] * 49";

test.each([
  [[DECK, "total = sum(shuffled(deck)[:7])"]],
  [[DECK, "deck = shuffled(deck)", times(7, "total += deck.pop()")]],
  [[DECK, "deck = shuffled(deck)", "dice = deck[:7]", "deck = deck[7:]", "total = dice.count(1)"]],
  [[DECK, times(7, { let: { card: "choice(deck)" } }, "deck.remove(card)", "total += card")]],
  [["total = sum(1 for card in shuffled(range(60))[:7] if card < 11)"]],
  [["deck = shuffled(range(60))", times(7, "dice.append(deck.pop())"), "total = len([c for c in dice if 49 <= c])"]],
  [[DECK, "total = max(shuffled(deck)[-7:])"]],
])("7 cards of 60 as %j", async (effects) => {
  expect(await chanceOf("total == 0", oneMove(effects))).toBeCloseTo(NO_STARTER, 12);
});

const rows = (count) =>
  Array.from({ length: count }, (_, i) => `C${i}: { starter: ${i < 11 && (count > 2 || i === 0)} }`);
const cardsOf = (count) =>
  `kinds: { Card: { table: pool, fields: { starter: bool } } }\ndata: { pool: { ${rows(count).join(", ")} } }`;

test.each([
  [60, "pool", "not any(card.starter for card in hand)"],
  [
    2,
    "[copy(pool['C0']) for i in range(11)] + [copy(pool['C1']) for i in range(49)]",
    "not any(original(card) == pool['C0'] for card in hand)",
  ],
])("7 cards of 60, from %i rows", async (count, deck, metric) => {
  const effects = [`cards = shuffled(${deck})`, times(7, "hand.append(cards.pop())")];
  expect(await chanceOf(metric, oneMove(effects, cardsOf(count)))).toBeCloseTo(NO_STARTER, 12);
});

test("a card that is removed by name is told from the others", async () => {
  const effects = ["cards = shuffled(pool)", "cards.remove(pool['C11'])", "total = sum(1 for c in cards if c.starter)"];
  expect(await chanceOf("total == 11", oneMove(effects, cardsOf(13)))).toBeCloseTo(1, 12);
});

test("a card that is over a variable's max is a fault, though no formula tells it from the others", async () => {
  const effects = ["deck = shuffled(range(12))", "top = deck.pop()", "total = 1 if top > 1 else 0"];
  const sections = oneMove(effects).replace("state:", "state:\n  top: { start: 0, max: 10 }");
  const { fault } = await odds(await gameOf(sections), { metric: ["total"] });
  expect(fault.message).toContain("11");
});

test("a deck stays face down from move to move", async () => {
  const sections = `
state: { total: 0, deck: { type: list of int, start: [] } }
opening: { do: ["deck = shuffled([1] * 11 + [0] * 49)"] }
actions: { draw: { do: ["total += deck.pop()"] } }
endings: { done: { if: len(deck) == 53 } }
`;
  expect(await chanceOf("total == 0", sections)).toBeCloseTo(NO_STARTER, 12);
});

test.each([
  ["dice[randint(0, 5)] += 1", "dice[0] == 1", 1 / 6],
  ["dice[choice([0, 1])] -= randint(0, 1)", "dice[0] == -1", 1 / 4],
  ["choice(foes).wounds += 1", "foes['Imp'].wounds == 1", 1 / 2],
])("%s changes each place by its own chance, though they start equal", async (effect, metric, chance) => {
  const foes =
    "kinds: { Foe: { table: foes, fields: { wounds: { type: int, default: 0 } } } }\ndata: { foes: { Imp: {}, Orc: {} } }";
  const effects = ["total = roll('10d6')", "dice = [0] * 6", effect];
  expect(await chanceOf(metric, oneMove(effects, foes))).toBeCloseTo(chance, 12);
});

test("an exploding die", async () => {
  const effects = ["total = randint(1, 6)", { while: "total % 6 == 0", do: ["total += randint(1, 6)"] }];
  expect(await chanceOf("total", oneMove(effects))).toBeCloseTo(4.2, 12);
});

test("a fault among merged dice comes with rolls that lead to it", async () => {
  const { fault } = await odds(await gameOf(oneMove(["total = 1 // (roll('10d6') - 59)"])));
  expect(fault.rolls.reduce((sum, roll) => sum + Number(roll), 0)).toBe(59);
});

test("a distribution is given as pairs, and drawn", async () => {
  const sections = oneMove(["total = roll('2d2')"]);
  const { distribution } = await odds(await gameOf(sections));
  expect(distribution.metrics.total).toEqual([
    [2, 0.25],
    [3, 0.5],
    [4, 0.25],
  ]);
  const { stdout } = await cli(["odds", folderWith({ "game.yaml": HEAD + sections })]);
  expect(stdout).toMatch(/^3 +50.00000% +75.00000% +█{30}$/m);
});
