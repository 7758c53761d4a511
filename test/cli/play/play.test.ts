import { rmSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { loadNamed } from "../../../src/cli/game-flags.js";
import { complete } from "../../../src/cli/play/help.js";
import { MatchRunner } from "../../../src/engine/play/match-runner.js";
import { SeatView } from "../../../src/engine/play/seat-view.js";
import { loadGame } from "../../../src/index.js";
import { cli, folderWith, HEAD, read, started } from "../../helpers.js";

const play = (args, lines, cwd = ".") => cli(`play ${args}`, { cwd, input: lines.join("\n") });

const DIE = `${HEAD}state: { total: 0, mine: true }
actions:
  roll: { help: Roll the die, let: { n: "randint(1, 1000)" }, do: [total += n, mine = not mine], say: "{n}" }
  undo: { say: The game's own. }
  trip: { do: [total += 1, total //= 0] }
bots: { other: [{ action: roll, if: not mine }] }`;
const dieProject = () => folderWith({ "content/die/game.yaml": DIE });

describe("piped commands", () => {
  test("give the plain transcript, with hints and the seed beside it", async () => {
    const { status, stdout, stderr } = await play("champions --set ruler=Jean", [
      "HIRE flimsi\r",
      "",
      "hier Golum",
      "quit",
      "army",
    ]);
    expect([status, stdout]).toEqual([
      0,
      `${read("scenarios/champions/rise-and-fall.txt").split("> hire Golum")[0]}> hier Golum\nNo such command.\n`,
    ]);
    expect(stderr).toMatch(/^Seed: \d+\n.*Did you mean 'hire'\?\n$/);
  });

  test("a game that plays itself just runs, even if the pipe stays open", async () => {
    expect((await play("text-fighter --seed 42", [])).stdout).toBe(read("scenarios/text-fighter/seeded-duel.txt"));
    expect(await started("play text-fighter").status).toBe(0);
  });

  test("help and moves come from the game, whose own commands go before the prompt's", async () => {
    const { stdout } = await play("die --seed 1", ["help", "moves", "undo"], dieProject());
    expect(stdout).toMatch(/ {2}roll +Roll the die\n/);
    expect(stdout).toContain("roll\nundo\ntrip\n> undo\nThe game's own.\n");
  });

  test("undo takes back draws, and the bot's replies", async () => {
    const { stdout } = await play(
      "die --seed 1 --bot other",
      ["roll", "roll", ":undo 2", "roll", "roll"],
      dieProject(),
    );
    const lines = stdout.trimEnd().split("\n");
    expect(lines).toHaveLength(16);
    expect(lines.slice(8)).toEqual(lines.slice(0, 8));
  });

  test("undo comes back from an ending", async () => {
    const { stdout } = await play("champions --set treasury=100", ["meet 1", "hire Neon", ":undo", "treasury"]);
    expect(stdout).toMatch(/The game is over.\n> treasury\nTreasury: 100 gulden\n$/);
  });

  test("a fault is shown and undone, :why explains it, and play goes on", async () => {
    const { status, stdout, stderr } = await play("die --seed 1", ["trip", ":why", "roll", ":why"], dieProject());
    expect([status, stderr]).toEqual([1, expect.stringContaining("game.yaml:7:28: fault: division by zero")]);
    expect(stdout).toContain("total //= 0: a fault");
    expect(stdout).toMatch(/drew (\d+)\n.*total 0 -> \1\n/);
  });
});

describe("saves", () => {
  test("replay after their content has changed or gone, and --current names the step that differs", async () => {
    const cwd = dieProject();
    const whole = (await play("die --seed 3 --bot other", ["roll", "nonsense", "roll"], cwd)).stdout;
    await play("die --seed 3 --bot other --save games/a.yaml", ["roll", "nonsense"], cwd);
    writeFileSync(`${cwd}/content/die/game.yaml`, DIE.replace('"{n}"', '"{n if mine == false else 0}"'));
    expect((await cli("run games/a.yaml", { cwd })).status).toBe(0);
    expect(await cli("run games/a.yaml --current", { cwd })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("first differs at step 2 (roll)"),
    });
    rmSync(`${cwd}/content`, { recursive: true });
    expect((await play("--resume games/a.yaml", ["roll"], cwd)).stdout).toBe(whole);
    expect((await cli("run games/a.yaml", { cwd })).stdout).toBe(whole);
  });

  test("lose no move when the process is killed", async () => {
    const cwd = folderWith();
    const child = started("play champions --save s.yaml", cwd);
    child.process.stdin.write("hire Golum\nmeet 2\n");
    await child.sees("Treasury: 620");
    child.process.kill("SIGKILL");
    await child.status;
    expect((await cli("run s.yaml --json", { cwd })).json().state.treasury).toBe(620);
  });

  test("hold any text, CSV rows and mods, from any folder", async () => {
    const files = {
      "m/mod.yaml": "data: { champions: c.csv }",
      "m/c.csv": 'name,kind,fee,weapon\n"No #1: {null}",Warrior,100,007\nnull,Warrior,100,~',
    };
    const cwd = folderWith(files);
    const args = [
      "play",
      "champions",
      "--mod",
      "m/mod.yaml",
      "--set",
      "ruler=  \x1b[1m'a': #\"",
      "--seed",
      "null",
      "--save",
      "far/away/s.yaml",
    ];
    const { stdout } = await cli(args, { cwd, input: "hire No #1: {null}\nhire null\n[oops]: \\\narmy" });
    expect(stdout).toContain("warrior with a 007");
    for (const flag of ["", " --current"]) {
      expect(await cli(`run s.yaml${flag}`, { cwd: `${cwd}/far/away` })).toMatchObject({ status: 0, stdout });
    }
  });

  test("from the library replay too", async () => {
    const match = (await loadGame("champions", { mods: ["random-challenges"] })).start({
      seed: 8,
      set: { ruler: "123", treasury: 5000 },
    });
    for (const command of ["hire Neon", "meet", "meet"]) match.send(command);
    expect(match.undo()).toBe(true);
    const cwd = folderWith({ "s.yaml": match.save() });
    for (const flag of ["", " --current"]) {
      expect((await cli(`run s.yaml --json${flag}`, { cwd })).json()).toMatchObject({
        transcript: match.transcript,
        state: { ruler: "123" },
        failures: [],
      });
    }
  });

  test("that are damaged, or are no saves, get a located error and are never overwritten", async () => {
    const cwd = folderWith();
    await play("champions --save good.yaml", ["hire Golum", "meet 2"], cwd);
    const good = read(cwd, "good.yaml");
    const cuts = [150, good.length >> 1, good.indexOf("transcript:"), good.length - 10].map((end) =>
      good.slice(0, end),
    );
    for (const text of [...cuts, good.replace("outcome: won", "outcome: lost"), "My shopping list\n"]) {
      writeFileSync(`${cwd}/bad.yaml`, text);
      for (const args of ["--resume bad.yaml", "champions --save bad.yaml"]) {
        expect(await play(args, ["hire Neon"], cwd)).toMatchObject({
          status: 2,
          stderr: expect.stringMatching(/bad.yaml:\d+:\d+: error: /),
        });
      }
      expect(read(cwd, "bad.yaml")).toBe(text);
    }
    expect((await play("champions", [":save bad.yaml", "treasury"], cwd)).stdout).toContain("> treasury");
    expect(read(cwd, "bad.yaml")).toBe("My shopping list\n");
  });

  test("of another game are kept when --save takes their name", async () => {
    const cwd = folderWith();
    await play("champions --save s.yaml", ["hire Golum"], cwd);
    const first = read(cwd, "s.yaml");
    await play("champions --save s.yaml", [], cwd);
    expect(read(cwd, "s.yaml.bak")).toBe(first);
  });
});

test(":record writes a short scenario that passes, and overwrites nothing", async () => {
  const cwd = folderWith();
  const lines = [
    "hire Golum",
    "hire Gollum",
    "hire Argon",
    "meet 1",
    ":undo",
    "meet 2",
    ":record scenarios/mine",
    "army",
    ":record scenarios/mine",
  ];
  expect((await play("champions --seed 4 --mod campaign --set ruler=Al", lines, cwd)).stderr).toContain(
    "mine.yaml exists already",
  );
  expect(read(cwd, "scenarios/mine.yaml")).toBe(`about: A game as it was played.
game: champions
mods: [campaign]
given:
  state:
    ruler: Al
seed: 4
steps:
  - hire Golum
  - { command: hire Argon, outcome: too_poor }
  - { command: meet 2, outcome: won }
ending: none
`);
  expect((await cli("test", { cwd })).stdout).toBe("1 passed, 0 failed\n");
});

test("Tab completes commands, and the arguments of legal moves first", () => {
  const match = new MatchRunner(loadNamed("champions", {}).game, { seed: "0" });
  match.send("hire Golum");
  expect(["hi", "FOR-", ":sa", "und"].map((line) => complete(new SeatView(match), line)[0])).toEqual([
    ["hire "],
    ["for_hire"],
    [":save "],
    ["undo"],
  ]);
  expect(complete(new SeatView(match), "hire g")).toEqual([["Ganfrank"], "g"]);
  expect(complete(new SeatView(match), "discharge ")[0]).toEqual(["Golum"]);
  expect(complete(new SeatView(match), "champion G")[0]).toEqual(["Ganfrank", "Golum"]);
});
