import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, folderWith, HEAD, read } from "../../helpers.js";
import { WELL_PROJECT } from "../../workbench/games.js";

const projectIn = (...path) => JSON.parse(/<script id="project"[^>]*>([^<]*)</.exec(read(...path))[1]);

test("outside a project the page has every shipped game, in under 3 MB, with the licences of its code", async () => {
  const cwd = folderWith();
  expect(await cli("workbench", { cwd })).toMatchObject({ status: 0, stderr: "" });
  const html = read(cwd, "workbench.html");
  expect(Buffer.byteLength(html)).toBeLessThan(3_000_000);
  expect(projectIn(cwd, "workbench.html").games).toHaveLength(readdirSync("content").length);
  expect(html).toMatch(/== preact .*\(MIT\) ==/);
  expect(html).not.toContain(process.cwd());
});

test("a page for play alone holds one file, which is the game merged with its mods", async () => {
  const cwd = folderWith({ ...WELL_PROJECT, "content/well/mods/private.yaml": "state: { water: 1 }\n" });
  expect((await cli("workbench --mod deep --play-only --out out/a.html", { cwd })).status).toBe(0);
  const { files, games } = projectIn(cwd, "out/a.html");
  expect(games).toEqual([{ game: "content/well", mods: [] }]);
  expect(files).toEqual([["content/well/game.yaml", expect.stringContaining("water: 100")]]);
});

test("a game with errors gets a workbench and status 2, but no page for play alone", async () => {
  const cwd = folderWith({ "game.yaml": `${HEAD}score: nothing\n` });
  for (const [flags, isWritten] of [
    [["--play-only"], false],
    [[], true],
  ]) {
    const { status, stderr } = await cli(["workbench", ...flags], { cwd });
    expect([status, existsSync(join(cwd, "workbench.html"))]).toEqual([2, isWritten]);
    expect(stderr).toMatch(/^game\.yaml:3:8: error/);
  }
});

test.each([
  ["wel", "there is no game 'wel'"],
  ["--mod dep", "there is no mod 'dep'"],
  ["--out content/well/game.yaml", "is not an .html file"],
])("workbench %s is refused, and writes nothing", async (words, message) => {
  const cwd = folderWith(WELL_PROJECT);
  expect(await cli(`workbench ${words}`, { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
  expect(existsSync(join(cwd, "workbench.html"))).toBe(false);
  expect(read(cwd, "content/well/game.yaml")).toBe(WELL_PROJECT["content/well/game.yaml"]);
});
