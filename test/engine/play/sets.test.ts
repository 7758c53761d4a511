import { describe, expect, test } from "vitest";
import { errorOf, gameOf, matchOf } from "../../helpers.js";

const units = (sets, rows = "{ Ann: {} }") => `kinds:
  Unit:
    table: units
    fields: { a: int, b: int, boss: { type: Unit, default: none } }
    rules: { twice_b: 2 * b }
    sets: { ${sets.join(", ")} }
data: { units: ${rows} }`;

const eitherOrder = (cases) => cases.flatMap((sets) => [[sets], [sets.toReversed()]]);

describe("`sets` load in any order", () => {
  test.each(eitherOrder(["2 * b", "2 * self.b", "twice_b", "self.twice_b"].map((a) => [`a: ${a}`, "b: 3"])))(
    "%j",
    async (sets) => expect((await matchOf(units(sets))).evaluate("first(units).a")).toBe(6),
  );

  test.each(eitherOrder([["a: 1 if boss == none else boss.b", "b: a + 1"]]))("through other rows: %j", async (sets) => {
    const match = await matchOf(units(sets, "{ Ann: { boss: Bo }, Bo: { boss: Cy }, Cy: {} }"));
    expect(match.evaluate("[u.a for u in units]")).toEqual([3, 2, 1]);
  });

  test("along a chain of 5,000 rows, each of which needs the next", async () => {
    const rows = Array.from({ length: 5000 }, (_, i) => `r${i}: { boss: ${i < 4999 ? `r${i + 1}` : "none"} }`);
    const match = await matchOf(units(["a: 1 if boss == none else boss.a + 1", "b: 0"], `{ ${rows.join(", ")} }`));
    expect(match.evaluate("first(units).a")).toBe(5000);
  });
});

test.each([
  [["a: b", "b: a"], "a -> b -> a"],
  [["a: self.a", "b: 1"], "Ann.a -> Ann.a"],
  [["a: twice_b", "b: self.a"], "Ann.a -> Ann.b -> Ann.a"],
  [["a: boss.a", "b: a"], "Ann.a -> Bo.a -> Ann.a"],
])("a true circle is one error: %j", async (sets, circle) => {
  const error = await errorOf(gameOf(units(sets, "{ Ann: { boss: Bo }, Bo: { boss: Ann } }")));
  expect(error).toMatchObject({ code: "cycle", line: 8 });
  const names = (text) => new Set(text.split(" -> "));
  expect(names(error.message.replace(/.*: /, ""))).toEqual(names(circle));
});

test("what waits for a formula that fails is no second error", async () => {
  const error = await errorOf(gameOf(units(["a: twice_b", "b: 1 // 0"])));
  expect(error.message).toContain("division by zero");
});
