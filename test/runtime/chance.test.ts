import fc from "fast-check";
import tychei from "seedrandom/lib/tychei.js";
import { expect, test } from "vitest";
import { Random } from "../../src/runtime/random.js";
import { matchOf } from "../helpers.js";

test("the generator gives what seedrandom's tychei does, for any seed", () => {
  expect(new Random().seed("2007").next()).toBe(0.06705559277907014);
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), (seed) => {
      const [ours, theirs] = [new Random().seed(seed), tychei(seed)];
      for (let i = 0; i < 20; i++) expect(ours.next()).toBe(theirs());
    }),
  );
});

test("each function draws as the format says", async () => {
  const match = await matchOf(
    `opening:
  do:
    - let: { a: chance(0.5), b: "randint(3, 8)", c: "choice(['x', 'y', 'z'])", d: shuffled(range(5)) }
    - say: "{a} {b} {c} {d}"`,
    { seed: "007" },
  );
  const u = tychei("007");
  const drawn = [u() < 0.5, 3 + Math.floor(u() * 6), "xyz"[Math.floor(u() * 3)]];
  const items = [0, 1, 2, 3, 4];
  for (let i = 4; i > 0; i--) {
    const j = Math.floor(u() * (i + 1));
    [items[i], items[j]] = [items[j], items[i]];
  }
  expect(match.transcript).toEqual([`${drawn.join(" ")} ${items.join(", ")}`]);
});

test("the middle of a chained comparison is drawn once", async () => {
  const game = (test) =>
    matchOf(`opening:\n  do:\n    - let: { a: "${test}", b: "randint(1, 1000000)" }\n    - say: "{a} {b}"`);
  expect((await game("0 < randint(1, 6) < 7")).transcript).toEqual((await game("0 < randint(1, 6)")).transcript);
});
