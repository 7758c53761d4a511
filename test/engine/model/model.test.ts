import { expect, test } from "vitest";
import { checkGame } from "../../../src/engine/check/game.js";
import { ContentLoader } from "../../../src/engine/content/load.js";
import { readDeclarations } from "../../../src/engine/content/read-declarations.js";
import { referencesIn } from "../../../src/engine/model/references.js";
import { lineAt } from "../../../src/engine/problems/place.js";
import { Problems } from "../../../src/engine/problems/problems.js";
import { placeOf, spanText } from "../../../src/engine/problems/source-text.js";
import { disk } from "../../../src/node/disk.js";
import { folderWith, HEAD } from "../../helpers.js";

function checked(sections) {
  const problems = new Problems();
  const game = folderWith({ "game.yaml": HEAD + sections });
  const [{ root }] = new ContentLoader(disk).load({ game, mods: [], settings: [] }, problems);
  const { model } = checkGame(readDeclarations(root, problems), problems);
  const lineOf = (span) => lineAt(placeOf(span)).number;
  const references = referencesIn(model).map(
    ({ use, definition }) => `${lineOf(use)} ${spanText(use)} -> ${lineOf(definition)} ${spanText(definition)}`,
  );
  return { model, references: [...new Set(references)].sort(), errorLines: problems.list().map(({ line }) => line) };
}

test("each use of a name leads to its definition, the innermost where one hides another", () => {
  const { references, errorLines } = checked(`state: { gold: 1 }
kinds:
  Unit:
    table: units
    fields: { hp: int }
    rules: { alive: hp > 0 }
rules: { rich: gold > 5 }
routines: { pay: { takes: { cost: int }, do: [gold -= cost] } }
actions:
  go:
    takes: { unit: Unit }
    let: { fit: unit.alive and rich }
    do:
      - pay(1 if fit else 2)
      - say: "{[gold for gold in [1]]}"`);
  expect(errorLines).toEqual([]);
  expect(references).toEqual([
    "10 cost -> 10 cost",
    "10 gold -> 3 gold",
    "14 rich -> 9 rich",
    "14 unit -> 13 unit",
    "14 unit.alive -> 8 alive",
    "16 fit -> 14 fit",
    "16 pay(1 if fit else 2) -> 10 pay",
    "17 gold -> 17 gold",
    "8 hp -> 7 hp",
    "9 gold -> 3 gold",
  ]);
});

test("a game with problems has a model of its sound parts", () => {
  const { model, references, errorLines } = checked(`state:
  gold: 1
  lost: { type: nonsense, start: 1 }
kinds: { Unit: { table: units, fields: { hp: int } } }
data: { units: { Ann: { hp: 1 }, Bo: { hp: lots } } }
rules:
  rich: gold > 5
  broken: gold +
  built_on_broken: broken + 1
actions:
  go:
    do:
      - gold = 'text'
      - gold += 1
endings:
  won: { if: rich }
  odd: { if: nobody }`);
  const names = (items) => items.map(({ key }) => key.text);
  expect(errorLines).toEqual([5, 7, 10, 15, 19]);
  const parts = [model.variables, model.rows, model.rules, model.commands, model.endings];
  expect(parts.map(names)).toEqual([["gold"], ["Ann"], ["rich"], ["go"], ["won"]]);
  expect(references).toEqual(["16 gold -> 4 gold", "18 rich -> 9 rich", "9 gold -> 4 gold"]);
});
