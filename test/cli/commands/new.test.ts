import { readdirSync, renameSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { cli, folderWith, HEAD, read } from "../../helpers.js";
import { sized } from "../../size.js";

const COPIED = sized("text-fighter", "champions");

test.each([
  ["new mine", "starter"],
  [`new mine --from ${COPIED}`, COPIED],
  ["new mine --from ./other", "other"],
])("%s gives a project whose tests pass, wired to its own schema", async (args, name) => {
  const home = folderWith({ "other/game.yaml": `${HEAD}opening: { say: Hello }` });
  expect((await cli(args, { cwd: home })).status).toBe(0);
  const cwd = `${home}/mine`;
  expect(await cli("test", { cwd })).toMatchObject({ status: 0, stderr: "" });
  expect((await cli("check", { cwd })).stdout).toContain(`ok      ${name}\n`);
  expect(read(cwd, ".gitattributes")).toContain("eol=lf");
  const [own] = Object.keys(JSON.parse(read(cwd, ".vscode/settings.json"))["yaml.schemas"]);
  expect(JSON.parse(read(cwd, own))).toEqual((await cli(["schema", name], { cwd })).json());
});

test("it never overwrites", async () => {
  const cwd = folderWith({ "mine/.gitattributes": "precious" });
  expect(await cli("new mine", { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(".gitattributes exists"),
  });
  expect([readdirSync(`${cwd}/mine`), read(cwd, "mine/.gitattributes")]).toEqual([[".gitattributes"], "precious"]);
});

test("its scenarios fail once the game is renamed, in a copy of a copy too", async () => {
  const home = folderWith();
  await cli("new first --from pig", { cwd: home });
  await cli("new second --from first/content/pig", { cwd: home });
  const cwd = `${home}/second`;
  expect(await cli("test --strict", { cwd })).toMatchObject({ status: 0, stdout: "8 passed, 0 failed\n" });
  renameSync(`${cwd}/content/pig`, `${cwd}/content/hog`);
  expect(await cli("test", { cwd })).toMatchObject({
    status: 2,
    stdout: expect.stringContaining("0 passed, 8 failed"),
  });
});

test("its advice works in any shell, and fetches no package by name", async () => {
  const cwd = folderWith();
  await cli("new .", { cwd });
  const readme = read(cwd, "README.md");
  expect(readme).toContain("`./vendor/");
  const [, schema] = /^ +rulebook (schema .* --out .*)$/m.exec(readme);
  expect(await cli(schema, { cwd })).toMatchObject({ status: 0, stdout: "" });
  expect(readme + read(cwd, ".github/workflows/rulebook.yml")).not.toMatch(/npx rulebook|install.* rulebook\b/);
});

test("its editor settings give each file the schema that the loader reads it by", async () => {
  const cwd = folderWith();
  await cli("new .", { cwd });
  // As yaml-language-server reads them: at any depth, less those after a `!`.
  const regExpOf = (glob) =>
    new RegExp(
      `/${glob.replaceAll(".", "\\.").replace(/\*\*\/|\*\*?/g, (stars) => ({ "**/": "(.*/)?", "**": ".*", "*": "[^/]*" })[stars])}$`,
    );
  const schemas = Object.entries(JSON.parse(read(cwd, ".vscode/settings.json"))["yaml.schemas"]);
  const schemasOf = (path) =>
    schemas.flatMap(([schema, globs]) => {
      const matched = globs.filter((glob) => regExpOf(glob.replace("!", "")).test(`/${path}`));
      return matched.length > 0 && matched.every((glob) => !glob.startsWith("!")) ? schema : [];
    });
  for (const [path, schema] of [
    ["content/starter/units.yml", "starter"],
    ["content/starter/mods/m.yaml", "starter"],
    ["content/starter/scenarios/a.yaml", "scenario"],
    ["scenarios/a.yml", "scenario"],
    ["scenarios/mods/m.yaml", "mod"],
    ["scenarios/starter/mods/deep/m.yml", "mod"],
  ])
    expect([path, schemasOf(path)]).toEqual([path, [`./schemas/${schema}.schema.json`]]);
});

test("it writes a CI file whose commands pass, and a README unless there is one", async () => {
  const cwd = folderWith({ "README.md": "Mine." });
  expect((await cli("new .", { cwd })).status).toBe(0);
  expect(read(cwd, "README.md")).toBe("Mine.");
  const { steps } = parse(read(cwd, ".github/workflows/rulebook.yml")).jobs.test;
  const commands = steps.flatMap(({ run }) => /^rulebook (.*)/.exec(run)?.[1] ?? []);
  expect(await Promise.all(commands.map(async (args) => (await cli(args, { cwd })).status))).toEqual([0, 0]);
  await cli("new other", { cwd });
  expect(read(cwd, "other/README.md")).toContain("rulebook play starter");
});
