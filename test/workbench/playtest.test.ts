import { join } from "node:path";
import { expect, test } from "vitest";
import { check } from "../../src/index.js";
import { startingText } from "../../src/workbench/session/new-file.js";
import { NO_SEAT, newRecord } from "../../src/workbench/session/play-record.js";
import { Service } from "../../src/workbench/worker/service.js";
import { cli, folderWith, read } from "../helpers.js";
import { HUNCH, WELL, WELL_PROJECT } from "./games.js";

const RACE = `format: 1
title: Race
enums: { Runner: [Ann, Bob, Cy] }
state:
  runners: { start: 2, min: 2, max: 3, ask: How many? }
  goal: { start: 9, min: 1, ask: How far? }
  run: { type: map of Runner to int }
  moves: 0
rules:
  field: "[r for r in Runner][:runners]"
seats: field
turn: field[moves % runners]
score: run[it]
actions:
  step:
    takes: { far: { type: int, min: 1, max: 2 } }
    do: ["run[mover] += far + randint(0, 1)", moves += 1]
    say: "{mover} is at {run[mover]}."
endings:
  home: { if: "any(run[r] >= goal for r in field)", winner: "[r for r in field if run[r] >= goal]" }
`;
const RACE_PROJECT = { "content/race/game.yaml": RACE, "content/race/mods/head.yaml": "state: { moves: 1 }\n" };
const [RACING, WELL_ALONE] = ["race", "well"].map((name) => ({ game: `content/${name}`, mods: [] }));

function serviceOf(files) {
  const service = new Service();
  service.changeFiles(Object.entries(files));
  return service;
}

function play(service, ...lines) {
  for (const line of lines) {
    service.live.send(line);
    while (service.playing().view.dueBot && !service.playing().view.isPaused) service.letBotsMove();
  }
  return service.playing();
}

async function open(service, text, isWorkbench, on = RACING) {
  const { value } = await service.openSave(on, text, isWorkbench);
  return { ...service.reload(value.selection, value.record, true).playing, selection: value.selection };
}

const saidIn = ({ view }) => view.log.flatMap(({ lines }) => lines);
const repliesIn = ({ stdout }) => stdout.split("\n").filter((line) => line !== "" && !line.startsWith(">"));

test("the opening screen's seats follow the answers, and a bad answer is put in a player's words", async () => {
  const service = serviceOf(RACE_PROJECT);
  const answers = Object.entries({ runners: "3", goal: "far" });
  expect((await service.startForm(RACING, answers)).value).toMatchObject({
    seatNames: ["Ann", "Bob", "Cy"],
    levels: ["easy", "fair", "hard"],
    questions: [{ choices: ["2", "3"] }, { objection: "Give a whole number that is at least 1." }],
  });
  expect(service.setup(RACING, { answers, against: "easy" })).toBeUndefined();
  const botsAt = (against) => service.setup(RACING, { answers: answers.slice(0, 1), against, as: "Bob" }).bots;
  expect(["easy", "hard", "friends"].map(botsAt)).toEqual([
    ["search:8", null, "search:8"],
    ["search:5000", null, "search:5000"],
    [null, null, null],
  ]);
});

test("a game that cannot be searched offers no levels, and one with one seat offers nobody", async () => {
  const formOf = async (game) => (await serviceOf({ "game.yaml": game }).startForm({ game: ".", mods: [] }, [])).value;
  expect(await formOf(HUNCH)).toMatchObject({ levels: [], bots: ["random"] });
  expect(await formOf(WELL)).toMatchObject({ levels: [], bots: [] });
});

test("friends begin with nobody's secrets on show, and a person alone begins with their own", () => {
  const [service, on] = [serviceOf({ "game.yaml": HUNCH }), { game: ".", mods: [] }];
  const begun = (change) => JSON.stringify(service.reload(on, { ...newRecord("1"), ...change }, true).playing.view);
  expect(begun(service.setup(on, { answers: [], against: "friends" }))).not.toMatch(/4711|9035/);
  expect(begun({ bots: ["random", null], viewer: NO_SEAT }).match(/4711|9035/g)).toEqual(["9035"]);
});

test("a bot that is written for one side leaves the other seat to the person", async () => {
  const pig = serviceOf({ "game.yaml": read("content/pig/game.yaml") });
  const { leftSeats } = (await pig.startForm({ game: ".", mods: [] }, [])).value;
  expect([...leftSeats]).toEqual([["hold_at_20", "Red"]]);
  const { stderr } = await cli("workbench pig --play-only --against hold_at_20 --as blue", { cwd: folderWith() });
  expect(stderr).toContain("no move as 'Red'");
});

test.each([
  ["'Ann'", [null, "random"], "You win"],
  ["'Ann'", [null, null], "Ann wins"],
  ["'Bob'", [null, "random"], "Bob wins"],
  ["field", [null, "random"], "You and Bob share the win"],
  ["field[:0]", [null, "random"], "Nobody wins"],
  ["", [null, "random"], "A draw"],
])("the winner %s, with the bots %j, is told as %s", (winner, bots, headline) => {
  const game = RACE.replace(/home: .*/, `home: { if: moves == 1${winner && `, winner: "${winner}"`} }`);
  const service = serviceOf({ "content/race/game.yaml": game });
  service.reload(RACING, { ...newRecord("1"), bots }, true);
  expect(play(service, "step 2").result.headline).toBe(headline);
});

test.each([
  ["1000 * moves if it == 'Bob' else 2", ["1,000", "2"]],
  ["3 if it == 'Bob' else -3", ["3 ahead", "3 behind"]],
])("the score %s is shown as %j", (score, shown) => {
  const game = RACE.replace("score: run[it]", `score: ${score}`).replace(/home: .*/, "home: { if: moves == 1 }");
  const service = serviceOf({ "content/race/game.yaml": game });
  service.reload(RACING, newRecord("1"), true);
  expect(play(service, "step 2").result.scores).toEqual([
    { name: "Bob", score: shown[0] },
    { name: "Ann", score: shown[1] },
  ]);
});

test("a game that plays itself names its winner, who is not the person", () => {
  const service = serviceOf({ "game.yaml": read("content/text-fighter/game.yaml") });
  service.reload({ game: ".", mods: [] }, newRecord("1"), true);
  expect(service.live.playing.result.headline).toMatch(/^(Justin|Ho Yin) wins$/);
});

test("a game goes from the page to the prompt and back, with its bots, seat, answers and mod", async () => {
  const page = serviceOf(RACE_PROJECT);
  const selection = { ...RACING, mods: ["content/race/mods/head.yaml"] };
  const setup = page.setup(selection, { answers: [["runners", "3"]], against: "easy", as: "Bob" });
  page.reload(selection, { ...newRecord("5"), ...setup }, true);
  play(page, "step 1");
  const cwd = folderWith({ "save.yaml": page.live.asSave() });
  const atPrompt = repliesIn(await cli("play --resume save.yaml", { cwd, input: "step 2\n" }));
  expect(atPrompt).toHaveLength(6);
  expect(saidIn(play(page, "step 2"))).toEqual(atPrompt);

  const friend = serviceOf({ "content/race/game.yaml": RACE });
  const opened = await open(friend, read(cwd, "save.yaml"), false);
  expect([saidIn(opened), opened.record.bots]).toEqual([atPrompt, setup.bots]);
  expect(opened.record.answers).toContainEqual(["runners", "3"]);
  expect(saidIn(play(friend, "step 1"))).toEqual(saidIn(play(page, "step 1")));
  const project = folderWith({ ...RACE_PROJECT, "save.yaml": friend.live.asSave() });
  expect(await cli("run --current save.yaml", { cwd: project })).toMatchObject({ status: 0 });
});

test.each(["pig", "champions", "masks-5c8d740", "riddle-5c8d740", "market-7bf5a39", "harbour-5c8d740"])(
  "the save %s of format 1 opens in the page, and is written again in that format",
  async (name) => {
    const text = read(join("test/saves", `${name}.yaml`));
    const [, title] = /^ {2}title: (.*)$/m.exec(text);
    const service = serviceOf({ "content/race/game.yaml": `format: 1\ntitle: ${title}\n` });
    const { view } = await open(service, text, false);
    expect([view.halt, view.divergence]).toEqual([undefined, undefined]);
    const again = service.live.asSave();
    const movesOf = (save) => save.match(/^ {2}- \{ command: (?!.*(unknown_command|bad_argument)).*/gm);
    expect(movesOf(again)).toEqual(movesOf(text));
    expect(again).toContain("\nformat: 1\n");
    expect(await cli("run save.yaml", { cwd: folderWith({ "save.yaml": again }) })).toMatchObject({ status: 0 });
  },
);

test("the workbench finds a playtest's mod, steps through it, and keeps its own rules only if it must", async () => {
  const friend = serviceOf({ "content/well/game.yaml": WELL.replace("water: 10", "water: 100") });
  friend.reload(WELL_ALONE, newRecord("1"), true);
  play(friend, "draw", "draw");
  const save = friend.live.asSave();
  const bench = serviceOf(WELL_PROJECT);
  const { selection, record } = await open(bench, save, true, WELL_ALONE);
  expect([selection.mods, record.save]).toEqual([["content/well/mods/deep.yaml"], undefined]);
  bench.live.change({ ahead: 1 });
  expect([saidIn(bench.playing()), bench.playing().record.steps.length]).toEqual([["Water: 97."], 2]);

  const changed = serviceOf({ "content/well/game.yaml": WELL });
  expect(saidIn(await open(changed, save, true, WELL_ALONE))).toEqual(["Water: 97.", "Water: 94."]);
  changed.live.change({ save: undefined });
  expect(changed.playing().view.divergence).toMatchObject({ index: 0, was: ["Water: 97."] });
  expect((await serviceOf(RACE_PROJECT).openSave(RACING, save, false)).notice.message).toContain("game of 'Well'");
  expect((await bench.openSave(WELL_ALONE, save.slice(0, -20), true)).notice.message).toMatch(/does not replay/);
});

test("the template for two players has no problem, and bots can finish it", async () => {
  const files = { "content/race/game.yaml": startingText("cardGame", "content/race/game.yaml", RACING.game) };
  expect((await check(["race"], { files })).problems).toEqual([]);
  const service = serviceOf(files);
  service.reload(RACING, { ...newRecord("1"), bots: ["random", "search:8"] }, true);
  expect(play(service, "").result.scores).toHaveLength(2);
});

test.each([
  ["--against easy", "give --play-only too"],
  ["--play-only --against hrad", "Give 'easy', 'fair', 'hard' or 'friends'."],
  ["--play-only --against best", "cannot play 'Race' against 'best'"],
  ["--play-only --as Cy", "there is no seat 'Cy'"],
  ["--play-only --set runners=9", "above its max"],
])("workbench %s is refused", async (flags, message) => {
  const { status, stderr } = await cli(`workbench ${flags}`, { cwd: folderWith(RACE_PROJECT) });
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test("a page to play every shipped game is under 1.2 MB, which leaves room below the limit of 1.3", async () => {
  const cwd = folderWith();
  await cli("workbench --play-only", { cwd });
  expect(Buffer.byteLength(read(cwd, "workbench.html"))).toBeLessThan(1_200_000);
});
