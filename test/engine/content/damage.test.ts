/** Valid files, damaged at random, must give a game or located problems: never a crash, and never a hang. */

import fc from "fast-check";
import { expect, test } from "vitest";
import { MatchRunner } from "../../../src/engine/play/match-runner.js";
import { GameLoader, NO_MODS_OR_SETTINGS } from "../../../src/engine/scenario/game-loader.js";
import { testScenario } from "../../../src/engine/scenario/golden.js";
import { ContentError, Fault, loadGame } from "../../../src/index.js";
import { botCommand } from "../../bot-command.js";
import { folderWith, read } from "../../helpers.js";
import { fuzzRuns } from "../../size.js";
import { damaged, edits, named, readerWith, yamlUnder } from "./damage.js";

const numRuns = fuzzRuns(20, 400);

function expectLocated(problems) {
  for (const { file, line, column, message, hint } of problems) {
    expect([file.length > 0, line >= 1, column >= 1]).toEqual([true, true, true]);
    expect(`${message} ${hint ?? ""}`).not.toMatch(/undefined|\[object|\bNaN\b|must NOT|implicit key/i);
  }
}

function survives(play) {
  try {
    play();
  } catch (error) {
    if (!(error instanceof ContentError || error instanceof Fault)) throw error;
    expectLocated(error.problems ?? [error]);
  }
}

function loadAndPlay(reader, game, mods) {
  const loaded = new GameLoader(reader).load(
    { game: named(game), mods: mods.map(named), given: [] },
    NO_MODS_OR_SETTINGS,
  ).game;
  const match = new MatchRunner(loaded, { seed: "1" });
  for (let i = 0; i < 10; i++) match.send(botCommand(match, "random") ?? "", { by: "random" });
  for (const { name } of loaded.model.commands) match.send(name);
}

test("a game's files and mods", () => {
  fc.assert(
    fc.property(fc.constantFrom(...yamlUnder("content")), edits, (file, list) => {
      const path = `content/${file}`;
      const reader = readerWith(path, damaged(read(path).replace(/^#.*\n/, ""), list));
      survives(() => loadAndPlay(reader, file.split(/[\\/]/)[0], file.includes("mods") ? [path] : []));
    }),
    { numRuns: 2 * numRuns },
  );
});

test("a CSV file", () => {
  const csv = 'Heroes\nname,kind,fee,weapon,talks\nTor,Warrior,300,"axe, big",\nSmog,Dragon,,,yes\n';
  const folder = folderWith({ "mod.yaml": "data: { champions: c.csv }" });
  fc.assert(
    fc.property(edits, (list) =>
      survives(() =>
        loadAndPlay(readerWith(`${folder}/c.csv`, damaged(csv, list)), "champions", [`${folder}/mod.yaml`]),
      ),
    ),
    { numRuns: numRuns / 4 },
  );
});

test("scenarios", () => {
  fc.assert(
    fc.property(fc.constantFrom(...yamlUnder("scenarios")), edits, (file, list) => {
      const path = `scenarios/${file}`;
      const reader = readerWith(path, damaged(read(path).replace(/^#.*\n.*\n/, ""), list));
      expectLocated(testScenario(new GameLoader(reader), path, { modsAndSettings: NO_MODS_OR_SETTINGS }).problems);
    }),
    { numRuns: numRuns / 2 },
  );
});

test("formulas", async () => {
  const match = (await loadGame("champions")).start();
  match.send("hire Golum");
  const formulas = [
    "best([c for c in champions if c.fee <= treasury and c not in army], it.skill / 2).summary",
    "f'{sum(c.reward for c in challenges if army[-1].can_meet(c)) // 7:>8.1f} {ruler}' + str([[], [none]])",
    "0 < min(len(ruler), round(-1.5)) % 3 <= max(range(1, 4)) or (first(army).status if true else 'dead') in ['active']",
  ];
  fc.assert(
    fc.property(fc.constantFrom(...formulas), edits, (formula, list) =>
      survives(() => match.evaluate(damaged(formula, list))),
    ),
    { numRuns: 10 * numRuns },
  );
});
