import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { check, testScenarios } from "../../src/index.js";
import { cli, folderWith, HEAD } from "../helpers.js";

const GAME = `${HEAD}state: { gold: 1 }
actions:
  dig: { takes: { depth: { type: int, min: 1, max: 3 } }, do: [gold += depth], say: Dug. }
endings:
  rich: { if: gold > 9 }
`;
const places = (problems) => problems.map(({ severity, code, file, line }) => `${severity} ${code} ${file}:${line}`);

describe("a name that means a shipped game", () => {
  const scenario = { "scenarios/a.yaml": "game: pig\ntranscript: false\nending: none\n" };

  test.each([
    ["test", 2],
    ["run scenarios/a.yaml", 2],
    ["check", 0],
    ["play pig --seed 1", 0],
  ])("is named by %s, which has status %s", async (args, expected) => {
    const { status, stdout, stderr } = await cli(args, {
      cwd: folderWith({ ...scenario, "content/guild/game.yaml": GAME }),
    });
    expect(status).toBe(expected);
    expect(stdout + stderr).toContain("'pig' is the game shipped with Rulebook; this project has 'guild'");
  });

  test.each([
    [{}, 0],
    [{ "scenarios/guild/game.yaml": GAME }, 1],
    [{ "content/guild/game.yaml": GAME, "content/pig/game.yaml": GAME }, 0],
  ])("only where the project has other games: %#", async (more, count) => {
    const { failed } = await testScenarios(`${folderWith({ ...scenario, ...more })}/scenarios`);
    expect(failed).toBe(count);
  });
});

describe("check with no game", () => {
  const checked = async (scenario, game) => {
    const files = { "content/g/game.yaml": GAME, "scenarios/deep/a.yaml": scenario };
    return places((await check(game, { files })).problems);
  };

  test.each([
    ["steps: [mine 1]", "unknown-name"],
    ["steps: [dig 4]", "wrong-arguments"],
    ["steps: [{ command: dig 1, outcome: struck }]", "unknown-name"],
    ["steps: [expect: silver > 1]", "unknown-name"],
    ["steps: [bot: greedy]", "unknown-name"],
    ["ending: poor", "unknown-name"],
    ["mods: [gone]", "file-missing"],
    ["given: { state: { gold: lots } }", "bad-value"],
  ])("warns of a scenario with %s", async (line, code) => {
    expect(await checked(`game: g\n${line}`)).toEqual([`warning ${code} scenarios/deep/a.yaml:2`]);
    expect(await checked(`game: g\n${line}`, "g")).toEqual([]);
  });

  test("leaves alone a refusal that is meant, and what only playing would show", async () => {
    const steps = "[DIG 1, { command: mine, outcome: unknown_command }, expect: gold == 77]";
    expect(await checked(`game: g\nsteps: ${steps}\nending: rich`)).toEqual([]);
  });

  test("tells a game's error once, however many scenarios use it", async () => {
    const files = { "content/g/game.yaml": `${HEAD}sate: {}`, "scenarios/a.yaml": "game: g" };
    expect(places((await check([], { files })).problems)).toEqual(["error unknown-key content/g/game.yaml:3"]);
  });
});

describe("a golden file", () => {
  const files = {
    "content/g/game.yaml": GAME,
    "content/g/table.txt": "",
    "ideas.txt": "More gold.",
    "old/moved.txt": "> dig 1\nDug.\n",
    "scenarios/a.yml": "game: g",
    "scenarios/a.txt": "",
    "scenarios/b.yaml": "game: g\ntranscript: false\nending: none",
    "scenarios/b.txt": "",
    "scenarios/README.txt": "",
    "scenarios/gone/opening.txt": "Welcome.",
  };

  test("that nothing compares is a warning, and other texts are not", async () => {
    const { ok, warnings } = await testScenarios(".", { files });
    expect(ok).toBe(true);
    expect(places(warnings)).toEqual(
      ["scenarios/b.txt", "old/moved.txt", "scenarios/gone/opening.txt"].map(
        (file) => `warning unused-golden ${file}:1`,
      ),
    );
    expect((await testScenarios("scenarios/a.yml", { files })).warnings).toEqual([]);
  });

  test("is met once, even where links go round in a circle", async () => {
    const folder = folderWith(files);
    symlinkSync("..", `${folder}/scenarios/gone/up`);
    const { passed, warnings } = await testScenarios(`${folder}/scenarios`);
    expect([passed, warnings.length]).toEqual([2, 2]);
  });
});

test.each(["check", "test"])("%s --strict turns a warning into status 2", async (command) => {
  const project = (more) =>
    folderWith({ "content/g/game.yaml": GAME, "scenarios/a.yaml": "game: g", "scenarios/a.txt": "", ...more });
  const cwd = project({ "content/g/more.yaml": "state: { idle: 0 }" });
  expect(await cli(command, { cwd })).toMatchObject({ status: 0, stderr: expect.stringContaining("idle") });
  expect(await cli(`${command} --strict`, { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/idle.*error: 1 warning, and --strict allows none/s),
  });
  expect(await cli(`${command} --strict`, { cwd: project({}) })).toMatchObject({ status: 0, stderr: "" });
});

test("a bad --vs is blamed on --vs", async () => {
  expect(await cli("simulate pig --mod one-turn --vs nowhere")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^--vs:1:1: error: there is no mod 'nowhere'/),
  });
});
