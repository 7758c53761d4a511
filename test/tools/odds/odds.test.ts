import { describe, expect, test } from "vitest";
import { ContentError, loadGame, odds, UsageError } from "../../../src/index.js";
import { cli, folderWith, gameOf, HEAD } from "../../helpers.js";
import { TIC_TAC_TOE } from "./games.js";

const oddsOf = async (sections, options = {}) => odds(await gameOf(sections), options);
const near = (value) => expect.closeTo(value, 7);

/** One draw in the opening. */
const drawn = (formula) => `
state: { n: 0 }
opening: { do: ["n = ${formula}"] }
actions: { wait: { say: Hm. } }
endings: { over: { if: "true" } }
`;

const COUNTER = `
state: { rounds: 0, won: false }
actions: { flip: { do: ["rounds += 1", "won = chance(1 / 4)"] } }
endings: { won: { if: won, winner: "'you'" } }
`;

describe("known answers", () => {
  test("tic-tac-toe at random", async () => {
    expect(await oddsOf(TIC_TAC_TOE)).toMatchObject({
      winners: { X: near(737 / 1260), O: near(121 / 420) },
      endings: { draw: near(8 / 63), unfinished: 0 },
      score: near(737 / 1260 + 4 / 63),
      states: 5478,
      unresolved: 0,
    });
  });

  test("tic-tac-toe with best is a draw, and best never loses to random", async () => {
    expect(await oddsOf(TIC_TAC_TOE, { bot: "best" })).toMatchObject({ endings: { draw: 1 }, moves: 9, score: 0.5 });
    expect((await oddsOf(TIC_TAC_TOE, { bot: ["best", "random"] })).winners).toEqual({ X: near(191 / 192) });
  });

  test("the duel takes 11 rounds, and is fair", async () => {
    const report = await odds(await loadGame("text-fighter"));
    expect(report).toMatchObject({ moves: near(11), metrics: { round: near(11) }, stop: "resolved" });
    expect(report.winners).toEqual({ "Ho Yin": near(0.5), Justin: near(0.5) });
    expect(report.unresolved).toBeLessThan(1e-9);
  });

  test("Pig to 2 is won by the first to roll no 1, whether or not the points are bounded", async () => {
    for (const mods of [[], ["test/tools/odds/must-hold.yaml"]]) {
      const report = await odds(await loadGame("pig", { mods, set: { target: 2 } }), { bot: "best" });
      expect(report).toMatchObject({ winners: { Red: near(6 / 7) }, moves: near(6 / 5 + 1), stop: "resolved" });
      expect(report.states).toBeLessThan(100);
    }
  });
});

describe("draws", () => {
  test.each([
    ["randint(1, 6) * randint(1, 6)", 12.25],
    ["choice([1, 1, 1, 5])", 2],
    ["3 if chance(0.1) or chance(0) else 0", 0.3],
    ["shuffled([1, 2, 3, 4]).index(4)", 1.5],
    ["shuffled([0] * 48 + [1, 1]).index(1)", 16],
  ])("%s", async (formula, mean) => {
    expect(await oddsOf(drawn(formula))).toMatchObject({ metrics: { n: near(mean) }, moves: 0 });
  });

  test.each(["randint(1, 1000000000)", "sum(randint(1, 1000) * 1000 * i * i for i in range(30))"])(
    "%s is too large",
    (formula) => expect(oddsOf(drawn(formula))).rejects.toThrow(/game.yaml:\d+.*too many to follow. Use simulate/),
  );

  test("a bot's own draws are followed, even to having no move", async () => {
    const sections = `
state: { n: 0 }
actions: { pick: { takes: { k: { type: int, min: 1, max: 2 } }, do: [n = k] } }
endings: { over: { if: n > 0 } }
bots: { moody: [{ action: pick, if: chance(1 / 2) }] }`;
    expect(await oddsOf(sections, { bot: "moody" })).toMatchObject({
      endings: { over: near(0.75), unfinished: near(0.25) },
      metrics: { n: near(0.75 * 1.5) },
      moves: near(0.75),
      endless: 0,
    });
  });

  test("a winner is kept apart from the state that its ending leaves", async () => {
    const sections = drawn("randint(1, 4)").replace('"true"', '"true", winner: "f\'{n // 4}\'", do: [n = 0]');
    expect((await oddsOf(sections)).winners).toEqual({ 0: 0.75, 1: 0.25 });
  });
});

describe("loops", () => {
  test("a long walk of automatic moves", async () => {
    const sections = `
state: { n: 500 }
actions: { walk: { auto: true, do: ["n += choice([-1, 1])"] } }
endings: { ruin: { if: n == 0 }, rich: { if: n == 2000 } }`;
    expect(await oddsOf(sections)).toMatchObject({ endings: { rich: near(0.25) }, moves: expect.closeTo(750_000, 5) });
  });

  test.each([
    ["a grid", "x = (x + choice([-1, 1])) % 61", "y = (y + choice([-1, 1])) % 61"],
    ["a tangle", "x = (x * 7 + y + randint(0, 1)) % 61", "y = (y * 3 + x + randint(0, 1)) % 61"],
  ])("%s that is left once in a million moves", async (_, x, y) => {
    const sections = `
state: { x: 0, y: 0, out: false }
actions: { go: { do: ["${x}", "${y}", "out = chance(0.000001)"] } }
endings: { out: { if: out } }`;
    const { endings, moves, unresolved } = await oddsOf(sections);
    expect([endings.out, moves / 1e6, unresolved]).toEqual([near(1), near(1), 0]);
  });

  test("games that never end are measured in the long run, and left out of the moves", async () => {
    const sections = `
state: { n: 0 }
actions: { go: { do: ["n = randint(0, 2) if n == 0 else 3 if n != 3 else choice([2, 3])"] } }
endings: { home: { if: n == 1, winner: "'you'" } }`;
    expect(await oddsOf(sections)).toMatchObject({
      endings: { home: near(0.5), unfinished: near(0.5) },
      endless: near(0.5),
      moves: near(1.5),
      score: near(0.5),
      metrics: { n: near(0.5 + 0.5 * (2 / 3 + 2)) },
    });
  });

  test("a counter is followed until the rest is negligible, or to the limit", async () => {
    const whole = await oddsOf(COUNTER);
    expect(whole).toMatchObject({ moves: near(4), stop: "resolved" });
    expect(whole.states).toBeLessThan(20_000);
    const cut = { states: 7, stop: "states", unresolved: near(27 / 64), endings: { won: near(37 / 64) } };
    expect(await oddsOf(COUNTER, { states: 7 })).toMatchObject(cut);
  });
});

describe("an unlikely tail", () => {
  /** The stake is trebled until a toss fails, so its mean is (1 - p) / (1 - 3p). */
  const stake = (p, type = "int", score = "stake") => `
state: { stake: { type: ${type}, start: 1 }, over: false }
score: ${score}
actions: { toss: { outcomes: { up: { if: chance(${p}), do: [stake *= 3] }, out: { do: [over = true] } } } }
endings: { out: { if: over } }`;

  test.each([
    [0.1, "int", "stake"],
    [0.3, "number", "stake"],
    [0.3, "number", "stake if over else 0"],
  ])("is followed while it can move a mean: %s, %s, %s", async (p, type, score) => {
    expect(await oddsOf(stake(p, type, score))).toMatchObject({ exact: true, score: near((1 - p) / (1 - 3 * p)) });
  });

  test("that cannot be followed leaves its figures marked, and no others", async () => {
    const report = await oddsOf(stake(0.32));
    expect(report).toMatchObject({ exact: false, stop: "unsettled", unsettled: ["score", "metric stake"] });
    const { stdout, status } = await cli(["odds", folderWith({ "game.yaml": HEAD + stake(0.32) })]);
    expect([status, stdout.includes("Exact")]).toEqual([0, false]);
    expect(stdout).toMatch(/^moves +1\.47\d+\nscore +~\d/m);
  });

  test("with no finite mean is never exact", async () => {
    expect(await oddsOf(stake(0.4, "number"))).toMatchObject({ exact: false, unsettled: ["score", "metric stake"] });
  });

  test("may hide a prize in a small game", async () => {
    const sections = `
state: { n: 0, over: false }
score: 1000000000000000 if n == 100 else 0
actions: { on: { do: [n += 1, "over = n == 100 or chance(0.3)"] } }
endings: { over: { if: over } }`;
    expect(await oddsOf(sections)).toMatchObject({ exact: true, score: near(1e15 * 0.7 ** 99) });
  });

  test("at the limit of states leaves every figure marked", async () => {
    const { exact, unsettled } = await oddsOf(COUNTER, { states: 7 });
    expect([exact, unsettled]).toEqual([false, ["chances", "moves", "score", "metric rounds"]]);
  });
});

describe("best", () => {
  const tides = (more = "") => `
state: { tide: 0, ashore: false }
score: 9 if ashore else tide
actions:
  drift: { do: ["tide = (tide + 1) % 4"] }
  row: { do: ["tide = randint(0, 3)"] }
${more}`;

  test("refuses a game that can go on for ever while its score varies", async () => {
    await expect(oddsOf(tides(), { bot: "best" })).rejects.toThrow("go on for ever while its score varies");
    expect(await oddsOf(tides())).toMatchObject({ exact: true, endless: 1, score: near(1.5) });
  });

  test("plays one in which no loop could be worth more than the end", async () => {
    const sections = tides("  land: { do: [ashore = true] }\nendings: { home: { if: ashore } }");
    expect(await oddsOf(sections, { bot: "best" })).toMatchObject({ exact: true, score: 9 });
  });

  test("plays one whose loops chance is sure to end", async () => {
    const sections = tides("triggers: { sink: { after: [drift, row], do: [ashore = chance(0.1)] } }")
      .replace("9 if", "-1 if")
      .concat("\nendings: { sunk: { if: ashore } }");
    expect(await oddsOf(sections, { bot: "best" })).toMatchObject({ exact: true, score: near(-1) });
  });

  test.each([
    ["a loser that can stall does", "", { unfinished: 1, lost: 0 }, 0.5],
    ["but not if that is worth no more", 'score: "0"', { unfinished: 0, lost: 1 }, 0],
  ])("%s", async (_, score, endings, value) => {
    const sections = `
enums: { Side: [A, B] }
state: { side: { type: Side, start: A }, over: false }
turn: side
actions:
  pass: { do: ["side = 'B' if side == 'A' else 'A'"] }
  resign: { do: [over = true, "side = 'B' if side == 'A' else 'A'"] }
endings: { lost: { if: over, winner: side } }
${score}`;
    expect(await oddsOf(sections, { bot: "best" })).toMatchObject({ endings, score: value });
  });

  test("does not dawdle among equally good moves", async () => {
    const sections = `
state: { n: 0 }
actions: { wait: { say: Hm. }, back: { do: ["n = max(n - 1, 0)"] }, on: { do: [n += 1] } }
endings: { there: { if: n == 30, winner: "'you'" } }`;
    expect(await oddsOf(sections, { bot: "best" })).toMatchObject({ endings: { there: 1 }, moves: 30 });
  });

  test("finds a prize that lies far off", async () => {
    const sections = `
state: { n: 0, gold: 0, over: false }
score: gold
actions:
  stop: { do: [gold = 1, over = true] }
  on: { do: [n += 1, "over = chance(0.1) or n == 200", "gold = 10000000000 if n == 200 else 0"] }
endings: { over: { if: over } }`;
    expect((await oddsOf(sections, { bot: "best" })).score).toBeCloseTo(1e10 * 0.9 ** 199, 6);
  });

  test("a game's own best keeps its meaning", async () => {
    const report = await oddsOf(`${TIC_TAC_TOE}bots: { best: [{ action: mark, best: cell }] }`, { bot: "best" });
    expect(report).toMatchObject({ winners: { X: 1 }, moves: 7 });
  });

  test.each([
    [`${TIC_TAC_TOE}score: sum(board)`, "best", "add up to a constant"],
    [TIC_TAC_TOE.replace("[X, O]", "[X, O, Z]"), "best", "two seats"],
    [COUNTER.replace("won: false", "won: { type: bool, start: false, seen_by: none }"), "best", "for ever"],
    [COUNTER, "search:50", "searches"],
    [`${COUNTER}bots: { best: { search: 10 } }`, "best", "searches"],
    [COUNTER, ["best", "random"], "one seat"],
  ])("refusal %#", async (sections, bot, words) => {
    const error = await oddsOf(sections, { bot }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(UsageError);
    expect(error.message).toContain(words);
  });
});

test("an unknown bot is a problem", () => expect(oddsOf(COUNTER, { bot: "nobody" })).rejects.toThrow(ContentError));

test("a fault comes with its values, and the commands and draws that lead to it", async () => {
  const sections = `
state: { n: 0, m: 0 }
opening: { do: ["n = shuffled([1, 2])[0]"] }
actions: { go: { do: ["n += randint(1, 2)", "m = 6 // (n - 4)"] } }
endings: { over: { if: n > 1 and m != 0 } }`;
  const { stop, fault } = await oddsOf(sections);
  expect([stop, fault.commands, fault.rolls]).toEqual(["fault", ["go"], [["2", "1"], "2"]]);
  expect(fault.message).toContain("n = 4");
  expect((await oddsOf(COUNTER, { metric: "1 / (rounds - 2)" })).fault.commands).toEqual(["flip", "flip"]);
});

test("a drawn text that would not be read as one draw is shown in quotes", async () => {
  const sections = drawn("len(choice(['a, b'])) // len(choice(['']))");
  expect((await cli(["odds", folderWith({ "game.yaml": HEAD + sections })])).stdout).toContain(
    'The draws were ["a, b", ""].',
  );
});

test("a signal stops it with what it has", async () => {
  const controller = new AbortController();
  const sections = COUNTER.replace("chance(1 / 4)", "rounds == 1 and chance(1 / 4)");
  const onProgress = (done) => done > 30_000 && controller.abort();
  const report = await oddsOf(sections, { signal: controller.signal, onProgress });
  expect(report).toMatchObject({ interrupted: true, endings: { won: 0.25 }, unresolved: 0.75 });
});

test("the command prints tables, or the library's report", async () => {
  const folder = folderWith({ "game.yaml": HEAD + TIC_TAC_TOE });
  expect((await cli(["odds", folder])).stdout).toMatch(/X +random +58\.49206%/);
  const report = await odds(await loadGame("pig", { set: { target: 6 } }), { bot: ["best", "random"] });
  expect((await cli("odds pig --set target=6 --bot best --bot random --json")).json()).toEqual(report);
});
