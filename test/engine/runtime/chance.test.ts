import fc from "fast-check";
import tychei from "seedrandom/lib/tychei.js";
import { describe, expect, test } from "vitest";
import { Random } from "../../../src/engine/runtime/random.js";
import { faultOf, matchOf } from "../../helpers.js";

test("the generator gives what seedrandom's tychei does, and goes on alike from a saved state", () => {
  expect(new Random().seed("2007").next()).toBe(0.06705559277907014);
  const check = (seed) => {
    const [ours, restored, theirs] = [new Random().seed(seed), new Random(), tychei(seed)];
    for (let i = 0; i < 20; i++) {
      restored.state = ours.state;
      expect([ours.next(), restored.next()]).toEqual(Array(2).fill(theirs()));
    }
  };
  fc.assert(fc.property(fc.string({ unit: "binary" }), check), { seed: 1 });
});

describe("a chance", () => {
  const tossed = async (odds) => {
    const match = await matchOf(
      `state: { odds: ${odds} }\nactions: { go: { let: { hit: chance(odds) }, say: "{hit}" } }`,
    );
    return () => match.send("go").lines[0];
  };

  test.each([
    [60, ["chance(odds / 100)", "chance(min(1, odds))"]],
    [-0.5, ["chance(max(0, odds))"]],
  ])("of %s is a fault, whose hint shows what may be meant", async (odds, offers) => {
    const { code, line, message } = faultOf(await tossed(odds));
    expect([code, line]).toEqual(["chance-range", 4]);
    for (const offer of offers) expect(message).toContain(offer);
  });

  test("of 0 or 1 is certain", async () => {
    expect([(await tossed(0))(), (await tossed(1))()]).toEqual(["false", "true"]);
  });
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
