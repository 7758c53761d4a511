import { expect, test } from "vitest";
import { cli, errorOf, folderWith, gameOf, HEAD, matchOf } from "../../helpers.js";

const doing = (effect) =>
  `state: { hp: 0, sword: { type: dice, start: 2d6+1 }, plain: 2d6 }\nactions:\n  go:\n    do:\n      - ${effect}\n    say: "{hp}"\n`;

test.each([
  ["D6", "1d6"],
  ["1d8 + 1d4 - 1", "1d8+1d4-1"],
  ["3", "3"],
  ["-1 + d4", "-1+1d4"],
])("%s is spelled %s", async (written, spelled) => {
  const match = await matchOf(`state: { x: { type: dice, start: ${written} } }`);
  expect(match.evaluate("x")).toBe(spelled);
  expect(match.evaluate(`x == '${written}'`)).toBe(true);
});

test("each die is one randint, from left to right", async () => {
  const games = await Promise.all(
    ["roll('2d8 - 1d4 + 1')", "randint(1, 8) + randint(1, 8) - randint(1, 4) + 1"].map((sum) =>
      gameOf(doing(`hp = ${sum}`)),
    ),
  );
  for (let seed = 0; seed < 20; seed++) {
    const [rolled, drawn] = games.map((game) => game.start({ seed }).send("go").lines);
    expect(rolled).toEqual(drawn);
  }
});

test("a scenario forces each die, and odds follows each", async () => {
  const scenario = (rolls) => `game: ./g\nsteps: [{ command: go, rolls: ${rolls} }]\n`;
  const cwd = folderWith({
    "g/game.yaml": `${HEAD}${doing("hp = roll(sword)")}endings: { high: { if: hp == 13 }, low: { if: hp > 0 } }`,
    "good.yaml": scenario("[6, 2]"),
    "bad.yaml": scenario("[9]"),
  });
  expect((await cli("run good.yaml", { cwd })).stdout).toMatch(/^9$/m);
  expect((await cli("run bad.yaml", { cwd })).output).toContain("a whole number from 1 to 6");
  expect((await cli("odds ./g", { cwd })).stdout).toMatch(/high +2\.7777/);
});

test.each([
  ["hp -= 2d6+1", "hp -= roll('2d6+1')"],
  ["hp = 9 - 2d6+1", "hp = 9 - roll('2d6')+1"],
  ["hp = roll(2d6 + 1)", "hp = roll('2d6 + 1')"],
  ["hp -= d6", "hp -= roll('d6')"],
  ["hp = roll(d6)", "hp = roll('d6')"],
  ["hp = roll(6)", "randint(1, n)"],
  ["hp = roll(plain)", "type: dice"],
  ["hp = roll(f'{hp}d6')", "for i in range(n)"],
  ["hp -= sword", "hp -= roll(sword)"],
  ["hp = sword", "hp = roll(sword)"],
  ["hp = roll('2d')", "'2d' is not dice"],
  ["hp = roll('d0')", "'d0' is not dice"],
  ["hp = roll('2d6 1')", "is not dice"],
  ["hp = roll('999999d6')", "limit of 10,000 dice"],
  ["hp = roll('d99999999999999999999')", "limit of 1,000,000,000"],
])("%s gets advice", async (effect, advice) => {
  const error = await errorOf(gameOf(doing(effect)));
  expect(error.text).toContain(advice);
  expect(error.line).toBe(7);
});
