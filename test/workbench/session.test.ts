import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { check, testScenarios } from "../../src/index.js";
import { disk } from "../../src/node/disk.js";
import { memoryFiles } from "../../src/tools/common/memory-files.js";
import { LiveGame } from "../../src/workbench/session/live-game.js";
import { pathFor, startingText } from "../../src/workbench/session/new-file.js";
import { newRecord, withEarlierGame, withSample } from "../../src/workbench/session/play-record.js";
import { HEAD } from "../helpers.js";
import { HUNCH, WELL } from "./games.js";

function liveOn(text, setup = {}) {
  const live = new LiveGame();
  const edit = (next) =>
    live.reload(memoryFiles({ "game.yaml": next }).reader, { game: ".", mods: [] }, { ...newRecord("1"), ...setup });
  expect(edit(text).broken).toBeUndefined();
  const settle = () => {
    while (live.playing.view.dueBot && !live.playing.view.isPaused) while (!live.letBotsMove());
  };
  const send = (...lines) => {
    for (const line of lines) {
      live.send(line);
      settle();
    }
  };
  return { live, edit, send, settle, view: () => live.playing.view };
}

describe("after an edit", () => {
  test("the first command that goes differently is marked against how it was played, through any edits", () => {
    const { live, edit, send, view } = liveOn(WELL);
    send("rest", "draw", "draw");
    for (const amount of [4, 40]) edit(WELL.replace("-= 3", `-= ${amount}`));
    expect(view().divergence).toEqual({ index: 1, was: ["Water: 7."] });
    expect(view().log.at(-1)).toMatchObject({ isRefused: true, lines: ["It is dry."] });
    edit(WELL);
    expect(view().divergence).toBeUndefined();
    edit(WELL.replace("water: 10", "water: 0"));
    expect(view().divergence).toMatchObject({ index: 1, outcomes: ["done", "dry"] });
    live.clearMark();
    expect(view().divergence).toBeUndefined();
  });

  test("a move that now faults holds up the rest, until the rule is mended", () => {
    const { edit, send, view } = liveOn(WELL);
    send("rest", "draw", "rest");
    edit(WELL.replace("-= 3", "-= 3 // buckets"));
    send("level", "nonsense");
    expect(view().halt).toMatchObject({ unplayed: 2, at: { file: "game.yaml", line: 13 } });
    edit(WELL);
    expect(view()).toMatchObject({ halt: undefined, divergence: undefined });
    expect(view().log.map(({ command }) => command)).toEqual([undefined, "rest", "level", "nonsense", "draw", "rest"]);
  });

  test.each([
    ["an error", `${WELL}score: nothing\n`],
    ["an opening that faults", `${WELL}opening: { say: "{1 // buckets}" }\n`],
  ])("%s leaves the last game playable", (_, text) => {
    const { edit, send, view } = liveOn(WELL);
    expect(edit(text).broken.at.line).toBe(21);
    send("draw");
    expect(view().log.at(-1).lines).toEqual(["Water: 7."]);
  });

  test("a bot that the rules lack is dropped, and an answer that they refuse waits", () => {
    const text = `${HEAD}state: { name: { start: Al, ask: Who? } }\nopening: { say: "{name}" }\n`;
    const { live, edit, view } = liveOn(text, { answers: [["name", "Bo"]], bots: ["gone"] });
    expect([view().log[0].lines, live.playing.record.bots]).toEqual([["Bo"], [null]]);
    edit(text.replace("Al", "5"));
    expect(view().log[0].lines).toEqual(["5"]);
    expect(view().notice.message).toContain("'Bo'");
    edit(text);
    expect(view().log[0].lines).toEqual(["Bo"]);
  });

  test("a flood of words is cut short, and a change at its very end is still marked", () => {
    const flood = (last) =>
      `${HEAD}actions: { go: { do: [{ for: i in range(50000), say: "Line {i}" }], say: ${last} } }`;
    const { live, edit, send, view } = liveOn(flood("One"));
    send("go");
    expect(view().log[1].lines.at(-1)).toBe("... and 49,901 more lines");
    expect([JSON.stringify(live.playing).length < 10_000, view().divergence]).toEqual([true, undefined]);
    edit(flood("Two"));
    expect(view().divergence.index).toBe(0);
  });

  test("no command is played for another seat, and taking the edit back gives the game back", () => {
    const { live, edit, send, settle, view } = liveOn(HUNCH, { bots: [null, "random"] });
    send("add 2", "add 1");
    const { log } = view();
    edit(HUNCH.replace("max: 2", "max: 1"));
    settle();
    expect(view()).toMatchObject({ divergence: { index: 0 }, halt: { unplayed: 3 } });
    edit(HUNCH.replace("start: Ann", "start: Bob"));
    settle();
    expect(view()).toMatchObject({ dueBot: "random", halt: { unplayed: 4 } });
    edit(HUNCH);
    expect(view()).toMatchObject({ log, halt: undefined, divergence: undefined });
    send("add 1");
    expect(live.playing.view.ending).toBe("over");
  });

  test.each(["clearMark", "undo"])("%s in a stopped game plays nothing for another seat, and loses nothing", (act) => {
    const { live, edit, send, view } = liveOn(HUNCH, { seesAll: true });
    send("add 1", "add 1", "add 2", "add 1");
    const { log } = view();
    const stricter = HUNCH.replace("max: 2", "max: 1");
    edit(stricter);
    live[act]();
    edit(`${stricter}about: Another edit.\n`);
    expect(view().halt.unplayed).toBe(act === "undo" ? 3 : 1);
    edit(HUNCH);
    expect(view()).toMatchObject({ log, halt: undefined });
  });

  test("a new move after Undo drops the rest", () => {
    const { live, edit, send, view } = liveOn(HUNCH, { seesAll: true });
    send("add 1", "add 2", "add 1");
    edit(HUNCH.replace("max: 2", "max: 1"));
    live.undo();
    send("add 1");
    edit(HUNCH);
    expect([view().log.length, view().halt]).toEqual([2, undefined]);
  });

  test("a move stays with its seat when the seats change places", () => {
    const { edit, send, view } = liveOn(HUNCH, { seesAll: true });
    send("add 1");
    const swapped = HUNCH.replace(/( +Ann: .*\n)( +Bob: .*\n)/, "$2$1");
    edit(swapped);
    expect(view().halt).toBeUndefined();
    edit(swapped.replace("start: Ann", "start: Bob"));
    expect(view().halt.unplayed).toBe(1);
  });

  test("a bot's secret move that is now refused is marked, and the refusal's words stay secret", () => {
    const { live, edit, send, view } = liveOn(HUNCH, { bots: [null, "random"] });
    send("add 1");
    edit(HUNCH.replace("    do:", "    refuse: { late: { if: turns > 0, say: Not with 9035. } }\n    do:"));
    expect(view().divergence).toEqual({ index: 1, was: ["Done."] });
    expect(view().log.at(-1)).toMatchObject({ command: "add", seat: "Bob", by: "random", isRefused: true });
    expect(JSON.stringify(view())).not.toContain("9035");
    live.clearMark();
    expect(view().divergence).toBeUndefined();
  });

  test("a fault stays on show while another file is opened", () => {
    const { reader } = memoryFiles({ "game.yaml": WELL.replace("-= 3", "-= 3 // buckets") });
    const live = new LiveGame();
    live.reload(reader, { game: ".", mods: [] }, newRecord("1"));
    live.send("draw");
    live.reload(reader, { game: ".", mods: [] }, newRecord("1"), "game.yaml");
    expect(live.playing.view.notice.hint).toContain("buckets = 0");
  });
});

describe("a button's move", () => {
  const SHOP = `${HEAD}kinds: { Ware: { table: wares, fields: { sold: { type: bool, default: false } } } }
data: { wares: { Old Rope: {}, Lamp: {} } }
actions: { buy: { takes: { ware: Ware }, refuse: { gone: { if: ware.sold, say: Gone. } }, do: [ware.sold = true] } }
`;

  test("is plain data, which names the same row after an edit has reordered the table", () => {
    const { live, edit, send, view } = liveOn(SHOP);
    const [button] = view().moves[0].buttons;
    expect(button).toEqual({ move: { action: "buy", args: ["Old Rope"] }, name: "buy Old Rope", label: "Old Rope" });
    edit(SHOP.replace("Old Rope: {}, Lamp: {}", "Lamp: {}, Old Rope: {}"));
    send(button.move);
    expect(live.playing.record.steps).toMatchObject([{ command: "buy Old Rope", result: { outcome: "done" } }]);
  });

  test.each([
    ["buy", ["Lamp"]],
    ["buy", ["Sword"]],
    ["buy", []],
    ["steal", ["Old Rope"]],
  ])("is not made unless it is legal: %s %j", (action, args) => {
    const { live, send, view } = liveOn(SHOP);
    send("buy Lamp", { action, args });
    expect(live.playing.record.steps).toHaveLength(1);
    expect(view().notice.message).toBe("The game has changed, so that move was not made.");
  });

  test("is not made for another seat", () => {
    const { send, view } = liveOn(HUNCH);
    const { move } = view().moves[0].buttons[0];
    send(move, move);
    expect(view().notice.message).toBe("It is the turn of Bob, so that move was not made.");
  });
});

describe("secrets", () => {
  test("nothing that is shown tells another seat's, whatever is played, undone or edited", () => {
    const acts = fc.array(fc.constantFrom("add 1", "add 2", "mine", "nonsense", "undo", "edit"), { maxLength: 8 });
    fc.assert(
      fc.property(acts, (all) => {
        const { live, edit, send, view } = liveOn(HUNCH.replace("turns == 6", "turns == 99"), {
          bots: [null, "random"],
        });
        for (const act of all) {
          if (act === "undo") live.undo();
          else if (act === "edit") edit(HUNCH.replace("turns == 6", "turns == 99").replace("9035", "9040"));
          else send(act);
          const subjects = [{ formula: "total" }, { table: "players", field: "code" }];
          const shown = JSON.stringify([
            view(),
            live.state(),
            live.explain(0),
            subjects.map((one) => live.presentValue(one)),
          ]);
          expect(shown).toMatch(/47\d\d/);
          expect(shown).not.toMatch(/90\d\d|137\d\d|"add \d","lines":\["Done."\]/);
          expect(view().divergence).toBeUndefined();
        }
      }),
      { numRuns: 25 },
    );
  });

  test("the page is handed over in a game whose only secrets are lines for one seat", () => {
    const { live, send, view } = liveOn(HUNCH.replace(", seen_by: self", "").replace("    secret: true\n", ""));
    send("add 1");
    expect([view().moves, view().log[1].lines]).toEqual([[], ["Yours is 4712.", "Done."]]);
    live.change({ viewer: 1 });
    expect([view().moves.length, view().log[1].lines]).toEqual([1, ["Done."]]);
  });

  test("a seat's log stays its own when the game ends, with no marks such as [to Ann]", () => {
    const { send, view } = liveOn(HUNCH.replace("turns == 6", "turns == 2"), { bots: [null, "random"] });
    send("add 1");
    expect(view().ending).toBe("over");
    expect(view().log.flatMap(({ lines }) => lines)).toEqual(["Yours is 4712.", "Done.", "Done."]);
  });

  test("a searching bot that would see them says what the game needs", () => {
    const { send, view } = liveOn(HUNCH, { bots: [null, "search"] });
    send("add 1");
    expect(view()).toMatchObject({ isPaused: true, notice: { hint: expect.stringContaining("guess:") } });
  });

  test("all is shown on request, and explained once the game has ended", () => {
    const { live, send, view } = liveOn(HUNCH, { bots: [null, "random"] });
    live.change({ seesAll: true });
    expect(live.presentValue({ formula: "total" })).toBe("13746");
    live.change({ seesAll: false });
    send("add 1", "add 1", "add 1");
    expect(view().ending).toBe("over");
    expect(live.explain(1)[0]).toMatchObject({ type: "call", name: "add" });
  });
});

test("a game that is kept as a scenario names its winner", () => {
  const { live, send } = liveOn(HUNCH.replace("total > 0 }", "total > 0, winner: player }"));
  live.change({ seesAll: true });
  send(...Array(6).fill("add 1"));
  expect(live.asScenario(memoryFiles({ "game.yaml": "" }).reader, "scenarios/a.yaml", "")[0][1]).toContain(
    "winner: Ann\n",
  );
});

test("a sample sets the game in progress aside, and is kept itself only if it is played on", () => {
  const sample = (seed) => ({ seed, steps: [{ command: "rest" }] });
  const watched = withSample(withSample(newRecord("mine"), sample("a")), sample("b"));
  expect(withEarlierGame(watched)).toMatchObject({ seed: "mine", setAside: [] });
  const { live, send } = liveOn(WELL, watched);
  send("draw");
  expect(withEarlierGame(live.playing.record)).toMatchObject({ seed: "mine", setAside: [{ seed: "b" }] });
});

test("bots that never stop pause, and undo then takes back one move", () => {
  const { live, settle, view } = liveOn(WELL, { bots: ["random"] });
  settle();
  expect([view().isPaused, view().log.length]).toEqual([true, 201]);
  live.undo();
  live.change({ seesAll: true });
  expect([view().isPaused, view().log.length]).toEqual([true, 200]);
});

test.each(["champions", "connect-four", "deck-builder", "hex", "kuhn-poker", "pie-fair", "pig", "text-fighter"])(
  "a game of %s by bots is the same when it is played again",
  (name) => {
    const [live, selection] = [new LiveGame(), { game: `content/${name}`, mods: [] }];
    live.reload(disk, selection, { ...newRecord("3"), bots: ["random", "random", "random"] });
    while (live.playing.view.dueBot && !live.playing.view.isPaused) live.letBotsMove();
    const { log, table, ending } = live.playing.view;
    live.reload(disk, selection, newRecord("unused"));
    expect(live.playing.view).toMatchObject({ log, table, ending, divergence: undefined, notice: undefined });
  },
);

test.each([".", "content/a b"])("each kind of new file is valid from the first, in the game %s", async (game) => {
  const files = { [`${game}/game.yaml`]: HEAD };
  for (const kind of ["mod", "rules", "scenario", "game"]) {
    const path = pathFor(kind, "new", game);
    files[path] = startingText(kind, path, game);
  }
  const { problems } = await check([game, "new"], { files });
  expect(problems.filter(({ severity }) => severity === "error")).toEqual([]);
  expect(await testScenarios([], { files, update: true })).toMatchObject({ ok: true, passed: 1 });
});
