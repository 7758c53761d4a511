import { expect, test } from "vitest";
import { GameLoader } from "../../src/engine/scenario/game-loader.js";
import { memoryFiles } from "../../src/tools/common/memory-files.js";
import { withNewOutcomes } from "../../src/workbench/session/new-outcomes.js";
import { HUNCH, WELL_PROJECT } from "../workbench/games.js";

const WELL = WELL_PROJECT["content/well/game.yaml"];

function accepted(game, scenario) {
  const { reader } = memoryFiles({ "game.yaml": game, "scenarios/a.yaml": `game: ..\n${scenario}` });
  return withNewOutcomes(new GameLoader(reader), "scenarios/a.yaml")?.replace("game: ..\n", "");
}

test("only the outcome that changed is rewritten, and comments stay", () => {
  const text = (outcome) => `steps:\n  - rest # First.\n  - { command: draw, outcome: ${outcome} }\nseed: 007\n`;
  expect(accepted(WELL, text("dry"))).toBe(text("done"));
});

test("a game that ends sooner gains its ending, and the step after that has no seat", () => {
  const steps = (last) => `steps:\n  - { as: Ann, command: add 1 }\n  - { ${last} }\n`;
  expect(accepted(HUNCH.replace("turns == 6", "turns == 1"), `${steps("as: Bob, command: add 2")}ending: none\n`)).toBe(
    `${steps("command: add 2, outcome: game_over")}ending: over\n`,
  );
});

test.each([
  ["an expect that is false", "steps: [{ command: draw, outcome: dry, expect: water == 1 }]"],
  ["a command that the game does not have", "steps: [pump]"],
])("%s cannot be accepted", (_, scenario) => {
  expect(accepted(WELL, scenario)).toBeUndefined();
});
