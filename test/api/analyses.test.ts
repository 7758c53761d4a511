import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
// Workers are started from the built package.
import { ContentError, loadGame, runScenario, simulate, solve, UsageError } from "../../dist/index.js";
import { cli, folderWith, HEAD } from "../helpers.js";
import { sized } from "../size.js";

const filesOf = (sections, mod = "about: Nothing.") => ({ "g/game.yaml": HEAD + sections, "m.yaml": mod });
const gameOf = (...texts) => loadGame("g", { files: filesOf(...texts) });
const timeless = (report) => ({ ...report, seconds: 0 });

const ENDLESS = "state: { n: 0 }\nactions: { go: { do: [n += 1] } }\n";
const SLOW = "sum(1 for i in range(1000) for j in range(1000))";

/** Options that give the signal once this much is done. */
function stoppingAt(count) {
  const controller = new AbortController();
  return { signal: controller.signal, onProgress: (done) => done >= count && controller.abort() };
}

describe("the library gives what the command's JSON holds", () => {
  test("simulate, where the mod of vs goes before set", async () => {
    const game = await loadGame("champions", { set: { treasury: 900 } });
    const report = await simulate(game, { games: 200, moves: 9, seed: 4, metric: "len(army)", vs: "resting" });
    const flags = "--set treasury=900 --games 200 --moves 9 --seed 4 --metric len(army) --vs resting --json";
    expect(timeless(report)).toStrictEqual(timeless((await cli(`simulate champions ${flags}`)).json()));
    const modded = await loadGame("g", { files: filesOf(ENDLESS, "state: { n: 5 }"), set: { n: 7 } });
    expect((await simulate(modded, { games: 1, moves: 0, vs: "m.yaml" })).variants[0].metrics.n.mean).toBe(7);
  });

  test("a sample", async () => {
    expect(await simulate(await loadGame("pig"), { sample: 3 })).toStrictEqual(
      (await cli("simulate pig --sample 3 --json")).json(),
    );
  });

  test("solve", async () => {
    const report = await solve(await loadGame("champions"), { goal: "len(army)==2" });
    expect(report).toStrictEqual((await cli("solve champions --goal len(army)==2 --json")).json());
    expect(report.commands).toHaveLength(2);
  });

  test("warnings from play, from workers too", async () => {
    const game = await gameOf(
      "state: { n: 0 }\nscore: n\nactions: { add: { do: [n += 1] }, split: { do: [n = 1 // (n - 1)] } }",
    );
    const { warnings } = await simulate(game, { games: 2, moves: 3, bot: "search:20", workers: 2 });
    expect(warnings).toMatchObject([{ code: "fault-ahead" }]);
  });

  test("a fault, which is not thrown", async () => {
    const game = await gameOf(`${ENDLESS}invariants: { small: n < 3 }`);
    for (const { fault } of [await simulate(game, { games: 5 }), await solve(game, { goal: "false" })])
      expect(fault).toMatchObject({ commands: ["go", "go", "go"], message: expect.stringContaining("n = 3") });
  });
});

test.each([
  [simulate, { games: 0 }, UsageError, "games must be a whole number from 1 up, not 0"],
  [simulate, { moves: "5" }, UsageError, "not the string '5'"],
  [simulate, { metrics: ["n"] }, UsageError, "Did you mean 'metric'?"],
  [simulate, { sample: 1, vs: "m.yaml" }, UsageError, "does not go with"],
  [simulate, { bot: "randon" }, ContentError, "there is no bot"],
  [simulate, { metric: "m" }, ContentError, "'m'"],
  [solve, {}, UsageError, "goal must be a string"],
  [solve, { goal: "n" }, ContentError, "a bool"],
])("bad options are refused: %$", async (analyse, options, kind, words) => {
  const error = await analyse(await gameOf(ENDLESS), options).catch((thrown) => thrown);
  expect([error instanceof kind, error.message]).toEqual([true, expect.stringContaining(words)]);
});

describe.each([1, 2])("a signal, with %i worker(s)", (workers) => {
  test("stops a game that never ends, and counts it on neither side", async () => {
    const game = await gameOf(`${ENDLESS}endings: { over: { if: n == 3 } }`, "endings: { over: { if: n < 0 } }");
    const report = await simulate(game, { moves: 1e12, vs: "m.yaml", workers, signal: AbortSignal.timeout(200) });
    expect(report).toMatchObject({ interrupted: true, games: 0, variants: [{ games: 0, differences: [] }] });
  });

  test("leaves the report of the first games, on both sides", async () => {
    const game = await gameOf(
      "state: { n: 0 }\nactions: { go: { do: ['n = randint(1, 99)'] } }",
      "triggers: { slow: { after: go, do: ['n += sum(1 for i in range(5000))'] } }",
    );
    const options = { moves: 50, vs: "m.yaml", workers };
    const {
      games,
      interrupted,
      metrics,
      variants: [vs],
    } = await simulate(game, { ...options, games: 9000, ...stoppingAt(1) });
    const whole = await simulate(game, { ...options, games, workers: 1 });
    expect([interrupted, vs.games]).toEqual([true, games]);
    expect([metrics.n.histogram, vs.metrics.n.histogram]).toEqual([
      whole.metrics.n.histogram,
      whole.variants[0].metrics.n.histogram,
    ]);
  });
});

test("a slow comparison is the same for any number of workers", async () => {
  const game = await gameOf(
    "state: { n: 0.0, k: 0 }\nactions: { go: { do: ['n = randint(1, 99) / 7', 'k = sum(1 for i in range(randint(1, 90000)))'] } }",
  );
  const [one, two] = await Promise.all(
    [1, 2].map((workers) => simulate(game, { games: sized(60, 150), moves: 5, vs: "m.yaml", workers })),
  );
  expect(timeless(one)).toEqual(timeless(two));
});

test("a signal stops a search of slow moves, and a sample that never ends", async () => {
  const game = await gameOf(`state: { n: 0 }\nactions: { go: { do: ["n += ${SLOW}"] } }`);
  expect(await solve(game, { goal: "false", moves: 1e9, ...stoppingAt(1) })).toMatchObject({ stop: "interrupted" });
  expect(await simulate(game, { sample: 1, moves: 1e9, signal: AbortSignal.timeout(20) })).toMatchObject({
    interrupted: true,
    scenario: expect.stringContaining("The start of"),
  });
});

test("a sample that would outgrow memory is refused", async () => {
  const game = await gameOf('actions: { go: { say: "{1:90000}" } }');
  await expect(simulate(game, { sample: 1, moves: 1e9 })).rejects.toThrow("too long for a scenario");
});

test("a fault too far in to replay still gets a scenario that shows it", async () => {
  const files = filesOf(`${ENDLESS}invariants: { small: n < 1000002 }`);
  const { fault } = await simulate(await loadGame("g", { files }), { games: 1, moves: 1e9 });
  expect(fault.scenario).toContain("{ bot: random, moves: 1000002 }");
  const short = { ...filesOf(`${ENDLESS}invariants: { small: n < 3 }`), "s.yaml": fault.scenario };
  expect(JSON.stringify((await runScenario("s.yaml", { files: short })).failures)).toContain("small");
});

test("workers start whatever flags Node was given, and let the program end", () => {
  const script = `import { loadGame, simulate } from "${new URL("../../dist/index.js", import.meta.url)}";
    console.log((await simulate(await loadGame("pig"), { games: 100, workers: 2 })).games);`;
  const options = { cwd: folderWith(), encoding: "utf8", env: { NO_COLOR: "1" } };
  expect(spawnSync(process.execPath, ["--input-type=module", "-e", script], options).stdout).toBe("100\n");
});
