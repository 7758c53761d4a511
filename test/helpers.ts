import { spawn, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { Readable, Writable } from "node:stream";
import { expect, onTestFinished, vi } from "vitest";
import { baseName } from "../src/engine/project/files.js";
import { modsOf } from "../src/engine/project/kinds.js";
import { gamesIn } from "../src/engine/project/project.js";
import { ContentError, Fault, loadGame } from "../src/index.js";
import { disk } from "../src/node/disk.js";

export const BIN = resolve("dist/rulebook.cjs");
export const madeFolders = [];

/** A new folder with these files in it. */
export function folderWith(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "rulebook-")));
  madeFolders.push(folder);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export const read = (...path) => readFileSync(join(...path), "utf8");

export const HEAD = "format: 1\ntitle: Test\n";

/** A tiny game from the sections of its one file, which start on line 3. */
export const gameOf = (sections, files = {}) => loadGame(folderWith({ "game.yaml": HEAD + sections, ...files }));

export const matchOf = async (sections, options = {}) => (await gameOf(sections)).start(options);

export function championsWith(mod, files = {}) {
  return loadGame("champions", { mods: [join(folderWith({ "mod.yaml": mod, ...files }), "mod.yaml")] });
}

const located = (p) => ({
  ...p,
  at: `${basename(p.file)}:${p.line}:${p.column}`,
  text: `${p.message}\n${p.hint ?? ""}`,
});

/** The errors of a load that must fail, each with `at` as "file:line:column" and its message and hint as `text`. */
export async function errorsOf(loading) {
  const error = await loading.then(
    () => expect.fail("it loaded"),
    (thrown) => thrown,
  );
  if (!(error instanceof ContentError)) throw error;
  return error.problems.filter(({ severity }) => severity === "error").map(located);
}

/** One mistake must give one message. */
export async function errorOf(loading) {
  const errors = await errorsOf(loading);
  expect(errors.map(({ at, message }) => `${at} ${message}`)).toHaveLength(1);
  return errors[0];
}

/** The warnings of a load that must succeed, in the form that `errorsOf` gives. */
export async function warningsOf(loading) {
  return (await loading).warnings.map(located);
}

export function faultOf(play) {
  try {
    play();
  } catch (error) {
    if (error instanceof Fault) return error;
    throw error;
  }
  return expect.fail("nothing faulted");
}

const NO_COLOURS = { NO_COLOR: undefined, FORCE_COLOR: undefined };
export const ENV = { ...process.env, ...NO_COLOURS };

const wordsOf = (args) => (typeof args === "string" ? args.split(" ") : args);

function resultOf({ status, stdout, stderr }) {
  expect(stderr).not.toMatch(/^\s+at .*:\d+:\d+\)?$/m);
  return { status, stdout, stderr, json: () => JSON.parse(stdout) };
}

async function runMain(args, { cwd = ".", input = "", env = {} }) {
  const { main } = createRequire(import.meta.url)("../dist/cli.cjs");
  const written = { stdout: [], stderr: [], output: [] };
  const sink = (name) =>
    new Writable({
      write(chunk, _encoding, done) {
        written[name].push(chunk);
        written.output.push(chunk);
        done();
      },
    });
  const streams = { stdin: Readable.from([Buffer.from(input)]), stdout: sink("stdout"), stderr: sink("stderr") };
  const home = process.cwd();
  for (const [name, value] of Object.entries({ ...NO_COLOURS, ...env })) vi.stubEnv(name, value);
  try {
    process.chdir(cwd);
    const status = await main(wordsOf(args), streams);
    const [stdout, stderr, output] = Object.values(written).map((chunks) => Buffer.concat(chunks).toString());
    return { ...resultOf({ status, stdout, stderr }), output };
  } finally {
    process.chdir(home);
    vi.unstubAllEnvs();
  }
}

let lastRun = Promise.resolve();

/**
 * Runs the built command line in this process. `output` holds both streams, as a terminal would show them. Calls wait
 * their turn, because a process has only one working folder.
 */
export function cli(args, options = {}) {
  const run = lastRun.then(() => runMain(args, options));
  lastRun = run.catch(() => {});
  return run;
}

/** Runs the built command line as a process of its own. That is much slower than `cli`. */
export function cliProcess(args, { cwd = ".", input = "", env = {} } = {}) {
  const options = { cwd, input, encoding: "utf8", env: { ...ENV, ...env } };
  return resultOf(spawnSync(process.execPath, [BIN, ...wordsOf(args)], options));
}

/** Starts the command line, to talk to it while it runs. `sees` waits for words that it has not yet seen. */
export function started(args, cwd = ".", nodeFlags = []) {
  const child = spawn(process.execPath, [...nodeFlags, BIN, ...args.split(" ")], { cwd, env: ENV });
  onTestFinished(() => void child.kill("SIGKILL"));
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (data) => {
      output += data;
    });
  }
  const sees = async (words) => {
    await vi.waitFor(() => expect(output).toContain(words), { timeout: 30_000, interval: 20 });
    output = output.slice(output.indexOf(words) + words.length);
  };
  return { process: child, sees, status: new Promise((done) => child.on("close", done)) };
}

/** Every shipped game, bare and with each of its mods. */
export const SHIPPED = gamesIn(disk, "content").flatMap((folder) =>
  [[], ...modsOf(disk, folder).map((mod) => [baseName(mod)])].map((mods) => ({ game: baseName(folder), mods })),
);
