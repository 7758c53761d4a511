/** A list of 100,000 references to one list, three deep, is cheap to hold and must never be gone through in full. */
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
    do: ["cube = [[[with] * 100000] * 100000] * 100000", n += 1]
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
  expect(match.state().state.cube[99_999][99_999][99_999]).toBe(2);
  expect(match.evaluate("cube")[5][6].length).toBe(100_000);
  expect(JSON.stringify(match.why())).toContain("twos");
});

test("solve and odds tell such states apart, and know equal ones", async () => {
  expect((await solve(await loading, { goal: "n == 1 and cube[1][2][3] == 2" })).commands).toEqual(["fill 2"]);
  expect(await odds(await loading)).toMatchObject({ endings: { twos: 0.5, ones: 0.5 }, states: 5 });
});

test("a searching bot plays", async () => {
  expect((await simulate(await loading, { bot: "search:5", games: 1 })).score.mean).toBe(100_002);
});

test("JSON is a fault at the variable", async () => {
  const { status, stderr } = await cli("run s.yaml --json", { cwd: folderWith(FILES) });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/game.yaml:4:3.*60,000,000 items to print/s)]);
});
