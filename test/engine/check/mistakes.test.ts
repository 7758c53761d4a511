import { describe, expect, test } from "vitest";
import { championsWith, errorOf } from "../../helpers.js";

describe("a mistake in a formula gives one message, with the line as it should be", () => {
  test.each([
    ["treasury > 0 && !defeated", 22, "if: treasury > 0 and not defeated"],
    ["defeated || treasury === 0", 18, "if: defeated or treasury == 0"],
    ["!defeated", 9, "if: not defeated"],
    ["! defeated", 9, "if: not defeated"],
    ["treasury = 5", 18, "if: treasury == 5"],
    ["treasury => 5", 18, "if: treasury >= 5"],
    ["defeated ? true : false", 9, "if: true if defeated else false"],
    ["defeated ? true:false", 18, "if: true if defeated else false"],
    ["ruler == “Al”", 18, "if: ruler == 'Al'"],
    ["treasury\u00a0> 5", 17, "if: treasury > 5"],
    ["treasury ≥ 5", 18, "if: treasury >= 5"],
    ["army", 9, "if: len(army) > 0"],
    ["not treasury", 13, "if: not treasury != 0"],
    ["army.length > 1", 14, "if: len(army) > 1"],
    ["first(army) == null", 24, "if: first(army) == none"],
    ["first(army) == 'Golum'", 9, "if: first(army) == champions['Golum']"],
    ["first(army).status == dead", 31, "if: first(army).status == 'dead'"],
    ["treasury is 5", 18, "if: treasury == 5"],
    ["treasury in (1, 2)", 21, "if: treasury in [1, 2]"],
    ["defeated()", 9, "if: defeated"],
    ["ruler + 1 == 'a'", 9, "ruler + str(1)"],
    ["tresury > 0", 9, "Did you mean 'treasury'?"],
    ["first(army).skil > 0", 21, "Did you mean 'skill'?"],
    ["champions['Gollum'].fee > 0", 19, "Did you mean 'Golum'?"],
    ["challenges[0].skill > 0", 20, "from 1 to 9"],
    ["first(army).kind == 'Wizzard'", 29, "Did you mean 'Wizard'?"],
    ["champion_for() == none", 9, "champion_for(challenge: Challenge)"],
    ["champion_for(first(army)) == none", 22, "a Champion, where a Challenge is needed"],
    ["len(army > 0", 12, "never closed"],
    ["treasury >", 19, "ends where a value should come"],
    ["(1 if defeated else 'no') == 1", 29, "of one type"],
    ["chance(0.5)", 9, "draws at random"],
    ["ruler == 'No #1'", 9, `if: "ruler == 'No #1'"`],
  ])("%s", async (formula, column, advice) => {
    const error = await errorOf(championsWith(`endings:\n  x:\n    if: ${formula}\n`));
    expect(error.at).toBe(`mod.yaml:3:${column}`);
    expect(error.text).toContain(advice);
  });
});

describe("the position is that of the mistake, however the text is quoted or folded", () => {
  test.each([
    ['    say: "a \\"b\\" \\u00e9\\n {oops}"', "4:29"],
    ["    say: 'it''s {oops}'", "4:18"],
    ["    say: one\n      two {oops}", "5:12"],
    ['    say: "one \\\n      two {oops}"', "5:12"],
    ["    say: |\n      one\n\n        two {oops}", "7:14"],
    ["    say: >- # note\n      one\n      {f'{oops}'}", "6:11"],
    ["    say: 😀 {oops}", "4:13"],
  ])("%s", async (say, position) => {
    const error = await errorOf(championsWith(`triggers:\n  t:\n    after: hire\n${say}\n`));
    expect([error.at, error.excerpt[1]]).toEqual([`mod.yaml:${position}`, "oops"]);
  });
});
