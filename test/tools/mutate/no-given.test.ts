import { expect, test } from "vitest";
import { loadedOf } from "../../../src/api/game.js";
import { MatchRunner } from "../../../src/engine/play/match-runner.js";
import { loadGame, mutate, UsageError } from "../../../src/index.js";
import { mutantsOf, mutatedGame } from "../../../src/tools/mutate/mutant.js";
import { cli, folderWith, gameOf, HEAD } from "../../helpers.js";

/** Buying and digging say little, so most wrong rules show only in a later `purse`. */
const MINE = `state:
  gold: 5
actions:
  dig: { do: [gold += 2] }
  buy:
    refuse:
      poor: { if: gold < 3, say: "1" }
    do:
      - gold -= 3
    say: "0"
views:
  purse: { say: "{gold}" }
endings:
  rich: { if: gold > 900000, say: Rich. }
`;

const said = ({ was, now }) => `${was} => ${now}`;
const marking = async (files, options, load) =>
  mutate(await loadGame("g", { files, ...load }), { noGiven: true, ...options });
const project = (sections, more) => ({ "content/g/game.yaml": HEAD + sections, ...more });
const fate = ({ survivors }, change) => {
  const survivor = survivors.find((one) => said(one) === change);
  return survivor ? (survivor.unmarkable ?? (survivor.caughtBy ? "written" : "missed")) : "caught";
};

test("each wrong rule that is said to be caught prints something else, with no invariant to stop it", async () => {
  const files = project(`${MINE}invariants:\n  solvent: gold >= 0\n`);
  const report = await marking(files, { write: "exam" });
  const { game } = loadedOf(await gameOf(MINE), "test");
  const printed = (rules, file) => {
    const match = new MatchRunner(rules, { seed: "0" });
    const commands = files[file.replace(".yaml", ".txt")].match(/(?<=^> ).*/gm) ?? [];
    return commands.flatMap((command) => match.send(command).lines);
  };
  const mutants = mutantsOf(game);
  expect(report.survivors.map(said)).toEqual(mutants.map(said));
  for (const [i, { caughtBy }] of report.survivors.entries())
    if (caughtBy) expect(printed(mutatedGame(game, mutants[i]), caughtBy)).not.toEqual(printed(game, caughtBy));
  expect(
    ["gold += 2 => gold -= 2", "gold < 3 => gold <= 3", "900000 => 900001"].map((one) => fate(report, one)),
  ).toEqual(["written", "written", "given"]);
  expect(report.written.map((file) => files[file]).join("")).not.toContain("given");
  const written = report.survivors.filter(({ caughtBy }) => caughtBy).length;
  expect(await marking(files, { write: "exam" })).toMatchObject({ ok: true, written: [], caught: written });
});

test("a given, an expect, an outcome and a bound catch nothing", async () => {
  const files = project(MINE.replace("gold: 5", "gold: { start: 5, min: 0 }"), {
    "content/g/mods/rich.yaml": "state: { gold: 7 }\n",
    "scenarios/given.yaml": "game: g\ngiven: { state: { gold: 3 } }\nsteps: [buy]\n",
    "scenarios/given.txt": "> buy\n0\n",
    "scenarios/modded.yaml": "game: g\nmods: [rich]\nsteps: [dig, purse]\n",
    "scenarios/quiet.yaml": "game: g\ntranscript: false\nsteps: [buy, dig, dig, dig, { expect: gold == 8 }]\n",
  });
  const report = await marking(files);
  expect(report).toMatchObject({ ok: false, scenarios: 1, leftOut: ["scenarios/given.yaml", "scenarios/modded.yaml"] });
  for (const change of ["gold < 3 => gold <= 3", "gold += 2 => gold -= 2"]) expect(fate(report, change)).toBe("missed");
  expect(fate(report, "gold < 3 => gold >= 3")).toBe("caught");
  await expect(marking(files, { write: "exam" }, { set: { gold: 1 } })).rejects.toThrow(UsageError);
});

test("a program is handed the draws, so wrong odds and a winner that is never said are missed", async () => {
  const duel = `state: { wins: 0, bouts: 0 }
actions:
  bout: { auto: true, do: [bouts += 1, { if: chance(0.5), do: [wins += 1] }] }
endings:
  over: { if: bouts == 3, winner: "'Ann'", say: "{wins}" }
`;
  const report = await marking(project(duel), { write: "exam" });
  expect(report.ok).toBe(true);
  expect(fate(report, "wins += 1 => wins -= 1")).toBe("written");
  const unseen = report.survivors.filter(({ was, now }) => now.startsWith("chance(0.") || was.startsWith("winner"));
  expect(new Set(unseen.map(({ unmarkable }) => unmarkable))).toEqual(new Set(["unprinted"]));
});

test("a program fails on a draw that it could not have made, even after other moves", async () => {
  const dice = `state: { total: 0 }
actions:
  roll: { do: ["total += randint(1, 6)"], say: "{60 // (total % 7)}" }
`;
  const report = await marking(project(dice), { write: "exam" });
  expect([fate(report, "6 => 5"), fate(report, "6 => 7")]).toEqual(["written", "unprinted"]);
});

test("a piece that moves only by spaces is seen, but the width of a column is not", async () => {
  const track = `state: { at: 0, width: 8 }
actions:
  hop: { do: [at += 1], say: "|{' ' * at}O" }
views:
  name: { say: "a {' ' * width}b" }
`;
  const report = await marking(project(track), { write: "exam" });
  expect([fate(report, "1 => 2"), fate(report, "8 => 9")]).toEqual(["written", "unprinted"]);
});

test("a suite that is written for a mod can be tested and marked, with and without naming the mod", async () => {
  const cwd = folderWith(project(MINE, { "hidden.yaml": "state: { gold: 4 }\n" }));
  const { status, stdout } = await cli(["mutate", "g", "--mod", "hidden.yaml", "--write", "exam", "--no-given"], {
    cwd,
  });
  expect(status).toBe(0);
  expect(stdout).toMatch(/Survivors that mark will miss, found to differ only from a 'given' start\n\n.*ending rich/);
  for (const mod of [[], ["--mod", "hidden.yaml"]]) {
    expect((await cli(["test", "exam", ...mod], { cwd })).status).toBe(0);
    const marks = JSON.parse((await cli(["mark", "exam", "--run", "echo", "--json", ...mod], { cwd })).stdout);
    expect(marks.leftOut).toEqual([]);
    expect(marks.programs[0].failed).toBeGreaterThan(0);
  }
});
