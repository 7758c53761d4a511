/** Holds `best` in games with secrets to known values, and to a trial of all pure strategies in small random games. */
import { describe, expect, test } from "vitest";
import { Random } from "../../../src/engine/runtime/random.js";
import { loadGame, odds, simulate, UsageError } from "../../../src/index.js";
import { cli, folderWith, gameOf } from "../../helpers.js";
import { fuzzRuns } from "../../size.js";
import { TIC_TAC_TOE } from "./games.js";

/** Each seat has a secret bit and picks a bit. Ann gets `pay`, which is indexed by all four. */
const bitGame = ({ deals, pay, way }) => `
enums: { Side: [Ann, Bob] }
state:
  deal: { start: 0, seen_by: none }
  hers: { start: 0, seen_by: "'Ann'" }
  his: { start: 0, seen_by: "'Bob'" }
  a: { start: 0, seen_by: none }
  b: { start: 0, seen_by: none }
  made: 0
  sides: { type: list of Side, start: [Ann, Bob] }
  pay: { type: list of int, start: [${pay}] }
turn: ${way === "sealed" ? "sides" : "sides[made]"}
score: pay[4 * deal + 2 * a + b] * (1 if it == 'Ann' else -1)
opening: { do: ["deal = choice([${deals}])", hers = deal // 2, his = deal % 2] }
actions:
  pick:
    secret: ${way === "secret" || way === "told"}
    takes: { n: { type: int, from: "[0, 1]" } }
    do: [{ if: made == 0, do: [a = n], else: [b = n] }, made += 1]
    say: ${way === "told" ? '"It is {n}."' : "Done."}
endings: { over: { if: made == 2 } }
`;

const bit = (bits, index) => (bits >> index) & 1;
const upTo = (count) => [...Array(count).keys()];
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** Ann's mean score, by her pure strategy and then by Bob's. A pure strategy has a bit for each thing that one may know. */
function matrixOf({ deals, pay, way }) {
  const seesMove = way === "open" || way === "told";
  const score = (ann, bob, deal) => {
    const a = bit(ann, deal >> 1);
    return pay[4 * deal + 2 * a + bit(bob, (deal & 1) + (seesMove ? 2 * a : 0))];
  };
  return upTo(4).map((ann) => upTo(16).map((bob) => mean(deals.map((deal) => score(ann, bob, deal)))));
}

/** The highest value of a concave function from 0 to 1, by ternary search. */
function peakOf(worth) {
  let [low, high] = [0, 1];
  while (high - low > 1e-5) {
    const third = (high - low) / 3;
    if (worth(low + third) < worth(high - third)) low += third;
    else high -= third;
  }
  return worth(low);
}

function valueOfMatrix(rows) {
  const assured = (p, q) => {
    const mix = [(1 - p) * (1 - q), p * (1 - q), (1 - p) * q, p * q];
    return Math.min(...upTo(16).map((bob) => mix.reduce((sum, share, ann) => sum + share * rows[ann][bob], 0)));
  };
  return peakOf((p) => peakOf((q) => assured(p, q)));
}

test.each(upTo(fuzzRuns(12, 100)))("random game %i agrees with a trial of all pure strategies", async (seed) => {
  const random = new Random().seed(`bits ${seed}`);
  const way = ["open", "secret", "told", "sealed"][seed % 4];
  const spec = { way, deals: upTo(7).map(() => random.below(4)), pay: upTo(16).map(() => random.below(9) - 4) };
  const [game, rows] = [await gameOf(bitGame(spec)), matrixOf(spec)];
  const { score, exploitability } = await odds(game, { bot: "best" });
  expect(exploitability).toBeLessThanOrEqual(0.001);
  expect(Math.abs(score - valueOfMatrix(rows))).toBeLessThan(2 * exploitability + 1e-4);
  const first = await odds(game, { bot: ["best", "random"] });
  expect(first).toMatchObject({ exact: true, score: expect.closeTo(Math.max(...rows.map(mean)), 9) });
  const second = await odds(game, { bot: ["random", "best"] });
  expect(second.score).toBeCloseTo(Math.min(...upTo(16).map((bob) => mean(rows.map((row) => row[bob])))), 9);
});

test("Kuhn poker is worth -1/18 to the first seat, and Leduc hold'em -0.0856", async () => {
  const kuhn = await odds(await loadGame("kuhn-poker"), { bot: "best" });
  expect(kuhn).toMatchObject({ exact: false, stop: "equilibrium", unresolved: 0, score: expect.closeTo(-1 / 18, 3) });
  const leduc = await odds(await loadGame("bench/games/leduc"), { bot: "best" });
  expect(leduc.exploitability).toBeLessThanOrEqual(0.001);
  expect(Math.abs(leduc.score + 0.0856)).toBeLessThan(0.003);
});

test("one seat remembers its wrong guesses at a secret, and does not peek", async () => {
  const sections = `
state: { code: { start: 0, seen_by: none }, tries: 0, found: false }
opening: { do: ["code = randint(1, 5)"] }
actions: { try: { takes: { n: { type: int, from: "range(1, 6)" } }, do: [tries += 1, found = n == code] } }
endings: { won: { if: found }, lost: { if: tries == 2 } }
score: 1 if found else 0`;
  expect(await odds(await gameOf(sections), { bot: "best" })).toMatchObject({
    exact: true,
    score: expect.closeTo(0.4),
  });
});

describe("refusals", () => {
  const game = bitGame({ way: "sealed", deals: [0], pay: upTo(16) });
  test.each([
    ["can go on for ever", game.replace("if: made == 2", "if: made > 0 and a != b")],
    ["too many", game.replace('"[0, 1]"', "range(2)").replace("if: made == 2", "if: made == 40")],
    ["add up to a constant", game.replace("else -1", "else 1")],
  ])("%s", async (words, sections) => {
    for (const tool of [odds, simulate]) {
      const error = await tool(await gameOf(sections), { bot: "best" }).catch((thrown) => thrown);
      expect(error).toBeInstanceOf(UsageError);
      expect(error.message).toContain(words);
    }
  });
});

describe("best as a bot", () => {
  test("mixes its moves as the equilibrium does", async () => {
    const game = await loadGame("kuhn-poker");
    const exact = await odds(game, { bot: "best" });
    const { winners } = await simulate(game, { bot: "best", games: 4000, workers: 1 });
    expect(Math.abs(winners.Ann / 4000 - exact.winners.Ann)).toBeLessThan(0.025);
  });

  test("plays the same games on any number of workers", async () => {
    const on = async (workers) =>
      (await cli(`simulate kuhn-poker --bot best --bot random --games 300 --workers ${workers} --json`)).json().seats;
    expect(await on(2)).toEqual(await on(1));
  });

  test("never loses tic-tac-toe, even to a bot that passes up a win", async () => {
    const { winners } = await simulate(await gameOf(TIC_TAC_TOE), { bot: ["random", "best"], games: 300, workers: 1 });
    expect(Object.keys(winners)).toEqual(["O"]);
  });

  test("refuses a ban", async () => {
    const game = await loadGame("deck-builder");
    await expect(simulate(game, { bot: "best", ban: "cards" })).rejects.toThrow("--ban does not go with the bot best");
  });

  test("makes the same replies after an undo, and after a save", async () => {
    const save = `${folderWith({})}/game.yaml`;
    const play = "play kuhn-poker --against best --seed 3";
    const { stdout } = await cli(play, { input: "bet\n" });
    expect(stdout).toMatch(/> (call|fold)\n/);
    const again = await cli(`${play} --save ${save}`, { input: "check\n:undo\n" });
    expect(again.stderr).toContain("Took back");
    expect((await cli(`play --resume ${save}`, { input: "bet\n" })).stdout).toBe(stdout);
  });
});
