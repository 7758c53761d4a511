/**
 * Runs the manual. In a page, a fenced block with a path after its language is a file to write, and a `diff` block edits
 * a file. A `console` block holds commands with their output, in which a line `...` stands for any lines. A command must
 * exit with status 0, unless the output that the page shows says that it failed.
 */
import { spawnSync } from "node:child_process";
import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { BIN, cli, ENV, folderWith, read } from "./helpers.js";
import { lacksJavaOrPython } from "./languages.js";
import { sized } from "./size.js";

const PAGES = [
  "README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

/** The folders of a clone that a page's examples use. */
const FOLDERS_USED = { "README.md": ["content", "scenarios"], "docs/teaching.md": ["examples"] };

/** Lines by which a page shows that a command failed, each with the exit status that goes with it. */
const FAILURES = [
  [/^[1-9]\d* errors?, /, 2],
  [/^\d+ passed, [1-9]\d* failed/, 1],
  [/^Survivors that change the game/, 1],
  [/^(\d+) of (?!\1 )\d+ programs passed/, 1],
];

/**
 * Makes the slowest examples cheaper for a quick run. `simulate` gives the same report on one thread as on several. The
 * teaching page writes a whole suite, and a quick run leaves that out.
 */
const shortened = (command) =>
  command
    .replace("rulebook simulate", "rulebook simulate --workers 1")
    .replace(/^rulebook mutate .* --write more .*/, "true");

const statusOf = (lines) => FAILURES.find(([sign]) => lines.some((line) => sign.test(line)))?.[1] ?? 0;

function patternOf(lines) {
  const line = (text) => (text === "..." ? "(?:.*\\n)*?" : `${text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&")}\\n`);
  return new RegExp(`^${lines.map(line).join("")}$`);
}

/** A folder in which `rulebook` is a command and a package. */
function workplace(page) {
  const home = folderWith({
    "bin/rulebook": `#!/bin/sh\nexec "${process.execPath}" "${BIN}" "$@"\n`,
    "node_modules/.keep": "",
  });
  chmodSync(`${home}/bin/rulebook`, 0o755);
  symlinkSync(resolve("."), `${home}/node_modules/rulebook-games`);
  for (const folder of FOLDERS_USED[page] ?? []) cpSync(folder, join(home, folder), { recursive: true });
  return home;
}

/**
 * Runs a shell command, and gives its status and all that it printed. If it ends in a plain call of `rulebook`, the shell
 * only works out that call's input and arguments, and the call runs in this process, which is much quicker.
 */
async function run(command, cwd, env) {
  const shell = (line) => spawnSync("sh", ["-c", line], { cwd, env, input: "", encoding: "utf8" });
  if (/(^|\| )rulebook ([^'|>;&]|'[^']*')*$/.test(command)) {
    const [input, ...args] = shell(`rulebook() { cat; printf '\\0%s' "$@"; }; ${command}`).stdout.split("\0");
    return cli(args, { cwd, input, env: { PATH: env.PATH } });
  }
  const { status, stdout } = shell(`${command} 2>&1`);
  return { status, output: stdout };
}

test.for(PAGES.filter((page) => read(page).includes("```console")))("the examples in %s", async (page, { skip }) => {
  skip(page === "docs/teaching.md" && lacksJavaOrPython());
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
      else {
        const { status, output } = await run(sized(shortened(command), command), cwd, env);
        expect(output, command).toMatch(patternOf(expected));
        expect(status, `${command}\n${output}`).toBe(statusOf(expected));
      }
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

test("every problem code is in the manual", () => {
  const codes = /type ProblemCode =([^;]*)/.exec(read("src/engine/problems/problem.ts"))[1].match(/[a-z-]+/g);
  expect(codes.filter((code) => !read("docs/problems.md").includes(`\`${code}\``))).toEqual([]);
});

test("every command and every flag that --help lists is in the manual", async () => {
  const manual = read("docs/commands.md");
  const commands = (await cli("--help")).stdout.split("Commands:")[1].match(/(?<=^ {2})(?!help)[a-z]+/gm);
  expect(commands).toContain("simulate");
  for (const command of commands) {
    expect(manual).toMatch(new RegExp(`^#+ .*\\b${command}\\b`, "m"));
    const flags = (await cli([command, "--help"])).stdout.match(/(?<=^ {2})--[a-z-]+/gm);
    expect(
      flags.filter((flag) => !new RegExp(`${flag}(?![a-z-])`).test(manual)),
      command,
    ).toEqual([]);
  }
});
