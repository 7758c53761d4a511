import { expect, test } from "vitest";
import { browserHost } from "../../src/api/browser-host.js";
import { memoryFiles } from "../../src/tools/common/memory-files.js";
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
