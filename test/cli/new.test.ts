import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { cli, folderWith, HEAD, read } from "../helpers.js";

test.each([
  ["new mine", "starter"],
  ["new mine --from champions", "champions"],
  ["new mine --from ./other", "other"],
])("%s gives a project whose tests pass, wired to its own schema", (args, name) => {
  const home = folderWith({ "other/game.yaml": `${HEAD}opening: { say: Hello }` });
  expect(cli(args, { cwd: home }).status).toBe(0);
  const cwd = `${home}/mine`;
  expect(cli("test", { cwd })).toMatchObject({ status: 0, stderr: "" });
  expect(cli("check", { cwd }).stdout).toContain(`ok      ${name}\n`);
  expect(read(cwd, ".gitattributes")).toContain("eol=lf");
  const [own] = Object.keys(JSON.parse(read(cwd, ".vscode/settings.json"))["yaml.schemas"]);
  expect(JSON.parse(read(cwd, own))).toEqual(cli(["schema", name], { cwd }).json());
});

test("it never overwrites", () => {
  const cwd = folderWith({ "mine/.gitattributes": "precious" });
  expect(cli("new mine", { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(".gitattributes exists"),
  });
  expect([readdirSync(`${cwd}/mine`), read(cwd, "mine/.gitattributes")]).toEqual([[".gitattributes"], "precious"]);
});
