import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { corrected, correctedSum } from "../../../src/engine/model/decimals.js";
import { gameOf, matchOf } from "../../helpers.js";

describe("a decimal is what a calculator gives", async () => {
  const match = await matchOf("state: { n: 1 }");

  test.each([
    ["floor(100 * 1.15)", 115],
    ["int(-100 * 1.15)", -115],
    ["ceil(100 * 1.1)", 110],
    ["round(50 * 1.15)", 58],
    ["floor(0.3 / 0.1)", 3],
    ["floor(114.99999999999)", 114],
    ["str(100 * 1.1)", "110"],
    ["str(1000000.1 - 1000000)", "0.1"],
    ["str(1.05 * 1.05 * 1.05 * 1.05 * 1.05 * 1.05 * 1.05)", "1.40710042265625"],
    ["str(0.3 - 0.1 - 0.2)", "0"],
    ["str(1 / 3)", "0.3333333333333333"],
    ["f'{1.005:.2f} {2.675:.2f} {2.5:.0f} {-0.001:.2f}'", "1.01 2.68 3 0.00"],
    ["[0.1 + 0.2, 0.3].count(0.3)", 2],
    ["best([1, 2], 0.3 if it == 1 else 0.1 + 0.2)", 1],
  ])("%s is %j", (formula, value) => expect(match.evaluate(formula)).toBe(value));

  test.each([
    "100 * 1.15 >= 115",
    "0.1 + 0.2 == 0.3",
    "0.1 + 0.2 in [0.3]",
    "sum([0.1] * 1000) == 100",
    "1 - 1 / 3 == 2 / 3",
    "sum([1 / 49] * 49) == 1",
    "0.1 + 0.0000000000001 > 0.1",
    "0.0000000001 * 0.0000000001 > 0",
    "5000000000000 + 0.01 > 5000000000000",
    "floor(100000000000 * 1.15) == 115000000000",
    "1000000000000.5 - 1000000000000 == 0.5",
  ])("%s", (formula) => expect(match.evaluate(formula)).toBe(true));
});

test("ten steps of 0.1 take 1 to 0, within the bounds", async () => {
  const match = await matchOf(`state: { oil: { type: number, start: 1, min: 0 } }
actions: { burn: { do: [oil -= 0.1] } }
endings: { dark: { if: oil == 0 } }`);
  for (let i = 0; i < 10; i++) match.send("burn");
  expect(match.ending).toBe("dark");
});

test("a kind's `sets` are worked out alike", async () => {
  const game = await gameOf(`kinds:
  Unit: { table: units, fields: { base: int, pay: int }, sets: { pay: floor(base * 1.15) } }
data: { units: { Ann: { base: 100 } } }`);
  expect(game.start().evaluate("units['Ann'].pay")).toBe(115);
});

test("sums and products of decimals agree with exact arithmetic", () => {
  const decimal = fc.tuple(fc.integer({ min: -9_999_999, max: 9_999_999 }), fc.integer({ min: 0, max: 5 }));
  const number = (digits, places) => Number(`${digits}e-${places}`);
  const check = ([a, i], [b, j]) => {
    expect(corrected(number(a, i) * number(b, j)) + 0).toBe(number(BigInt(a) * BigInt(b), i + j));
    expect(correctedSum(number(a, i), number(b, j))).toBe(number(a * 10 ** j + b * 10 ** i, i + j));
  };
  fc.assert(fc.property(decimal, decimal, check), { seed: 1, numRuns: 3000 });
});

test("sums and products of simple fractions agree with exact arithmetic", () => {
  const fraction = fc.tuple(fc.integer({ min: -200, max: 200 }), fc.integer({ min: 1, max: 40 }));
  const check = ([a, b], [c, d]) => {
    expect(corrected((a / b) * (c / d)) + 0).toBe((a * c) / (b * d) + 0);
    expect(correctedSum(a / b, c / d)).toBe((a * d + c * b) / (b * d) + 0);
  };
  fc.assert(fc.property(fraction, fraction, check), { seed: 1, numRuns: 3000 });
});
