import { describe, expect, test } from "vitest";
import { resume } from "../../../src/index.js";
import { SKIRMISH } from "../../engine/play/table-games.js";
import { cli, folderWith, HEAD, read } from "../../helpers.js";

/** Each hand holds one word, which nothing public has. */
const WHISPER = `${HEAD}enums: { Side: [Ann, Bob] }
state:
  side: { type: Side, start: Ann }
  anns: { start: [apple], seen_by: "'Ann'" }
  bobs: { start: [banana], seen_by: "'Bob'" }
turn: side
opening:
  do: [{ say: "Yours: {anns}", to: "'Ann'" }, { say: "Yours: {bobs}", to: "'Bob'" }]
actions:
  hide:
    secret: true
    takes: { word: { type: text, from: anns if side == 'Ann' else bobs } }
    do: [side = 'Bob' if side == 'Ann' else 'Ann']
    say: Hidden.
  trip:
    secret: true
    takes: { word: { type: text, from: anns if side == 'Ann' else bobs } }
    do: ["anns.remove(bobs[0])"]
views:
  bobs: { say: "{bobs}" }
  anns: { say: "{anns}" }
bots:
  hider: [{ action: hide }]
  clumsy: [{ action: trip }]
  idle: [{ action: hide, if: false }]
`;
const project = () => folderWith({ "content/w/game.yaml": WHISPER, "content/s/game.yaml": HEAD + SKIRMISH });
const play = (args, lines, cwd = project()) => cli(`play ${args}`, { cwd, input: lines.join("\n") });

describe("--against", () => {
  test("shows one seat's game, which resumes alike and records in full", async () => {
    const cwd = project();
    const first = await play("w --seed 1 --against hider --as bob --save s.yaml", ["bobs", "hide banana"], cwd);
    const seen = "Yours: banana\n> hide\nHidden.\n> bobs\nbanana\n> hide banana\nHidden.\n> hide\nHidden.\n";
    expect(first).toMatchObject({ status: 0, stdout: seen, stderr: "" });
    expect(resume(read(cwd, "s.yaml")).save()).toContain("opponent: hider\nseat: Bob\n");
    const again = await play("--resume s.yaml", [":record kept", ":undo", ":moves"], cwd);
    expect(again.stdout).toBe(`${seen}hide banana\ntrip banana\n`);
    expect(again.stderr).toBe("Wrote kept.yaml and kept.txt.\nTook back 'hide banana'.\n");
    expect(read(cwd, "kept.yaml")).toContain("- { as: Ann, command: hide apple }");
    expect(read(cwd, "kept.txt")).toContain("[to Ann] Yours: apple\n[to Bob] Yours: banana\n> hide apple\n");
  });

  test("a fault tells no secret", async () => {
    const { status, stdout, stderr } = await play("w --seed 1 --against clumsy", ["trip apple", "bobs", "hide apple"]);
    expect([status, stdout]).toEqual([1, "Yours: apple\n> hide apple\nHidden.\n"]);
    expect(stderr).toMatch(/'trip apple' was undone.*bobs is secret from Ann.*'trip' was undone/s);
    expect(stderr).not.toContain("banana");
  });

  test.each([
    ["w --against hider --as Bobb", "there is no seat 'Bobb'"],
    ["champions --against random", "--against needs a game with seats"],
    ["champions --as Ann", "--as needs a game with seats"],
    ["w --against hider --bot hider", "give --against without --bot"],
    ["w --against hidr", "there is no bot 'hidr'"],
    ["w --against idle --as Bob", "it is the turn of Ann, and the bot 'idle' has no move"],
  ])("%s is an error", async (args, words) => {
    expect(await play(args, [])).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
  });
});

test("two people share a save, and what is typed out of turn leaves it alone", async () => {
  const cwd = project();
  await play("w --seed 1 --as Ann --save s.yaml", ["hide aple"], cwd);
  const saved = read(cwd, "s.yaml");
  const early = await play("--resume s.yaml --as Bob", ["hide apple", "hide", ":moves", "bobs", "anns", "what"], cwd);
  expect(early.stdout).toBe("Yours: banana\nIt is the turn of Ann.\n> bobs\nbanana\n> what\nNo such command.\n");
  expect(early.stderr).toContain("It is the turn of Ann, so that move was not made.\n".repeat(2));
  expect(early.stderr).toContain("that view would show what is secret from you");
  expect(read(cwd, "s.yaml")).toBe(saved);
  await play("--resume s.yaml --as Ann", ["hide apple"], cwd);
  await play("--resume s.yaml --as Bob", ["bobs", "hide banana"], cwd);
  const late = await play("--resume s.yaml --as Ann", [":undo"], cwd);
  expect(late.stdout).toMatch(/> hide apple\nHidden.\n> hide\nHidden.\n$/);
  expect(late.stderr).toBe("error: another seat has moved since, so nothing was taken back\n");
});

test("a shared save with secrets asks whose seat it is, and one with none does not", async () => {
  const cwd = project();
  const asked = { status: 2, stdout: "", stderr: expect.stringContaining("with --as: 'Ann' or 'Bob'") };
  await play("w --seed 1 --as Ann --save s.yaml", ["hide apple"], cwd);
  expect(await play("--resume s.yaml", [], cwd)).toMatchObject(asked);
  await play("--resume s.yaml --as Bob", ["hide banana"], cwd);
  expect(await play("--resume s.yaml --against hider", [], cwd)).toMatchObject(asked);
  await play("pig --seed 1 --as Red --save pig.yaml", [], cwd);
  expect((await play("--resume pig.yaml", [], cwd)).status).toBe(0);
});

describe("a bot that draws", () => {
  test("explains its preference and its candidates, but not to its opponent, as they show its hand", async () => {
    const cwd = project();
    expect((await play("s --seed 1 --against moody --save s.yaml", ["reroll 5", ":why"], cwd)).stdout).not.toContain(
      "moody",
    );
    const { stdout } = await cli("run s.yaml --why", { cwd });
    expect(stdout).toMatch(/bot moody follows its preference 1 \(play, if chance\(0.6\), best .*\n +\| +play .*: \d\n/);
  });

  test("plays a sample as it played the simulated game", async () => {
    const cwd = project();
    const metric = "players['Ann'].points*1000+sum(dice)*100000+foes[0].health";
    const args = "simulate s --bot moody --seed 7";
    const { metrics, moves } = (await cli(`${args} --games 1 --metric ${metric} --json`, { cwd })).json();
    await cli(`${args} --sample 1 --out one.yaml`, { cwd });
    const { state, data, copies, steps } = (await cli("run one.yaml --json", { cwd })).json();
    const pips = state.dice.reduce((sum, die) => sum + die);
    const measured = data.players.Ann.points * 1000 + pips * 100000 + copies.monsters[state.foes[0]].health;
    expect([steps.length, measured]).toEqual([moves.mean, metrics[metric].mean]);
  });
});
