import { expect, test } from "vitest";
import { browserHost } from "../../src/api/browser-host.js";
import { memoryFiles } from "../../src/tools/common/memory-files.js";
import { allVariants } from "../../src/tools/simulate/simulation.js";
import { caveatsOf } from "../../src/tools/simulate/wording/caveats.js";
import { simulationOf } from "../../src/workbench/session/balance.js";

const game = (step) => `format: 1
title: Climb
state: { height: 0 }
actions:
  climb: { do: [height += ${step}], say: Up. }
endings:
  top: { if: height >= 3, say: Done. }
`;

test("a caveat about the edits names them, and not a mod that is on in both variants", async () => {
  const mod = "content/climb/mods/high.yaml";
  const filesWith = (step) => new Map([["content/climb/game.yaml", game(step)]]).set(mod, "state: { height: 1 }");
  const request = {
    selection: { game: "content/climb", mods: [mod] },
    options: { games: 5 },
    versus: { before: filesWith(1) },
  };
  const { simulation } = await simulationOf(browserHost, memoryFiles(filesWith(0)).reader, request, {});
  expect(caveatsOf(simulation)[0]).toContain("These bots never ended the game with your edits,");
});

test.each([
  ["off", [], 0],
  ["on", ["mods/high.yaml"], 1],
])("a mod that is %s is compared with the game without it", async (_, mods, own) => {
  const { reader } = memoryFiles({ "game.yaml": game(1), "mods/high.yaml": "state: { height: 1 }" });
  const request = { selection: { game: ".", mods }, options: { games: 2 }, versus: { mod: "mods/high.yaml" } };
  const { simulation, ownVariant } = await simulationOf(browserHost, reader, request, {});
  expect([allVariants(simulation).map(({ report }) => report.moves.mean), ownVariant]).toEqual([[3, 2], own]);
});
