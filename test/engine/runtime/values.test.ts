import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loadGame } from "../../../src/index.js";
import { faultOf } from "../../helpers.js";

const match = (await loadGame("champions")).start();

describe("a formula has Python's value", () => {
  test.each([
    ["1 + 2 * 3 - -4", 11],
    ["7 / 2", 3.5],
    ["[7 // 2, -7 // 2, 7 // -2, -7 // -2]", [3, -4, -4, 3]],
    ["[7 % 3, -7 % 3, 7 % -3, -6 % 3, 0 * -1]", [1, 2, -2, 0, 0]],
    ["1 < 2 < 3 != 4", true],
    ["3 > 2 > 2", false],
    ["not 1 == 2 and True or 1 // 0 == 0", true],
    ["1 if false else 2 if false else 3", 3],
    ["'a' + \"b\" + 'it\\'s'", "abit's"],
    ["[1] + [2.5] + []", [1, 2.5]],
    ["[[1, 2], []] == [[1, 2], []]", true],
    ["'ell' in 'hello' and 4 not in [1, 2]", true],
    ["'B' < 'a' and '\uffff' < '😀'", true],
    ["[10, 20, 30][-1]", 30],
    ["[a * b for a in [1, 2] for b in range(a, 4) if b != 2]", [1, 3, 6]],
    ["range(5, 0, -2)", [5, 3, 1]],
    ["[len('né😀'), abs(-2), min(3, 1, 2), max([1, 4]), max(2, 5), sum([])]", [3, 2, 1, 4, 5, 0]],
    ["[floor(-1.5), ceil(1.2), int(-1.9), int('12'), int(true)]", [-2, 2, -1, 12, 1]],
    ["[round(0.5), round(1.5), round(2.5), round(-2.5), round(-0.2)]", [1, 2, 3, -3, 0]],
    ["[any([]), all([]), any(x > 1 for x in [1, 2]), all(1 // x > 0 for x in [2, 0])]", [false, true, true, false]],
    ['f\'{1:>4}|{"a":3}|{7:3}|{"ab":^5}|{{x}}\'', "   1|a  |  7| ab  |{x}"],
    ["f'{2.4:.0f} {0.375:.2f} {3:6.1f} {-1.004:.2f}'", "2 0.38    3.0 -1.00"],
    ["str([4 / 2, 0.5]) + str(true) + str(none)", "2, 0.5truenone"],
  ])("%s", (formula, value) => expect(match.evaluate(formula)).toEqual(value));

  test("// and % agree for any integers", () => {
    const divisors = fc.integer().filter((b) => b !== 0);
    fc.assert(
      fc.property(fc.maxSafeInteger(), divisors, (a, b) => {
        const [quotient, rest] = match.evaluate(`[${a} // ${b}, ${a} % ${b}]`);
        expect(BigInt(quotient) * BigInt(b) + BigInt(rest)).toBe(BigInt(a));
        expect(rest / b).toBeGreaterThanOrEqual(0);
        expect(rest / b).toBeLessThan(1);
      }),
    );
  });

  test("a sum may be as long as a formula may", () => {
    expect(match.evaluate(Array(2400).fill("treasury").fill("1", 1).join(" + "))).toBe(3399);
  });
});

describe("entities and enums", () => {
  test.each([
    ["champions['ganfrank']", "Ganfrank"],
    ["challenges[1 + 2]", 3],
    ["champions['Go' + 'lum'].kind", "Dragon"],
    ["first(c for c in champions if c.fee > 5000)", null],
    ["first(army) is none", true],
    ["best(champions, it.skill)", "Argon"],
    ["best([c for c in champions if c.kind == 'Dragon'], it.skill)", "Drabina"],
    ["'Magic' == challenges[1].type", true],
    ["challenges[2].type in ['Magic', 'Mystery']", false],
    ["'Fight' in [c.type for c in challenges]", true],
    ["challenges[1].type == ('Fight' if treasury < 0 else 'Magic')", true],
    ["champions['Golum'].can_meet(challenges[3])", true],
    ["len([c for c in champions if c.kind == 'Dragon' and c.talks])", 2],
  ])("%s", (formula, value) => expect(match.evaluate(formula)).toEqual(value));
});

describe("faults", () => {
  test.each([
    ["treasury // len(army)", "division by zero", ["len(army)", "0"]],
    ["first(army).fee", "first(army) is none, which has no 'fee'", ["first(army)", "none"]],
    ["first(army).refund", "first(army) is none, which has no 'refund'", ["army", "[]"]],
    ["[c.talks for c in champions]", "Ganfrank is a Wizard, which has no 'talks'", ["c", "Ganfrank"]],
    ["army[0]", "there is no index 0 in a list of 0 items", ["army", "[]"]],
    ["challenges[treasury]", "there is no 1000 in challenges", ["treasury", "1000"]],
    ["treasury * 9007199254741", "this integer is past the limit of 2^53", ["treasury", "1000"]],
    ["max(c.fee for c in army)", "max() has no items to choose from", ["army", "[]"]],
    ["first(c.fee for c in army)", "first() has no items to choose from", ["army", "[]"]],
  ])("%s", (formula, reason, value) => {
    const fault = faultOf(() => match.evaluate(formula));
    expect(fault.reason).toBe(reason);
    expect(fault.values).toContainEqual(value);
  });
});
