import { existsSync, symlinkSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { programs } from "../../../src/node/programs.js";
import { judge } from "../../../src/tools/mark/judge.js";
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
  const cwd = project({ "hidden.yaml": "state: {}" });
  symlinkSync("hidden.yaml", `${cwd}/link.csv`);
  const statuses = await Promise.all(
    ["hidden.yaml", "link.csv", "marks", "marks"].map(
      async (csv) => (await cli(["mark", "--run", "echo Gone.", "--csv", csv], { cwd })).status,
    ),
  );
  expect([statuses, read(cwd, "hidden.yaml")]).toEqual([[2, 2, 1, 1], "state: {}"]);
});

test.each([
  [["--run", "true", "--in", "a", "exam"], "Name the scenarios before --in"],
  [["--run", "true", "--in", "a", "exam/go.yaml"], "Name the scenarios before --in"],
  [["--run", "true", "--in", "a"], "several games: content/g, content/h"],
  [["exam", "--run", "exit 1", "--in", "a", "b"], "could not start in any folder"],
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

test("long lines are cut around their first difference", () => {
  const start = "word ".repeat(100);
  const question = { file: "a.yaml", replies: [{ step: 0, lines: [`${start}right`] }] };
  const { expected, actual } = judge(question, { output: `${start}wrong`, errors: "" });
  expect([expected?.slice(-5), actual?.slice(-5)]).toEqual(["right", "wrong"]);
});
