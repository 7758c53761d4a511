import tychei from "seedrandom/lib/tychei.js";
import { expect, test } from "vitest";
import { loadGame, runScenario } from "../../../src/index.js";
import { folderWith, HEAD } from "../../helpers.js";

const commandsOf = async (files) =>
  (await runScenario(`${folderWith(files)}/s.yaml`)).steps.map((step) => step.command);

test("the random bot makes one choice among the legal moves, from SEED:bot", async () => {
  const commands = await commandsOf({
    "s.yaml": "game: champions\nseed: 5\nsteps: [{ bot: random, moves: 3 }, { bot: random }]",
  });
  const match = (await loadGame("champions")).start({ seed: 5 });
  const u = tychei("5:bot");
  for (const command of commands) {
    const legal = match.legalMoves();
    expect(command).toBe(legal[Math.floor(u() * legal.length)]);
    match.send(command);
  }
  expect(match.ending).toBe("defeat");
});

test("a declared bot takes its first preference with a candidate, draws even for a lone one, and then stops", async () => {
  const game = `${HEAD}
state: { n: 0 }
actions:
  start: { refuse: { begun: { if: n > 0 } }, do: [n += 1] }
  pick: { takes: { x: { type: int, min: 1, max: 9 } }, do: [n += 1] }
bots:
  fussy:
    - action: start
    - { action: pick, if: n < 5 and x < 9, best: -(x % 2) }`;
  const u = tychei("0:bot");
  u();
  const picks = [1, 2, 3, 4].map(() => `pick ${[2, 4, 6, 8][Math.floor(u() * 4)]}`);
  expect(await commandsOf({ "g/game.yaml": game, "s.yaml": "game: ./g\nsteps: [bot: fussy]" })).toEqual([
    "start",
    ...picks,
  ]);
});
