import { expect, test } from "vitest";
import { meanInterval, shareChangeInterval } from "../../../src/tools/simulate/statistics/intervals.js";
import { cli, folderWith, HEAD } from "../../helpers.js";

test.each([
  [2, 12.706],
  [6, 2.571],
  [11, 2.228],
  [1001, 1.962],
])("the interval of a mean of %i values is Student's", (count, t) => {
  expect(meanInterval({ count, mean: 0, spread: count * (count - 1) })[1]).toBeCloseTo(t, 2);
});

test("a few values that are alike set no bounds", () => {
  expect(meanInterval({ count: 3, mean: 0.1, spread: 1e-18 })).toEqual([null, null]);
  expect(meanInterval({ count: 10, mean: 4, spread: 0 })).toEqual([4, 4]);
});

test("the interval of a change in a share holds the truth 95 times in 100, at any size", () => {
  const factorial = (n) => (n < 2 ? 1 : n * factorial(n - 1));
  const coverage = (count, up, down) => {
    let held = 0;
    for (let gained = 0; gained <= count; gained++) {
      for (let lost = 0; gained + lost <= count; lost++) {
        const same = count - gained - lost;
        const [low, high] = shareChangeInterval(gained, lost, count);
        const ways = factorial(count) / (factorial(gained) * factorial(lost) * factorial(same));
        if (low <= up - down && up - down <= high) held += ways * up ** gained * down ** lost * (1 - up - down) ** same;
      }
    }
    return held;
  };
  const chances = [0, 0.01, 0.05, 0.2, 0.35, 0.5, 0.8, 1];
  const pairs = chances.flatMap((up) => chances.filter((down) => up + down <= 1).map((down) => [up, down]));
  const all = [1, 2, 3, 4, 5, 6, 10, 30, 100].flatMap((count) => pairs.map((pair) => coverage(count, ...pair)));
  expect(Math.min(...all)).toBeGreaterThanOrEqual(0.95);
});

test.each([1, 2, 12])("--vs with %i games calls noise just what its interval leaves open", async (games) => {
  const cwd = folderWith({
    "g/game.yaml": `${HEAD}state: { gold: 0 }\nendings: { rich: { if: gold > 0 } }`,
    "m.yaml": "state: { gold: 1 }",
  });
  const args = `simulate g --vs m.yaml --games ${games}`;
  const { differences } = (await cli(`${args} --json`, { cwd })).json().variants[0];
  const [rich, gold] = ["rich", "gold"].map((wanted) => differences.find(({ name }) => name === wanted));
  const isFew = games < 10;
  expect([rich.difference, rich.interval[0] < 0, rich.withinNoise]).toEqual([1, isFew, isFew]);
  expect(gold).toMatchObject({ interval: isFew ? [null, null] : [1, 1], withinNoise: isFew });
  expect((await cli(args, { cwd })).stdout).toMatch(isFew ? /^gold .* too few games$/m : /^gold .* higher$/m);
});
