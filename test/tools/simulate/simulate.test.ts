import { parseHTML } from "linkedom";
import { describe, expect, test } from "vitest";
import { loadNamed } from "../../../src/cli/game-flags.js";
import { hasChance } from "../../../src/engine/model/facts.js";
import { MatchRunner } from "../../../src/engine/play/match-runner.js";
import { plainState } from "../../../src/engine/play/plain-state.js";
import { Pacer } from "../../../src/tools/common/pacer.js";
import { GameCounter } from "../../../src/tools/simulate/play/counter.js";
import { faultSample, sampleOf } from "../../../src/tools/simulate/sample.js";
import { shareInterval } from "../../../src/tools/simulate/statistics/intervals.js";
import { histogram, mergeSummaries, summarise } from "../../../src/tools/simulate/statistics/summary.js";
import { cli, folderWith, HEAD, read, SHIPPED, started } from "../../helpers.js";
import { sized } from "../../size.js";

const simulate = async (args, cwd = ".") =>
  (await cli(["simulate", ...(typeof args === "string" ? args.split(" ") : args), "--json"], { cwd })).json();
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

describe("exact answers", () => {
  test("a duel lasts 11 rounds, with variance 10 and at least 6, ends 343 to -143, and is fair", async () => {
    const games = sized(40_000, 200_000);
    const [high, low] = ["max(f.power for f in fighters)", "min(f.power for f in fighters)"];
    const { moves, metrics, winners, endings } = await simulate([
      "text-fighter",
      "--games",
      `${games}`,
      "--metric",
      high,
      "--metric",
      low,
    ]);
    expect(Math.abs(moves.mean - 11)).toBeLessThan(4 * Math.sqrt(10 / games));
    expect(Math.abs(moves.sd ** 2 - 10)).toBeLessThan(0.2);
    expect([moves.min, metrics.round.mean, endings]).toEqual([6, moves.mean, { knockout: games, unfinished: 0 }]);
    expect([metrics[high], metrics[low]]).toMatchObject([
      { min: 343, max: 343 },
      { min: -143, max: -143 },
    ]);
    expect(Math.abs(winners.Justin / games - 0.5)).toBeLessThan(4 * Math.sqrt(0.25 / games));
  });

  test("a hold-at-20 turn of Pig is worth 8.1418", async () => {
    const worth = "players['Red'].score";
    const games = sized(40_000, 400_000);
    const { mean, sd } = (await simulate(`pig --mod one-turn --bot both_hold_at_20 --games ${games} --metric ${worth}`))
      .metrics[worth];
    expect(Math.abs(mean - 8.1418)).toBeLessThan((3 * sd) / Math.sqrt(games));
  });
});

test.each(SHIPPED)("quiet, specialised play agrees with full play: $game $mods", async ({ game: name, mods }) => {
  const { game } = loadNamed(name, { mod: mods });
  for (const bot of ["random", ...game.model.bots.keys()]) {
    const plan = { bots: [bot], seed: "s", moves: 40, tracks: [], metrics: [] };
    const counter = new GameCounter(game, plan);
    for (let number = 1; number <= sized(4, 25); number++) {
      const match = new MatchRunner(game, { seed: `s:${number}` });
      for (const { command } of (await sampleOf(game, plan, number)).script.steps) match.send(command);
      while (!counter.play(number));
      const [quiet, full] = [counter.engine, match.engine].map(({ machine }) => ({
        ...plainState(game, machine),
        ...machine.save(),
        counts: [...machine.outcomes],
        random: hasChance(game.model) && machine.save().random,
      }));
      expect(quiet).toEqual(full);
      counter.take();
    }
  }
});

test("the report is identical for any number of workers, and its counts agree with one another", async () => {
  const count = sized(401, 3001);
  const [one, ...others] = await Promise.all(
    sized([1, 2], [1, 2, 3]).map(async (workers) => {
      const { seconds: _, ...report } = await simulate(
        `champions --games ${count} --moves 9 --metric treasury/7 --vs resting --workers ${workers}`,
      );
      return report;
    }),
  );
  for (const other of others) expect(other).toEqual(one);
  const meets = one.arguments.filter(({ action }) => action === "meet");
  expect(sum(meets.map(({ outcomes }) => outcomes.won))).toBe(one.outcomes["meet.won"]);
  expect(sum(Object.values(one.outcomes))).toBe(Math.round(one.moves.mean * count));
  expect(sum(one.metrics["treasury/7"].histogram.map(({ games }) => games))).toBe(count);
  expect([one.moves.max, one.endings.defeat + one.endings.unfinished]).toEqual([9, count]);
  for (const { games, endings } of one.arguments) expect(sum(Object.values(endings))).toBe(games);
});

test("--vs tells a real difference from noise and from none", async () => {
  const game = `${HEAD}state: { a: 0, b: 0, c: 0 }\nopening: { do: ["a = randint(1, 99)", "b = randint(1, 99)", "c = randint(1, 99)"] }`;
  const mod = 'triggers: { t: { after: opening, do: [a += 2, "b = randint(1, 99)"] } }';
  const { differences } = (
    await simulate("g --vs m.yaml --games 500", folderWith({ "g/game.yaml": game, "m.yaml": mod }))
  ).variants[0];
  expect(differences.filter(({ kind }) => kind === "metric")).toMatchObject([
    { name: "a", difference: 2, interval: [2, 2], withinNoise: false },
    { name: "b", withinNoise: true },
    { name: "c", difference: 0, interval: [0, 0] },
  ]);
});

test("the command for a sample game gives a scenario with that ending", async () => {
  const cwd = folderWith();
  const { stdout } = await cli("simulate text-fighter --mod arena --games 50 --seed x --set round=5", { cwd });
  const [, command] = /victory:\n +rulebook (.*)/.exec(stdout);
  expect((await cli(`${command} --out scenarios/win.yaml`, { cwd })).status).toBe(0);
  expect((await cli("test", { cwd })).status).toBe(0);
  expect(read(cwd, "scenarios/win.txt")).toMatch(/Round 6[\s\S]*You win!\n$/);
});

describe("a fault is shrunk to a short scenario that shows it", () => {
  test.each([
    ["invariants:\n  solvent: not (champions['Ganfrank'] in army and treasury > 800)", [], "invariant 'solvent'"],
    ['actions: { discharge: { say: "{1 // (champion.fee - 300)}" } }', [], "division by zero"],
    ["about: Nothing.", ["--metric", "1 // len(army)"], "division by zero"],
  ])("%s", async (mod, flags, words) => {
    const cwd = folderWith({ "m.yaml": mod });
    const result = await cli(["simulate", "champions", "--mod", "m.yaml", "--games", "3000", "--json", ...flags], {
      cwd,
    });
    const { faults, fault, endings, games, outcomes, moves } = result.json();
    expect([result.status, faults + sum(Object.values(endings))]).toEqual([1, games]);
    expect(sum(Object.values(outcomes))).toBe(Math.round(moves.mean * (games - faults)));
    expect(fault.commands.length).toBeLessThan(5);
    expect(await cli("run s.yaml", { cwd: folderWith({ "m.yaml": mod, "s.yaml": fault.scenario }) })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(words),
    });
  });
});

describe("a fault in measuring a game", () => {
  const GAME = `${HEAD}enums: { Side: [A, B] }
state: { n: 0, side: { type: Side, start: A } }
actions: { go: { do: [n += 1] } }
endings: { over: { if: n > 1, winner: side } }
`;
  const BY_WINNER = "1 // (0 if winner == 'A' else 1)";
  const sampled = (more, metrics, signal) => {
    const { game } = loadNamed(folderWith({ "game.yaml": GAME + more }), {});
    const plan = { bots: ["random"], seed: "0", moves: 9, tracks: [], metrics };
    return faultSample(game, plan, { game: 1, commands: 2 }, new Pacer(signal));
  };

  test.each([
    ["a metric that reads the winner", "", [BY_WINNER], [{ command: "go" }, { command: "go" }]],
    ["a seat's score, even with no move", "turn: side\nscore: 1 // (n * 0 if it == side else 1)", [], []],
  ])("is only led up to where no expect can work it out: %s", async (_, more, metrics, steps) => {
    expect(await sampled(more, metrics)).toMatchObject({ reach: "leads", script: { steps } });
  });

  test("that there is no time to replay gets every expect that a scenario can have", async () => {
    const { script } = await sampled("score: 2 // n", [BY_WINNER, "1 // n"], AbortSignal.abort());
    expect(script.steps.slice(1)).toEqual([{ expect: "(1 // n) == (1 // n)" }, { expect: "(2 // n) == (2 // n)" }]);
  });
});

test("shrinking can be stopped at any step, and still gives a script for the fault", async () => {
  const actions = "actions: { go: { do: [n += 1] }, wait: { say: Later. } }";
  const { game } = loadNamed(
    folderWith({ "game.yaml": `${HEAD}state: { n: 0 }\n${actions}\ninvariants: { few: n < 9 }` }),
    {},
  );
  const plan = { bots: ["random"], seed: "0", moves: 99, tracks: [], metrics: [] };
  const stoppedAfter = (steps) => {
    let asked = 0;
    const signal = {
      get aborted() {
        return ++asked > steps;
      },
    };
    return faultSample(game, plan, { game: 1, commands: 98 }, new Pacer(signal));
  };
  const [unplayed, cut, whole] = await Promise.all([3, 50, Infinity].map(stoppedAfter));
  expect(unplayed).toMatchObject({ interrupted: true, script: { steps: [{ bot: "random", moves: 99 }] } });
  expect([cut, whole]).toMatchObject(
    [true, false].map((interrupted) => ({ interrupted, fault: { code: "invariant" } })),
  );
  expect([cut.script.steps.length > 9, whole.script.steps.length]).toEqual([true, 9]);
});

describe("simulation meets a limit that the optimised rules still pass", () => {
  const doubling = Array.from({ length: 11 }, (_, i) => `r${i + 1}: r${i} + r${i}`).join(", ");
  test.each([
    ["{ do: [x = sum(r0 + j for i in range(4000) for j in range(3000))] }", "10,000,000"],
    ["{ do: [{ for: i in range(99999), do: [x = (r11 + r11 + r11) % 2] }] }", "10,000,000"],
    ['{ say: "{x:60000}{x:60000}" }', "100,000"],
    [`{ do: [{ for: i in range(99999), say: ${"word ".repeat(50)}}] }`, "16 MB"],
  ])("%s", async (action, words) => {
    const cwd = folderWith({
      "g/game.yaml": `${HEAD}state: { x: 0 }\nrules: { r0: x + 1, ${doubling} }\nactions: { go: ${action} }`,
    });
    expect(await simulate("g --games 1 --moves 1", cwd)).toMatchObject({
      faults: 1,
      fault: { message: expect.stringContaining(words) },
    });
  });
});

test("--html overwrites no other kind of file", async () => {
  const cwd = folderWith({ "m.yaml": "precious" });
  expect([(await cli("simulate pig --games 1 --html m.yaml", { cwd })).status, read(cwd, "m.yaml")]).toEqual([
    2,
    "precious",
  ]);
});

test("the page has charts, fetches nothing, and keeps names as text", async () => {
  const evil = `</title><script>alert("&amp;")</script>`;
  const cwd = folderWith({
    "m.yaml": `title: '${evil}'\ndata: { champions: { '<img src=x>': { kind: Dragon, talks: no } } }`,
  });
  expect((await cli("simulate champions --mod m.yaml --vs gryphon --games 200 --html r.html", { cwd })).status).toBe(0);
  const { document } = parseHTML(read(cwd, "r.html"));
  expect(document.querySelectorAll("svg rect").length).toBeGreaterThan(50);
  expect(document.querySelectorAll("script, img, link, [src], [href]")).toHaveLength(0);
  expect(document.querySelector("h1").textContent).toContain(evil);
  expect([...document.querySelectorAll("svg text")].map((text) => text.textContent)).toContain("<img src=x>");
});

/** Loaded first, it says when the program has begun to listen for Ctrl-C. */
const SAYS_WHEN_LISTENING =
  'data:text/javascript,process.on("newListener", (n) => n === "SIGINT" && setTimeout(console.error, 0, "listening"))';

test.each([1, 2])("Ctrl-C reports the games so far, with %i worker(s)", async (workers) => {
  const child = started(`simulate text-fighter --games 1e12 --workers ${workers}`, ".", [
    "--import",
    SAYS_WHEN_LISTENING,
  ]);
  await child.sees("listening");
  child.process.kill("SIGINT");
  await child.sees("Stopped early.");
  expect(await child.status).toBe(0);
});

describe("statistics", () => {
  test("merged summaries equal the summary of the whole", () => {
    const values = Float64Array.from({ length: 3000 }, (_, i) => (i < 1000 ? i % 7 : (i * i) % 9973) - 500);
    const whole = summarise(values, true);
    const merged = [0, 1000, 2000]
      .map((from) => summarise(values.subarray(from, from + 1000), true))
      .reduce(mergeSummaries);
    expect(merged).toEqual({ ...whole, mean: expect.closeTo(whole.mean, 8), spread: expect.closeTo(whole.spread, 1) });
    for (const { from, to, games } of histogram(merged, 40))
      expect(games).toBe(values.filter((v) => v >= from && v < to).length);
  });

  test("an interval for a share is Wilson's", () => {
    expect(shareInterval(5, 10)).toEqual([expect.closeTo(0.2366, 4), expect.closeTo(0.7634, 4)]);
    expect(shareInterval(0, 10)).toEqual([0, expect.closeTo(0.2775, 4)]);
  });
});
