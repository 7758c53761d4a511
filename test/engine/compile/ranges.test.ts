import { expect, test } from "vitest";
import { Engine } from "../../../src/engine/play/engine.js";
import { MatchRunner } from "../../../src/engine/play/match-runner.js";
import { withConstantsInState } from "../../../src/tools/mutate/fuzzer/cells.js";
import { faultOf } from "../../helpers.js";
import { folderOf, load } from "../play/table-games.js";

test("a check that a constant field made needless is back once that field is in the state", () => {
  const { game } = load(
    folderOf(`kinds: { Box: { table: boxes, fields: { parts: int } } }
data: { boxes: { Small: { parts: 2 }, Large: { parts: 4 } } }
state: { share: 0 }
actions: { split: { takes: { box: Box }, do: [share = 12 // box.parts] } }
`),
  );
  // What is known of the constant field is noted as this is compiled.
  game.program("play");
  const editable = withConstantsInState(game);
  const start = { ...editable.layout.start, numbers: editable.layout.start.numbers.map(() => 0) };
  const match = new MatchRunner(editable, { seed: "0", engine: new Engine(editable, "play", { start }) });
  expect(faultOf(() => match.send("split Small")).code).toBe("division-by-zero");
});
