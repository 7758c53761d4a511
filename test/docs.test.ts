/**
 * Runs the manual. In a page, a fenced block with a path after its language is a file to write, a `diff` block edits
 * one, and a `console` block is commands with their output, in which a line `...` stands for any lines.
 */
import { spawnSync } from "node:child_process";
import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test, vi } from "vitest";
import { BIN, cli, ENV, folderWith, read } from "./helpers.js";

// A page that writes a whole suite is slow on a busy machine.
vi.setConfig({ testTimeout: 180_000 });

const PAGES = [
  "README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

function patternOf(lines) {
  const line = (text) => (text === "..." ? "(?:.*\\n)*?" : `${text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&")}\\n`);
  return new RegExp(`^${lines.map(line).join("")}$`);
}

/** A folder in which `rulebook` is a command and a package. For the README it also has what a clone has. */
function workplace(page) {
  const home = folderWith({
    "bin/rulebook": `#!/bin/sh\nexec "${process.execPath}" "${BIN}" "$@"\n`,
    "node_modules/.keep": "",
  });
  chmodSync(`${home}/bin/rulebook`, 0o755);
  symlinkSync(resolve("."), `${home}/node_modules/rulebook-games`);
  for (const folder of page === "README.md" ? ["content", "scenarios"] : [])
    cpSync(folder, join(home, folder), { recursive: true });
  return home;
}

test.each(PAGES.filter((page) => read(page).includes("```console")))("the examples in %s", (page) => {
  let cwd = workplace(page);
  const env = { ...ENV, PATH: `${cwd}/bin:${ENV.PATH}` };
  for (const [, language, path, body] of read(page).matchAll(/^```(\w+) ?(.*)\n([\s\S]*?)^```$/gm)) {
    if (language === "diff") {
      const [before, after] = body.split("\n").map((line) => line.slice(1));
      expect(read(cwd, path)).toContain(before);
      writeFileSync(join(cwd, path), read(cwd, path).replace(before, after));
    } else if (path) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), body);
    }
    for (const example of language === "console" ? body.split(/^\$ /m).slice(1) : []) {
      const [command, ...expected] = example.trimEnd().split("\n");
      if (command.startsWith("cd ")) cwd = join(cwd, command.slice(3));
      else
        expect(spawnSync("sh", ["-c", `${command} 2>&1`], { cwd, env, encoding: "utf8" }).stdout).toMatch(
          patternOf(expected),
        );
    }
  }
});

test("the README's first commands write the workbench, play a scenario, and run the tests as CI does", async () => {
  const [bench, play, tests] = [...read("README.md").matchAll(/^npm ci && (.*?) *(#.*)?$/gm)].map(
    ([, command]) => command,
  );
  expect((await cli(bench.replace("npx rulebook ", ""), { cwd: folderWith() })).stdout).toContain(
    "Wrote workbench.html",
  );
  expect(await cli(play.replace("npx rulebook ", ""))).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("> hire"),
  });
  expect(read(".ci/run").split("\n")).toContain(tests);
});

test("every link leads to a file, and to a heading that it has", () => {
  for (const page of PAGES) {
    for (const [, path, anchor] of read(page).matchAll(/\]\(([\w./-]*)(?:#([\w-]+))?\)/g)) {
      const target = path ? join(dirname(page), path) : page;
      expect([page, target, existsSync(target)]).toEqual([page, target, true]);
      if (anchor)
        expect(
          read(target)
            .toLowerCase()
            .replace(/[()`,.]/g, "")
            .replaceAll(" ", "-"),
        ).toContain(`#-${anchor}\n`);
    }
  }
});

test("every problem code and every flag is in the manual", async () => {
  const codes = /type ProblemCode =([^;]*)/.exec(read("src/engine/problems/problem.ts"))[1].match(/[a-z-]+/g);
  expect(codes.filter((code) => !read("docs/problems.md").includes(`\`${code}\``))).toEqual([]);
  const commands = (await cli("--help")).stdout.match(/(?<=^ {2})[a-z]+(?= \[options])/gm);
  expect(commands).toContain("simulate");
  for (const command of commands) {
    const flags = (await cli([command, "--help"])).stdout.match(/(?<=^ {2})--[a-z-]+/gm);
    expect(flags.filter((flag) => !read("docs/commands.md").includes(flag))).toEqual([]);
  }
});
