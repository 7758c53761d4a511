import { expect, test } from "vitest";
import { cli, folderWith, HEAD } from "../../helpers.js";

test("the shipped games and mods have no problem", async () => {
  expect(await cli("check --json")).toMatchObject({ status: 0, stdout: '{\n  "problems": []\n}\n' });
});

test("all problems come at once, from every stage, located and with a caret", async () => {
  const cwd = folderWith({
    "content/g/game.yaml": `${HEAD}state: { gold: { start: lots, type: int } }\nviews:\n  v: { sya: hi }\n  w: { say: '{silver}' }`,
    "content/g/more.yaml": "endings:\n  e: {if: true",
  });
  const { problems } = (await cli("check --json", { cwd })).json();
  expect(problems.map(({ file, line, column, code }) => `${file}:${line}:${column} ${code}`)).toEqual([
    "content/g/game.yaml:3:25 bad-value",
    "content/g/game.yaml:5:8 unknown-key",
    "content/g/game.yaml:6:15 unknown-name",
    "content/g/more.yaml:2:6 yaml-syntax",
  ]);
  const { status, stderr } = await cli("check", { cwd });
  expect(status).toBe(2);
  expect(stderr).toContain(`content/g/game.yaml:5:8: error: 'v' cannot have 'sya'
    5 |   v: { sya: hi }
      |        ^^^
      Did you mean 'say'?`);
});

test("each mod is checked on its game", async () => {
  const cwd = folderWith({ "content/g/game.yaml": HEAD, "content/g/mods/bad.yaml": "views: { v: null }" });
  expect(await cli("check", { cwd })).toMatchObject({ status: 2, stdout: expect.stringContaining("invalid g + bad") });
});

test("what nothing uses, and one mod overwriting another, are warnings", async () => {
  const cwd = folderWith({ "a.yaml": "state: { treasury: 1, spare: 2 }", "b.yaml": "state: { treasury: 2 }" });
  const result = await cli("check champions --mod a.yaml --mod b.yaml --set ruler=X --json", { cwd });
  expect(result.status).toBe(0);
  expect(result.json().problems).toMatchObject([
    { severity: "warning", code: "unused", file: "a.yaml", column: 23 },
    { severity: "warning", code: "overwritten", file: "b.yaml", related: [{ file: "a.yaml" }] },
  ]);
});

test("--print marks what each mod changed, and prints a game that loads", async () => {
  const { stdout } = await cli("check champions --mod gryphon --mod sandbox --set treasury=77 --print");
  expect(stdout).toMatch(/treasury: 77 # from --set/);
  expect(stdout).toMatch(/Skyclaw: \{.*\} # from content\/champions\/mods\/gryphon.yaml:\d+/);
  expect(stdout).toMatch(/# removed by content\/champions\/mods\/sandbox.yaml:\d+: endings.defeat/);
  const cwd = folderWith({ "g/game.yaml": stdout });
  expect((await cli("check g --print", { cwd })).stdout).toContain("  treasury: 77\n");
});
