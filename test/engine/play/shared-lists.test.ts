/** Every tool can compare, hash and print a state whose lists stand in many places. */
import { expect, test } from "vitest";
import { loadGame, odds, simulate, solve } from "../../../dist/index.js";
import { cli, folderWith, HEAD } from "../../helpers.js";

const FILES = {
  "g/game.yaml": `${HEAD}state:
  cube: { type: list of list of list of int }
  n: 0
score: n + len(cube)
actions:
  fill:
    takes: { with: { type: int, min: 1, max: 2 } }
    do: ["cube = [[[with] * 40] * 40] * 40", n += 1]
endings:
  twos: { if: "n == 2 and cube[7][8][9] == 2" }
  ones: { if: n == 2 }
`,
  "s.yaml": "game: ./g\nsteps: [fill 1, fill 1]",
};
const loading = loadGame("g", { files: FILES });

test("a match gives its state, and explains a move that makes an equal list", async () => {
  const match = (await loading).start();
  match.send("fill 2");
  match.send("fill 2");
  expect(match.state().state.cube[39][39][39]).toBe(2);
  expect(match.evaluate("cube")[5][6].length).toBe(40);
  expect(JSON.stringify(match.why())).toContain("twos");
});

test("solve and odds tell such states apart, and know equal ones", async () => {
  expect((await solve(await loading, { goal: "n == 1 and cube[1][2][3] == 2" })).commands).toEqual(["fill 2"]);
  expect(await odds(await loading)).toMatchObject({ endings: { twos: 0.5, ones: 0.5 }, states: 5 });
});

test("a searching bot plays", async () => {
  expect((await simulate(await loading, { bot: "search:5", games: 1 })).score.mean).toBe(42);
});

test("a state that is too large to print is a fault at the effect that makes it", async () => {
  const files = { ...FILES, "g/game.yaml": FILES["g/game.yaml"].replaceAll("* 40", "* 100000") };
  const { status, stdout, stderr } = await cli("run s.yaml --json", { cwd: folderWith(files) });
  expect([status, stdout + stderr]).toEqual([1, expect.stringMatching(/60,000,000 items in all/)]);
});
