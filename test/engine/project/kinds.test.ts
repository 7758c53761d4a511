import { expect, test } from "vitest";
import { isSaveText, isScenarioText } from "../../../src/engine/project/kinds.js";

test.each([
  ["steps: [roll]\ngame: pig", true],
  ['{"steps": ["roll"], "game": "pig"}', true],
  ["state: { gold: 1, game: 2 }", false],
])("whether %j is a scenario", (text, expected) => expect(isScenarioText(text)).toBe(expected));

test.each([
  ['game: pig\n\n"snapshot": {}', true],
  ["game: pig\nsteps: [snapshot]", false],
])("whether %j is a save", (text, expected) => expect(isSaveText(text)).toBe(expected));
