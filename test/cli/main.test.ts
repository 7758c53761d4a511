import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { quoteFor, shellOf } from "../../src/engine/problems/shell.js";
import { BIN, cli, ENV, folderWith, HEAD, read, started } from "../helpers.js";

/** Runs a line in which `rulebook` is the built command line. */
function inShell(line, cwd = folderWith()) {
  const env = { ...ENV, NODE: process.execPath, BIN };
  return spawnSync("sh", ["-c", `rulebook() { "$NODE" "$BIN" "$@"; }; ${line}`], { cwd, env, encoding: "utf8" });
}

describe("output that cannot be written", () => {
  test.runIf(existsSync("/dev/full")).each(["--help", "check pig", "play pig --seed 1 --bot hold_at_20"])(
    "is told, with status 2: %s",
    (args) => {
      const stderr = "error: standard output cannot be written: the disk is full\n";
      expect(inShell(`rulebook ${args} >/dev/full`)).toMatchObject({ status: 2, stderr });
    },
  );

  test("is told even if a part of it fitted", () => {
    const stderr = "error: standard output cannot be written: the file would be too large\n";
    expect(inShell("ulimit -f 1; rulebook schema pig >out.json")).toMatchObject({ status: 2, stderr });
  });

  test.each([
    ["check nowhere", 2],
    ["run wrong.yaml", 1],
    ["check pig", 0],
    ["play pig", 0],
    ["test wrong.yaml --watch", 0],
  ])("because its reader has left does not change the status: %s", async (args, status) => {
    const child = started(args, folderWith({ "wrong.yaml": "game: pig\nsteps: [roll]\nending: won" }));
    child.process.stdout.destroy();
    child.process.stderr.destroy();
    if (args.startsWith("play")) child.process.stdin.write("roll\n");
    expect(await child.status).toBe(status);
  });
});

describe("flags", () => {
  test.each([
    "solve pig --goal true --out=",
    "solve pig --goal true --out=scenarios/",
    "simulate pig --sample 1 --out=.",
    "simulate pig --html=",
    "simulate pig --vs=",
    "play pig --mod=",
    "play pig --save=",
    "play pig --save=saves/",
    "play --resume=",
    "new mine --from=",
    "new ",
  ])("with no name in a path are wrong usage, and nothing is written: %s", async (args) => {
    const cwd = folderWith();
    expect(await cli(args, { cwd })).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining("error: "),
    });
    expect(readdirSync(cwd)).toEqual([]);
  });

  test.each([
    "mark --run true --csv --json",
    "mark --run true --in --json",
    "simulate pig --games 1 --html --json",
    "simulate pig --games 1 --seed --rotate",
    "workbench pig --out --play-only",
    "run a.yaml --seed -h",
  ])("do not take the next flag for their value: %s", async (args) => {
    const cwd = folderWith();
    expect(await cli(args, { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining("is a flag") });
    expect(readdirSync(cwd)).toEqual([]);
  });

  test("take a value that only starts like a flag", async () => {
    expect((await cli("simulate pig --games 1 --metric -target --seed=--json")).stdout).toContain("seeds --json:1");
  });

  test("name one bot for one place", async () => {
    expect((await cli("play pig --against random --against hold_at_20")).status).toBe(2);
  });

  test.each([
    ["solve champions --goal treasury>5000 --goal treasury<900", "--goal", "treasury<900"],
    ["simulate pig --games 1 --games=2 --games 3 --metric 1 --metric 2", "--games", "3"],
    ["play pig --seed 1 --seed 2 --set target=5 --mod one-turn", "--seed", "2"],
  ])("for one value get one warning if they are repeated: %s", async (args, flag, last) => {
    const { status, stderr } = await cli(args);
    expect([status, stderr.match(/^warning.*/gm)]).toEqual([
      0,
      [`warning: ${flag} takes one value, so only the last is used: '${last}'`],
    ]);
  });
});

describe("a pattern that the shell left alone", () => {
  const cwd = folderWith({
    "content/bell/game.yaml": `${HEAD}actions: { ring: { say: Ding. } }`,
    "year (2)/b.yaml": "game: bell\ntranscript: false\nending: none",
    "year (2)/a.yaml": "game: bell\ntranscript: false\nending: none",
    "class/ann/main": "",
    "class/bob/main": "",
  });

  test.each([
    [["run", "year (2)/*.yaml"], "== year (2)/a.yaml ==\n\n== year (2)/b.yaml =="],
    [["test", "year (2)\\?.yaml"], "2 passed"],
    [["check", `${cwd}/content/*`], "ok      "],
    [["schema", "content/b*"], "$schema"],
    [["mark", "y*/a.yaml", "--run", "exit 0", "--in", "class/*"], "class/ann: 1 of 1\nclass/bob: 1 of 1"],
  ])("is expanded: %j", async (args, shown) => {
    expect(await cli(args, { cwd })).toMatchObject({ status: 0, stdout: expect.stringContaining(shown) });
  });

  test.each([
    ["test none/*", "there is no file or folder none/*"],
    ["play class/*", "matches 2 paths"],
    ["play --resume y*/*.yaml", "matches 2 paths"],
  ])("must match what is wanted: %s", async (args, message) => {
    expect(await cli(args, { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});

test("schema --out writes what schema prints, and replaces only a .json file", async () => {
  const cwd = folderWith({ "old.json": "{}", "mod.yaml": "title: Mine" });
  const statuses = await Promise.all(
    ["old.json", "mod.yaml"].map(async (out) => (await cli(`schema pig --out ${out}`, { cwd })).status),
  );
  expect([statuses, read(cwd, "mod.yaml")]).toEqual([[0, 2], "title: Mine"]);
  expect(read(cwd, "old.json")).toBe((await cli("schema pig")).stdout);
});

describe("advised commands", () => {
  test.each([
    ["scenarios\\a.yaml", "scenarios\\a.yaml", "scenarios\\a.yaml"],
    ["my games\\it's.yaml", `"my games\\it's.yaml"`, `"my games\\it's.yaml"`],
    ["hand=Ace,Two", '"hand=Ace,Two"', '"hand=Ace,Two"'],
    ['name == "Al"', '"name == ""Al"""', `'name == "Al"'`],
    ["it's $5 %OS%", `"it's $5 "^%"OS"^%""`, "'it''s $5 %OS%'"],
  ])("are quoted for cmd.exe and PowerShell: %s", (word, cmd, powershell) => {
    expect([quoteFor("cmd", word), quoteFor("powershell", word)]).toEqual([cmd, powershell]);
  });

  test("come back whole from a POSIX shell", () => {
    const word = `it's "$HOME" \\ \`a\` *`;
    expect(inShell(`printf %s ${quoteFor("posix", word)}`).stdout).toBe(word);
  });

  test("are for the shell that is in use", () => {
    const shells = [{ PROMPT: "$P$G" }, {}, { MSYSTEM: "MINGW64", PROMPT: "$P$G" }].map((env) => shellOf("win32", env));
    expect([...shells, shellOf("darwin", { PROMPT: "%" })]).toEqual(["cmd", "powershell", "posix", "posix"]);
  });
});
