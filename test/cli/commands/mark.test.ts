import { existsSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { programs } from "../../../src/node/programs.js";
import { cli, folderWith, HEAD, read, started } from "../../helpers.js";

const NODE = `"${process.execPath}" main.cjs`;
const HANG = "setInterval(() => {}, 1000);";
/** Starts a grandchild that never ends, and notes its id. */
const parentOf = (options) => `
const child = require("child_process").spawn(process.execPath, ["-e", "${HANG}"], ${JSON.stringify(options)});
require("fs").writeFileSync("pid", String(child.pid));
child.unref();`;

/** One that has died may wait for a while to be reaped. */
function isRunning(dir) {
  const pid = Number(read(dir, "pid"));
  try {
    return process.kill(pid, 0) && !(process.platform === "linux" && /\) Z /.test(read(`/proc/${pid}/stat`)));
  } catch {
    return false;
  }
}

async function runOf(source, more = {}) {
  const dir = folderWith({ "main.cjs": source });
  return { dir, ...(await programs.run({ command: NODE, dir, input: "a\n", seconds: 60, mostBytes: 1000, ...more })) };
}

test.each([
  ["hangs", HANG, { seconds: 0.1 }, { failure: "timed-out" }],
  ["crashes", 'console.error("Oops"); process.exit(3)', {}, { failure: "crashed", exit: 3, errors: "Oops\n" }],
  ["floods its errors", 'setInterval(() => console.error("x".repeat(1e6)))', {}, { failure: "flooded" }],
  ["is not there", "", { command: "./absent" }, { failure: "not-started" }],
  ["cmd.exe does not know", "", { command: `echo "'echo' is not recognized" >&2; exit 1` }, { failure: "not-started" }],
  ["has no folder", "", { dir: "absent" }, { failure: "not-started" }],
  ["reads no input", 'require("fs").closeSync(0)', { input: "a\n".repeat(1e5) }, { failure: undefined, output: "" }],
  ["prints in colour", 'console.log("\\x1b[2J\\x1b[1;31m5\\x1b[0m")', {}, { output: "5\n" }],
  ["opens /dev/stdin", 'console.log(require("fs").readFileSync("/dev/stdin", "utf8"))', {}, { output: "a\n\n" }],
])("a program that %s", async (_, source, more, run) => {
  expect(await runOf(source, more)).toMatchObject(run);
});

test("little is kept of a flood", async () => {
  const { failure, output } = await runOf('setInterval(() => console.log("x".repeat(1e6)))');
  expect([failure, output.length < 1e6]).toEqual(["flooded", true]);
});

test.each([
  ["inherit", "left-processes"],
  ["ignore", undefined],
])("a process that is left behind with stdio %j is ended", async (stdio, expected) => {
  const { dir, failure } = await runOf(parentOf({ stdio }));
  expect(failure).toBe(expected);
  await vi.waitFor(() => expect(isRunning(dir)).toBe(false), 10_000);
});

test("a process that leaves the group is not ended, and does not hold up the marking", async () => {
  const { dir, failure } = await runOf(parentOf({ stdio: "inherit", detached: true }));
  const wasRunning = isRunning(dir);
  process.kill(Number(read(dir, "pid")));
  expect([failure, wasRunning]).toEqual([undefined, true]);
});

const project = (more) =>
  folderWith({
    "content/g/game.yaml": `${HEAD}actions: { go: { say: Gone. }, stay: { say: Here. } }`,
    "scenarios/go.yaml": "game: g\nsteps: [go]",
    "scenarios/stay.yaml": "game: g\nsteps: [stay]",
    ...more,
  });

test("a crash costs one scenario, and a command that starts nowhere marks nothing", async () => {
  const source = 'if (require("fs").readFileSync(0, "utf8") === "go\\n") process.exit(1); console.log("Here.")';
  const cwd = project({ "a/main.cjs": source, "list.txt": "" });
  const result = await cli(["mark", "--run", NODE, "--in", "a", "list.txt", "--json"], { cwd });
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining("'list.txt' is no folder") });
  const scenarios = [
    { file: "scenarios/go.yaml", passed: false, step: 1, reason: "crashed" },
    { file: "scenarios/stay.yaml", passed: true, step: null },
  ];
  expect(result.json().programs).toMatchObject([{ dir: "a", passed: 1, failed: 1, scenarios }]);
  expect(await cli("mark --run ./absent --csv m.csv", { cwd })).toMatchObject({ status: 2, stdout: "" });
  expect(existsSync(`${cwd}/m.csv`)).toBe(false);
});

test.each(["SIGINT", "SIGTERM"])("%s ends the programs, and leaves the CSV alone", async (signal) => {
  const cwd = project({ "main.cjs": parentOf({}) + HANG, "start.sh": NODE, "m.csv": "old" });
  const { process: marker, sees, status } = started("mark --run sh<start.sh --seconds 600 --csv m.csv", cwd);
  await vi.waitFor(() => expect(read(cwd, "pid")).not.toBe(""), 30_000);
  marker.kill(signal);
  await sees("Stopped with 0 of 1 marked");
  expect([await status, read(cwd, "m.csv")]).toEqual([1, "old"]);
  await vi.waitFor(() => expect(isRunning(cwd)).toBe(false), 10_000);
});

test("--csv replaces earlier marks, and no other sort of file", async () => {
  const cwd = project({ "hidden.yaml": "state: {}", "content/g/cards.csv": "name\nImp", "old.csv": "old" });
  symlinkSync("hidden.yaml", `${cwd}/link.csv`);
  const statuses = await Promise.all(
    ["hidden.yaml", "link.csv", "content/g/cards.csv", "old.csv", "marks", "marks"].map(
      async (csv) => (await cli(["mark", "--run", "echo Gone.", "--csv", csv], { cwd })).status,
    ),
  );
  expect([statuses, read(cwd, "hidden.yaml")]).toEqual([[2, 2, 2, 1, 1, 1], "state: {}"]);
});

test.each([
  [["--run", "true", "--in", "a", "exam"], "Name the scenarios before --in"],
  [["--run", "true", "--in", "a", "exam/go.yaml"], "Name the scenarios before --in"],
  [["--run", "true", "--in", "a"], "several games: content/g, content/h"],
  [["exam", "--run", "exit 1", "--in", "a", "b"], "could not start in any folder"],
  [["exam", "--build", "./absent", "--run", "true", "--in", "a", "b"], "--build could not start in any folder"],
  [["exam", "--run", "true", "--ignore", "(bye"], "It must be a regular expression"],
  [["exam", "--run", "true", "--reporter", "gradescope", "--in", "a", "b"], "the results of one program"],
  [["exam", "--run", "true", "--reporter", "gradescope", "--json"], "not both"],
])("the marker's likely slips mark nothing: %j", async (args, message) => {
  const cwd = project({
    "content/h/game.yaml": `${HEAD}actions: { go: { say: Off. } }`,
    "scenarios/other.yaml": "game: h\nsteps: [go]",
    "exam/go.yaml": "game: g\nsteps: [go]",
    "a/main.cjs": "",
    "b/main.cjs": "",
  });
  const result = await cli(["mark", ...args, "--csv", "m.csv"], { cwd });
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(existsSync(`${cwd}/m.csv`)).toBe(false);
});

test("a class whose programs all crash after they have begun is marked", async () => {
  const cwd = project({ "a/main.cjs": "", "b/main.cjs": "" });
  expect((await cli(["mark", "--run", "echo Gone.; exit 1", "--in", "a", "b"], { cwd })).stdout).toContain("b: 0 of 2");
});

const RIGHT = 'read command; [ "$command" = go ] && echo Gone. || echo Here.';

test("--build runs once in each folder, and a failure costs every scenario", async () => {
  const cwd = project({
    "good/build.sh": `echo built >> log; echo '${RIGHT}' > main.sh`,
    "bad/build.sh": "seq 100 >&2; exit 3",
    "bad/main.sh": RIGHT,
  });
  const args = ["mark", "--build", "sh build.sh", "--run", "sh main.sh", "--in", "good", "bad"];
  const [good, bad] = (await cli([...args, "--json", "--feedback", "out"], { cwd })).json().programs;
  expect([good.points, read(cwd, "good/log")]).toEqual([2, "built\n"]);
  const notBuilt = { passed: false, reason: "not-built", exit: 3, errors: "1\n2\n3\n4\n5\n6\n7\n8\n9\n10" };
  expect(bad).toMatchObject({ points: 0, possible: 2, scenarios: [notBuilt, notBuilt] });
  expect(read(cwd, "out/bad.txt")).toContain("could not be built (status 3)\n  1\n  2\n");
});

test("--quit is sent last, and RULEBOOK_ROLLS is the scenario's own", async () => {
  const cwd = project({ "scenarios/stay.yaml": "game: g\nsteps: [go, go]" });
  const args = ["mark", "--run", "echo $RULEBOOK_ROLLS >> log; cat >> log", "--quit", "bye"];
  await cli(args, { cwd, env: { RULEBOOK_ROLLS: "[1]" } });
  expect(read(cwd, "log")).toBe("[]\ngo\nbye\n[]\ngo\ngo\nbye\n");
});

test("a scenario with nothing to compare gives no points, unless the game itself is silent", async () => {
  const cwd = project({ "scenarios/stay.yaml": "game: g" });
  expect((await cli("mark --run true --match numbers --json", { cwd })).json()).toMatchObject({
    leftOut: [{ file: "scenarios/go.yaml", reason: "uncompared" }],
    programs: [{ possible: 1, scenarios: [{ file: "scenarios/stay.yaml", passed: true }] }],
  });
  const alone = await cli("mark scenarios/go.yaml --run true --match numbers", { cwd });
  expect(alone).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("nothing to compare:\n  scenarios/go.yaml"),
  });
});

const WEIGHTED = { "scenarios/stay.yaml": "about: Staying <b>works</b>.\npoints: 2.5\ngame: g\nsteps: [go, stay]" };

test("--feedback writes a file for each program, and replaces no other sort of file", async () => {
  const cwd = project({ ...WEIGHTED, "class/ann/src/main.sh": "echo Gone.", "class/go/src/main.sh": "echo Off." });
  const mark = (out, ...dirs) => cli(["mark", "--run", "sh main.sh", "--feedback", out, "--in", ...dirs], { cwd });
  for (const _ of ["new", "again"]) expect((await mark("out", "class/ann/src", "class/go/src")).status).toBe(1);
  expect(read(cwd, "out/ann/src.txt")).toBe(`Marks for class/ann/src: 1 of 3.5 points
The program passed 1 of 2 scenarios.

scenarios/stay.yaml: 0 of 2.5 points
  Staying <b>works</b>.
  commands:
    go
    stay
  step 2 (stay): wrong output
    expected: Here.
    printed:  (no more)
`);
  expect(read(cwd, "out/go/src.txt")).toContain("printed:  Off.");
  writeFileSync(`${cwd}/scenarios/go.txt`, "> go\nGone.\n");
  expect(await mark("scenarios", "class/ann", "class/go")).toMatchObject({ status: 2, stdout: "" });
  expect(read(cwd, "scenarios/go.txt")).toBe("> go\nGone.\n");
});

test.each([
  [["."], ["ann.txt"]],
  [
    [".", "../bob"],
    ["ann.txt", "bob.txt"],
  ],
])("the feedback for %j is named after the folders, and stays in its own", async (dirs, names) => {
  const cwd = `${project({ "ann/main.sh": "", "bob/main.sh": "" })}/ann`;
  await cli(["mark", "../scenarios", "--run", "true", "--feedback", "out", "--in", ...dirs], { cwd });
  expect(readdirSync(`${cwd}/out`)).toEqual(names);
});

test("feedback tells of the line that --quit sends, and of what --match compares", async () => {
  const cwd = project({ "a/main.sh": "echo Off." });
  await cli(["mark", "--run", "sh main.sh", "--quit", "bye", "--match", "words", "--feedback", "out", "--in", "a"], {
    cwd,
  });
  expect(read(cwd, "out/a.txt")).toContain("    go\n    bye\n");
  expect(read(cwd, "out/a.txt")).toContain("printed:  Off.\n    Letter case and punctuation do not count.\n");
});

test("Gradescope gets a test for each scenario, which students do not see until the marks are published", async () => {
  const cwd = project({ ...WEIGHTED, "scenarios/odd.yaml": "game: g\ngiven: { title: Odd }" });
  const mark = async (...args) => (await cli(["mark", "--reporter", "gradescope", ...args], { cwd })).json();
  const visibility = "after_published";
  expect(await mark("--run", "echo Gone.")).toEqual({
    score: 1,
    output_format: "text",
    test_name_format: "text",
    test_output_format: "text",
    tests: [
      { name: "scenarios/go.yaml", score: 1, max_score: 1, status: "passed", output: "", visibility },
      {
        name: "scenarios/stay.yaml",
        score: 0,
        max_score: 2.5,
        status: "failed",
        output: expect.stringContaining("expected: Here."),
        visibility,
      },
    ],
  });
  expect(await mark("--run", "./absent", "--visibility", "visible")).toMatchObject({
    score: 0,
    tests: [{ output: expect.stringContaining("could not start"), visibility: "visible" }, {}],
  });
  expect((await mark("--run", "true", "--build", "echo Oops; false")).output).toContain("Oops");
});
