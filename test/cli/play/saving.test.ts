import { spawnSync } from "node:child_process";
import { chmodSync, mkdirSync, readdirSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { loadGame, runScenario } from "../../../src/index.js";
import { BIN, cli, cliProcess, ENV, folderWith, HEAD, read, started } from "../../helpers.js";
import { sized } from "../../size.js";

const play = (args, lines, cwd) => cli(`play ${args}`, { cwd, input: lines.join("\n") });
const commandsIn = async (cwd, name) => (await runScenario(`${cwd}/${name}`)).steps.map(({ command }) => command);

async function saveOf(...commands) {
  const match = (await loadGame("champions")).start();
  for (const command of commands) match.send(command);
  return match.save();
}

/** Makes the command line take its piped input for a person at a terminal. */
const AS_PERSON = ["--import", "data:text/javascript,process.stdin.isTTY=true"];

describe("two games on one save", () => {
  test("the later writer is refused, and goes on in a file of its own", async () => {
    const cwd = folderWith({ "s.yaml": await saveOf("hire Golum") });
    const first = started("play --resume s.yaml", cwd);
    await first.sees("> hire Golum");
    await play("--resume s.yaml", ["meet 2"], cwd);
    first.process.stdin.end("army\n:save mine.yaml\n");
    await first.sees("s.yaml cannot be written: something else has changed it");
    expect(await first.status).toBe(2);
    expect(await commandsIn(cwd, "s.yaml")).toEqual(["hire Golum", "meet 2"]);
    for (const name of ["s.2.yaml", "mine.yaml"]) expect(await commandsIn(cwd, name)).toEqual(["hire Golum", "army"]);
    expect(readdirSync(cwd)).toHaveLength(3);
  });

  test("that write at the same moment each keep their moves", async () => {
    const cwd = folderWith({ "s.yaml": await saveOf("hire Golum") });
    const moves = ["meet 1", "meet 2", "hire Neon", "army"];
    const games = moves.map(() => started("play --resume s.yaml", cwd));
    for (const game of games) await game.sees("> hire Golum");
    for (const [i, game] of games.entries()) game.process.stdin.end(moves[i]);
    expect((await Promise.all(games.map(({ status }) => status))).sort()).toEqual([0, 2, 2, 2]);
    const saved = await Promise.all(readdirSync(cwd).map(async (name) => (await commandsIn(cwd, name))[1]));
    expect(saved.sort()).toEqual(moves.toSorted());
  });

  test("a new date, another name for the file, and a lock that was left behind are no conflict", async () => {
    const cwd = folderWith({ "s.yaml": await saveOf("hire Golum") });
    symlinkSync("s.yaml", `${cwd}/latest`);
    // It takes three seconds to give up on a lock.
    if (sized(false, true)) mkdirSync(`${cwd}/.s.yaml.lock`);
    const game = started("play --resume latest", cwd);
    await game.sees("> hire Golum");
    utimesSync(`${cwd}/s.yaml`, 1, 1);
    game.process.stdin.end("army\n:save s.yaml\nmeet 2\n");
    expect(await game.status).toBe(0);
    expect(await commandsIn(cwd, "s.yaml")).toEqual(["hire Golum", "army", "meet 2"]);
    expect(readdirSync(cwd)).toEqual(["latest", "s.yaml"]);
  });
});

describe("a file that is there already", () => {
  test("is kept by :save and by --save, as is every earlier copy", async () => {
    const old = await saveOf("hire Golum");
    const cwd = folderWith({ "s.yaml": old, "s.yaml.bak": "Mine" });
    expect((await play("pig", ["roll", ":save s.yaml", "roll", ":save s.yaml"], cwd)).stderr).toContain(
      "now in s.yaml.2.bak",
    );
    const second = read(cwd, "s.yaml");
    await play("champions --save s.yaml", [], cwd);
    const copies = readdirSync(cwd).filter((name) => name.endsWith(".bak"));
    expect(copies.map((name) => read(cwd, name))).toEqual([old, second, "Mine"]);
  });

  test.each([
    ["--resume s.yaml", ["meet 2"]],
    ["pig --save s.yaml", []],
    ["pig", [":save s.yaml"]],
  ])("is left alone if it is read-only: play %s %s", async (args, lines) => {
    const old = await saveOf("hire Golum");
    const cwd = folderWith({ "s.yaml": old });
    chmodSync(`${cwd}/s.yaml`, 0o444);
    expect(await play(args, lines, cwd)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("it is read-only"),
    });
    expect([readdirSync(cwd), read(cwd, "s.yaml")]).toEqual([["s.yaml"], old]);
  });
});

describe("a save that cannot be written", () => {
  test("stops piped play, which shows no move that it has not saved", async () => {
    const old = await saveOf("hire Golum");
    const cwd = folderWith({ "s.yaml": old });
    const words = ["-c", 'ulimit -f 1; exec "$@"', "sh", process.execPath, BIN, "play", "--resume", "s.yaml"];
    const result = spawnSync("sh", words, { cwd, env: ENV, input: "meet 2\n:why\narmy\n", encoding: "utf8" });
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("s.yaml cannot be written") });
    expect(result.stdout).not.toMatch(/> meet 2|> army|Why/);
    expect([readdirSync(cwd), read(cwd, "s.yaml")]).toEqual([["s.yaml"], old]);
  });

  test("stops it even if the pipe stays open", async () => {
    const cwd = folderWith({ "s.yaml": await saveOf() });
    chmodSync(`${cwd}/s.yaml`, 0o444);
    const game = started("play --resume s.yaml", cwd);
    game.process.stdin.write("hire Golum\n");
    expect(await game.status).toBe(2);
  });

  test("lets a person play on, and :save names the file to use from then on", async () => {
    const cwd = folderWith({ "s.yaml": await saveOf() });
    chmodSync(`${cwd}/s.yaml`, 0o444);
    const game = started("play --resume s.yaml", cwd, AS_PERSON);
    game.process.stdin.end("hire Golum\n:save t.yaml\nmeet 2\n");
    await game.sees("Keep it with :save FILE");
    expect(await game.status).toBe(0);
    expect(await commandsIn(cwd, "t.yaml")).toEqual(["hire Golum", "meet 2"]);
  });
});

test("a save is synced before it takes its name, and its folder after", () => {
  const spy = `const fs = require("node:fs");
for (const name of ["fsyncSync", "renameSync"]) {
  const real = fs[name];
  fs[name] = (...args) => (console.error(name), real(...args));
}`;
  const cwd = folderWith({ "spy.cjs": spy });
  const { stderr } = cliProcess("play pig --seed 1 --save s.yaml", {
    cwd,
    env: { NODE_OPTIONS: "--require ./spy.cjs" },
  });
  expect(stderr).toBe("fsyncSync\nrenameSync\nfsyncSync\n");
});

describe("names that a transcript spells in another way", () => {
  const NAMES = ["A\u202eB", "C\x1b[1m D", "E\x7f\u0301", "F\\u202e", "F\x85"];
  const GAME = `${HEAD}kinds: { Card: { table: cards, fields: { cost: int } } }
data:
  cards:
${NAMES.map((name, i) => `    - { name: "${name.replace(/[^ -[\]-~]|\\/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`)}", cost: ${i} }`).join("\n")}
actions:
  "g\\u202eo": { say: Gone. }
  buy: { takes: { card: Card }, say: "{card.cost}" }
  swap: { takes: { mine: Card, yours: Card }, say: "{mine.cost} {yours.cost}" }`;
  const start = async (cwd) => (await loadGame(`${cwd}/content/g`)).start();

  test("resume from a save, and pass as a recorded scenario", async () => {
    const cwd = folderWith({ "content/g/game.yaml": GAME });
    const match = await start(cwd);
    const moves = match.legalMoves();
    expect(moves.map((move) => match.send(move).outcome)).toEqual(Array(31).fill("done"));
    writeFileSync(`${cwd}/s.yaml`, match.save());
    const resumed = await play("--resume s.yaml", [":record scenarios/a"], cwd);
    expect(resumed).toMatchObject({ status: 0, stdout: `${match.transcript.join("\n")}\n` });
    expect((await cli("test", { cwd })).stdout).toBe("1 passed, 0 failed\n");
  });
});

test("U+2028 and U+2029 end no line, in a save or in a transcript that a scenario holds", async () => {
  const cwd = folderWith({
    "g/game.yaml": `${HEAD}actions: { go: { say: "one\\u2028two\\u2029  three" } }`,
    "s.yaml": "game: ./g\nsteps: [go]\ntranscript: |\n  old\n",
  });
  const { stdout } = await play("./g --save save.yaml", ["go", "g\u2028o"], cwd);
  expect(stdout).toContain("one\u2028two\u2029  three\n");
  expect(await play("--resume save.yaml", [], cwd)).toMatchObject({ status: 0, stdout });
  await cli("test s.yaml --update", { cwd });
  expect((await cli("test s.yaml", { cwd })).stdout).toBe("1 passed, 0 failed\n");
});
