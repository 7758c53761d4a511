/** On generated games, the exact odds must lie within a simulation's intervals. */
import { expect, test } from "vitest";
import { loadGame, odds, simulate, UsageError } from "../../src/index.js";
import { sized } from "../size.js";
import { Dice } from "./generate/dice.js";
import { generateSections } from "./generate/game.js";
import { SEEDS } from "./seeds.js";

/** So many figures are compared that one in twenty would miss a 95% interval. Each is made this many times as wide. */
const WIDER = 2.5;

function expectWithin(exact, [low, high], what) {
  expect(Math.abs(exact - (low + high) / 2), what).toBeLessThanOrEqual((WIDER * (high - low)) / 2 + 1e-7);
}

/** The general games are often too large or faulty to follow to the end. These are small, and full of loops. */
function generateRace(seed) {
  const dice = new Dice(seed);
  const draw = () =>
    dice.pick([
      `randint(-1, ${dice.int(1, 3)})`,
      `choice([0, 1, 1, ${dice.int(-2, 4)}])`,
      `(2 if chance(0.${dice.int(1, 9)}) else -1)`,
      `sum(shuffled([a % 2, 1, -1, ${dice.int(0, 2)}])[:2])`,
    ]);
  const change = (name) => `${name} = (${name} + ${draw()}) % ${dice.int(5, 7)}`;
  return JSON.stringify({
    format: 1,
    title: "Race",
    enums: { Side: ["Left", "Right"] },
    state: { a: 0, b: 0, tired: false, side: { type: "Side", start: "Left" } },
    turn: "side",
    opening: { do: [change("b")] },
    actions: {
      push: {
        takes: { n: { type: "int", min: 0, max: 2 } },
        do: ["b = (b + n) % 5", change("a"), "tired = chance(0.5)"],
      },
      pull: { refuse: { no: { if: `a == ${dice.int(0, 3)}`, say: "No." } }, do: [change("b")] },
      rest: {
        auto: "tired",
        do: ["tired = chance(0.3)", change("a"), "side = 'Left' if side == 'Right' else 'Right'"],
      },
    },
    endings: { far: { if: "a == 4", winner: "side" }, level: { if: `a + b == ${dice.int(4, 7)} and tired` } },
    bots: {
      keen: [
        { action: "pull", if: "chance(0.4)" },
        { action: "push", if: "b != n", best: `n + ${draw()}` },
      ],
    },
  });
}

/** Tells whether the game could be followed to the end. */
async function compare(text, bot, states) {
  const game = await loadGame("./game", { files: { "game/game.yaml": text } });
  const exact = await odds(game, { bot, states }).catch((error) =>
    error instanceof UsageError ? {} : Promise.reject(error),
  );
  if (exact.stop !== "resolved" || exact.endless > 0) return false;
  const { faults, intervals, moves, metrics } = await simulate(game, { bot, games: 1000, moves: 1000, workers: 1 });
  expect(faults).toBe(0);
  for (const kind of ["endings", "winners"]) {
    for (const [name, interval] of Object.entries(intervals[kind])) expectWithin(exact[kind][name], interval, name);
  }
  expectWithin(exact.moves, moves.interval, "moves");
  for (const [name, { interval, sd }] of Object.entries(metrics))
    if (sd > 0) expectWithin(exact.metrics[name], interval, name);
  return true;
}

test.each(SEEDS)("race %s", async (seed) => {
  expect(await compare(generateRace(seed), Number(seed) % 2 ? "keen" : "random", 1000)).toBe(true);
});

test("general games, cut short", async () => {
  const count = Math.min(SEEDS.length, sized(7, 10));
  let followed = 0;
  for (const seed of SEEDS.slice(0, count)) {
    const sections = generateSections(seed);
    sections.endings.soon = { if: "clock > 1" };
    if (await compare(JSON.stringify(sections), "keen", 500)) followed++;
  }
  expect(followed).toBeGreaterThanOrEqual(count >> 2);
});
