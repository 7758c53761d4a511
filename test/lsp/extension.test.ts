import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { expect, onTestFinished, test } from "vitest";
import { startEditor } from "../../scripts/lsp-client.js";
import { folderWith, read } from "../helpers.js";

test("the .vsix holds its client, and a server that works far from any node_modules", async () => {
  const vsix = join(folderWith(), "rulebook.vsix");
  execFileSync(process.execPath, ["editors/vscode/build.js", vsix]);
  const extension = join(folderWith(unzipSync(readFileSync(vsix))), "extension");
  expect(read(extension, JSON.parse(read(extension, "package.json")).main)).toContain("dist/lsp.cjs");

  const project = folderWith({
    "try.yaml": "game: pig\nmods: [./house.yaml]\nsteps: []\n",
    "house.yaml": "invariants: { sane: golf > 0 }",
  });
  const editor = await startEditor(project, [join(extension, "dist/lsp.cjs")]);
  onTestFinished(() => void editor.server.kill());
  editor.open("house.yaml");
  expect((await editor.marks("house.yaml", 1))[0].code).toBe("unknown-name");
  expect(editor.logged).toEqual([]);
});
