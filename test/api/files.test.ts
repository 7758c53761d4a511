import { describe, expect, test } from "vitest";
import { ContentError, check, loadGame, resume, runScenario, testScenarios } from "../../src/index.js";
import { cli, errorOf, folderWith, HEAD, read } from "../helpers.js";

const GAME = `${HEAD}state: { gold: 1 }\nactions:\n  dig: { do: [gold += 1], say: "Gold: {gold}." }\n`;

const project = (more = {}) => ({
  "content/mine/game.yaml": GAME,
  "content/mine/mods/rich.yaml": "state: { gold: 50 }",
  "scenarios/a.yaml": "game: mine\nsteps: [dig]\n",
  "scenarios/a.txt": "> dig\nGold: 2.\n",
  ...more,
});

describe("files", () => {
  test("stand in for the disk, for a name, a path, a mod and a scenario", async () => {
    const files = project();
    for (const name of ["mine", "./content/mine", "content\\mine\\", "/content/mine/game.yaml"]) {
      const game = await loadGame(name, { files, mods: ["rich"] });
      expect(game.start().send("dig").lines).toEqual(["Gold: 51."]);
    }
    expect((await runScenario("scenarios/a.yaml", { files })).transcript).toEqual(["> dig", "Gold: 2."]);
  });

  test("may be a Map, may hold bytes, and may be one game's alone", async () => {
    const files = new Map([["./game.yaml", new TextEncoder().encode(GAME)]]);
    expect((await loadGame(".", { files })).title).toBe("Test");
    expect(await check(undefined, { files })).toEqual({ problems: [] });
  });

  test("hide the disk, and the shipped games", async () => {
    for (const name of ["pig", "content/pig", `${process.cwd()}/content/pig`, "../../content/pig", "constructor"])
      expect((await errorOf(loadGame(name, { files: project() }))).code).toBe("file-missing");
  });

  test.each(["g/game.yaml", "/home/g/game.yaml"])("name %s in a problem as the caller does", async (path) => {
    const problem = await errorOf(loadGame(path, { files: { [path]: `${HEAD}sate: {}` } }));
    expect(problem).toMatchObject({ file: path, line: 3 });
  });

  test("cannot have two things at one path", async () => {
    await expect(loadGame(".", { files: { a: "", "./a": "" } })).rejects.toThrow("are the same file");
    await expect(loadGame(".", { files: { a: "", "a/b": "" } })).rejects.toThrow("both a file and a folder");
  });
});

describe("check and testScenarios", () => {
  const flawed = project({
    "content/mine/mods/bad.yaml": "views: { v: null }",
    "scenarios/b c.yaml": "game: mine\nsteps: [dig]",
    "scenarios/gone.txt": "> dig\n",
    "scenarios/typo.yaml": "game: mine\nsteps: [dgi]",
  });

  test("give what their commands print", async () => {
    const cwd = folderWith(flawed);
    const checked = await check(undefined, { files: flawed });
    expect(checked.problems).toHaveLength(3);
    expect(checked).toStrictEqual((await cli("check --json", { cwd })).json());
    const tested = await testScenarios([], { files: flawed, mod: "rich", set: { gold: 1 }, coverage: true });
    expect(tested).toMatchObject({ ok: false, passed: 1, failed: 2 });
    expect(tested).toStrictEqual(
      (await cli("test --reporter json --mod rich --set gold=1 --coverage", { cwd })).json(),
    );
  });

  test("a wrong golden file fails testScenarios, while runScenario reads none", async () => {
    const files = project({ "scenarios/a.txt": "> dig\nGold: 3.\n" });
    expect((await runScenario("scenarios/a.yaml", { files })).failures).toEqual([]);
    expect(await testScenarios("scenarios/a.yaml", { files })).toMatchObject({ ok: false, failed: 1 });
    expect(read("docs/library.md")).toMatch(/`runScenario\(.*reads no golden file.*`testScenarios`/);
  });

  test("no scenario at all is not ok", async () => {
    expect(await testScenarios([], { files: {} })).toMatchObject({ ok: false, passed: 0, failed: 0 });
  });

  test("update writes to the disk, or else to files", async () => {
    const files = project({ "scenarios/a.txt": "old", "scenarios/new.yaml": "game: mine\nsteps: [dig]" });
    const folder = folderWith(files);
    await testScenarios(`${folder}/scenarios`, { update: true });
    const { written } = await testScenarios("scenarios", { files, update: true });
    expect(written).toEqual(["scenarios/a.txt", "scenarios/new.txt"]);
    for (const file of written) expect([files[file], read(folder, file)]).toEqual(Array(2).fill("> dig\nGold: 2.\n"));
  });

  test("report progress, and stop at a signal with what they have", async () => {
    const stop = new AbortController();
    const seen = [];
    const onProgress = (done, total) => {
      seen.push([done, total]);
      stop.abort();
    };
    const options = { files: flawed, signal: stop.signal, onProgress };
    expect(await testScenarios([], options)).toMatchObject({ ok: false, passed: 1, failed: 0, interrupted: true });
    expect(await check([], { ...options, strict: true })).toMatchObject({ ok: false, interrupted: true });
    expect(seen).toEqual([[1, 3]]);
  });
});

describe("resume", () => {
  test("goes on as the match would have, needing none of its files", async () => {
    const files = { "game.yaml": read("content/pig/game.yaml") };
    const match = (await loadGame(".", { files })).start({ seed: 7 });
    match.send("roll");
    const twin = resume(match.save());
    for (let i = 0; i < 9; i++) expect(twin.send("roll")).toEqual(match.send("roll"));
    expect([twin.undo(), match.undo()]).toEqual([true, true]);
    expect(resume(twin.save()).transcript).toEqual(match.transcript);
  });

  test("keeps the game's name, its mods and the opponent for the next save", async () => {
    const save = (await loadGame("pig", { mods: ["one-turn"] })).start().save();
    const withOpponent = save.replace("steps:", "opponent: random\nsteps:");
    expect(resume(withOpponent).save()).toBe(withOpponent);
  });

  test("refuses what is no save, or one that was altered", async () => {
    const save = (await loadGame("pig")).start().save();
    for (const text of ["", "game: pig", "saves/mine.yaml", `${save}  One more line.\n`])
      expect(() => resume(text)).toThrow(ContentError);
  });
});
