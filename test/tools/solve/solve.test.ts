import { describe, expect, test } from "vitest";
import { cli, folderWith, HEAD, read } from "../../helpers.js";

const solve = (game, goal, flags = "", cwd = ".") =>
  cli(["solve", game, "--goal", goal, ...flags.split(" ").filter(Boolean)], { cwd });

const JUGS = {
  "jugs/game.yaml": `${HEAD}
kinds: { Jug: { table: jugs, fields: { size: int, water: { type: int, default: 0 } } } }
data: { jugs: { Small: { size: 3 }, Big: { size: 5 } } }
actions:
  fill: { takes: { jug: Jug }, do: [jug.water = jug.size] }
  empty: { takes: { jug: Jug }, do: [jug.water = 0] }
  pour:
    takes: { from: Jug, to: Jug }
    refuse: { same: { if: from == to } }
    let: { amount: "min(from.water, to.size - to.water)" }
    do: [from.water -= amount, to.water += amount]`,
};

describe("the two jugs", () => {
  const cwd = folderWith(JUGS);
  const answer = async (goal, flags = "") => {
    const result = await solve("jugs", goal, `--json ${flags}`, cwd);
    return { status: result.status, ...result.json() };
  };

  test("4 litres takes 6 moves", async () => {
    const { commands, ...rest } = await answer("jugs['Big'].water == 4");
    expect([commands.length, rest]).toMatchObject([6, { status: 0, found: true, shortest: true }]);
  });

  test("a goal that holds at the start takes none", async () => {
    expect(await answer("true")).toMatchObject({ found: true, commands: [], states: 1, shortest: true });
  });

  test("none exists, none within the moves, and stopped at the limit are told apart", async () => {
    const none = { status: 1, found: false, commands: [] };
    expect(await answer("false", "--states 16")).toMatchObject({
      ...none,
      exhaustive: true,
      stop: "exhausted",
      states: 16,
    });
    expect(await answer("false", "--toward jugs['Big'].water")).toMatchObject({
      ...none,
      exhaustive: true,
      states: 16,
    });
    expect(await answer("jugs['Big'].water == 4", "--moves 5")).toMatchObject({
      ...none,
      exhaustive: true,
      stop: "moves",
    });
    expect(await answer("false", "--states 15")).toMatchObject({
      ...none,
      exhaustive: false,
      stop: "states",
      states: 15,
    });
    expect((await solve("jugs", "false", "--moves 2", cwd)).stdout).toContain("None exists within 2 moves");
    expect((await solve("jugs", "false", "--states 9", cwd)).stdout).toContain("Stopped at the limit of 9 states");
  });
});

test("states of every type are packed without loss", async () => {
  const game = `${HEAD}state: { s: "", x: 0.1, big: -9000000000, grid: { type: list of list of bool } }
actions:
  a: { do: [s += 'é', x *= 3, 'grid.append([true, false])'] }
  b: { do: [s += 'b', big *= 2, 'grid.append([])'] }`;
  const goal = "s == 'ébé' and x == 0.1 * 3 * 3 and big == -18000000000 and grid == [[true, false], [], [true, false]]";
  expect((await solve("g", goal, "--json", folderWith({ "g/game.yaml": game }))).json()).toMatchObject({
    commands: ["a", "b", "a"],
    states: 10,
  });
});

test("the generator's state is part of the game's, and the answer holds for its seed", async () => {
  const cwd = folderWith({
    "content/g/game.yaml": `${HEAD}state: { die: 0 }\nactions: { roll: { do: ["die = randint(1, 20)"] } }`,
  });
  const { stdout } = await solve("g", "die == 20", "--seed 3 --moves 500 --out scenarios/x.yaml", cwd);
  expect(stdout).toContain("holds for the seed 3");
  expect(read(cwd, "scenarios/x.yaml")).toMatch(/- roll\n {2}- roll\n[\s\S]*expect: "die == 20"/);
  expect((await cli("test", { cwd })).status).toBe(0);
  expect((await solve("g", "die == 21", "--json", cwd)).json().states).toBe(51);
});

test.each([
  ["winner == 'you'", "ending: over\nwinner: you\n"],
  ["winner == 'none' and n == 1", "ending: none\nwinner: none\n"],
])("the way to %s is written as a scenario that passes", async (goal, end) => {
  const cwd = folderWith({
    "content/g/game.yaml": `${HEAD}state: { n: 0 }
actions: { go: { do: [n += 1] } }
endings: { over: { if: n > 1, winner: "'you'" } }`,
  });
  await solve("g", goal, "--out scenarios/x.yaml", cwd);
  expect(read(cwd, "scenarios/x.yaml")).toContain(`  - go\n${end}`);
  expect((await cli("test", { cwd })).status).toBe(0);
});

test("--toward finds an ending, and does not claim that its way is shortest", async () => {
  const cwd = folderWith();
  const args = "solve champions --goal victory --mod campaign --out s.yaml --json --states 400000 --toward".split(" ");
  expect((await cli([...args, "len([c for c in challenges if c.met])"], { cwd })).json()).toMatchObject({
    found: true,
    shortest: false,
  });
  expect((await cli("run s.yaml --json", { cwd })).json()).toMatchObject({ ending: "victory", failures: [] });
});

test("a fault on the way is shown with the moves that lead to it", async () => {
  const result = await solve("champions", "len(army) > 0 and army[0].talks and treasury < 0");
  expect(result).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("  hire Ganfrank"),
    stderr: expect.stringContaining("has no 'talks'"),
  });
});

test.each([
  ["defaet", "Did you mean 'defeat'?"],
  ["tresury > 1", "Did you mean 'treasury'?"],
  ["treasury", "a bool"],
])("the goal %s is wrong usage", async (goal, words) => {
  expect(await solve("champions", goal)).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
});
