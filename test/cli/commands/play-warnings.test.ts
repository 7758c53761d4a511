import { expect, test } from "vitest";
import { cli, folderWith, HEAD } from "../../helpers.js";

/** A searching bot finds that `climb` breaks the bounds, and so never chooses it. */
const cwd = folderWith({
  "game/game.yaml": `${HEAD}state: { height: { start: 0, max: 0 }, gold: 0 }
score: gold
actions:
  climb: { do: [height += 1] }
  work: { do: [gold += 1] }
endings: { rich: { if: gold > 3 } }`,
});

test.each([
  "simulate ./game --bot search:20 --games 50 --workers 1",
  "simulate ./game --bot search:20 --games 300 --workers 2",
])("%s gives a warning from play once, and fails", async (args) => {
  const { status, stderr } = await cli(args, { cwd });
  expect([status, stderr.match(/game\.yaml:\d+(?=:\d+: warning)/g)]).toEqual([1, ["game.yaml:6"]]);
  expect(stderr).toContain("these figures may be wrong");
});
