import { describe, expect, test } from "vitest";
import { loadGame, odds, simulate } from "../../../dist/index.js";
import { cli, folderWith, read } from "../../helpers.js";
import { RACE, race } from "./race.js";

describe("a metric that reads it", () => {
  test("is given for each seat, by simulate and by odds", async () => {
    const options = { bot: ["fast", "slow"], metric: "it.at" };
    const [played, exact] = [await race(options), await odds(await loadGame("g", { files: RACE }), options)];
    expect(played.metrics).toMatchObject({ "it.at (Ann)": { mean: 6 }, "it.at (Bob)": { mean: 2 } });
    expect(exact.metrics).toMatchObject({ "it.at (Ann)": 6, "it.at (Bob)": 2 });
  });

  test("is one figure if a function gives it its own meaning", async () => {
    const metric = "best(players, it.at).at";
    expect((await race({ bot: "fast", metric })).metrics[metric].mean).toBe(6);
  });

  test("is shown even if it never varies", async () => {
    const { stdout } = await cli("simulate ./g --bot fast --games 5 --metric it.at", { cwd: folderWith(RACE) });
    expect(stdout).toMatch(/^it\.at \(Bob\) +6 /m);
  });
});

describe("a track", () => {
  test("has the mean after the opening and after each move", async () => {
    const { tracks } = await race({ bot: ["fast", "slow"], track: ["it.at", "turns"] });
    expect(Object.entries(tracks).map(([name, line]) => [name, line.map(({ mean }) => mean)])).toEqual([
      ["it.at (Ann)", [0, 3, 3, 6, 6]],
      ["it.at (Bob)", [0, 0, 1, 1, 2]],
      ["turns", [0, 1, 2, 3, 4]],
    ]);
  });

  test("ends at the metric's mean and interval, and changes no game", async () => {
    const [{ tracks, ...tracked }, plain] = await Promise.all(
      [["it.at"], []].map((track) => race({ games: 300, metric: "it.at", track })),
    );
    const { mean, interval } = plain.metrics["it.at (Ann)"];
    const close = (value) => expect.closeTo(value, 9);
    expect(tracks["it.at (Ann)"][4]).toEqual({ move: 4, games: 300, mean: close(mean), interval: interval.map(close) });
    expect({ ...tracked, seconds: 0 }).toEqual({ ...plain, seconds: 0 });
  });

  test("that faults has a scenario that shows where", async () => {
    const { faults, fault, tracks } = await race({ track: "1 // (turns - 2)" });
    expect([faults, fault.commands.length, tracks]).toEqual([20, 2, { "1 // (turns - 2)": [] }]);
    expect(fault.scenario).toContain("expect");
  });

  test("is drawn in the terminal and the page", async () => {
    const cwd = folderWith(RACE);
    const { stdout } = await cli("simulate ./g --games 20 --track turns --html r.html", { cwd });
    expect(stdout).toMatch(/^turns\nAfter move.*\n +0 +20 +0 .*●/m);
    expect(read(`${cwd}/r.html`)).toContain("turns, move by move");
  });
});

describe("an argument's value", () => {
  test("has how often it was taken when offered, and how often its chooser won", async () => {
    // A sprint is offered only for a seat's first move.
    const { arguments: values } = await race({ bot: ["fast", "slow"] }, "first_only.yaml");
    expect(values).toMatchObject([
      { value: "walk", offered: 80, taken: 40, choosers: 20, chooserWins: 0 },
      { value: "jog", offered: 80, taken: 20, choosers: 20, chooserWins: 20 },
      { value: "sprint", offered: 40, taken: 20, choosers: 20, chooserWins: 20 },
    ]);
  });

  test("is offered in a sample of a long run, which is the same on any number of workers", async () => {
    const [one, two] = await Promise.all([1, 2].map((workers) => race({ games: 600, workers, track: "it.at" })));
    expect(one.arguments[0].offered).toBe(4 * 208);
    expect({ ...one, seconds: 0 }).toEqual({ ...two, seconds: 0 });
  });

  test("that the bot never lists is no fault of the game", async () => {
    const files = {
      ...RACE,
      "m.yaml": "actions: { cheat: { refuse: { no: { if: 1 // turns > 0 } }, do: [turns += 1] } }",
    };
    const game = await loadGame("g", { files, mods: ["m.yaml"] });
    expect(await simulate(game, { bot: "fast", games: 5 })).toMatchObject({ faults: 0, draws: 5 });
  });
});

test("a run that could never be finished is given an estimate before any game is counted", async () => {
  const stopper = new AbortController();
  const estimates = [];
  const onEstimate = (estimate) => {
    estimates.push(estimate);
    stopper.abort();
  };
  const report = await race({ games: 1e12, workers: 1, signal: stopper.signal, onEstimate });
  const [{ seconds, games }] = estimates;
  expect([report.games, estimates.length, seconds > 60]).toEqual([0, 1, true]);
  expect((seconds / 1e12) * games).toBeLessThan(60);
});
