/** A change to a model must give the game that its own words give, when they are written in the file. */

import { expect, test } from "vitest";
import { MatchRunner } from "../../src/engine/play/match-runner.js";
import { Fault } from "../../src/engine/problems/fault.js";
import { textAt } from "../../src/engine/problems/place.js";
import { ContentError } from "../../src/engine/problems/problems.js";
import { GameLoader, NO_MODS_OR_SETTINGS, specNamed } from "../../src/engine/scenario/game-loader.js";
import { memoryFiles } from "../../src/tools/common/memory-files.js";
import { mutantsOf, mutatedGame } from "../../src/tools/mutate/mutant.js";
import { botCommand } from "../bot-command.js";
import { loadGenerated, SEEDS } from "./seeds.js";

const TRIED = Number(process.env.FUZZ_MUTANTS ?? 12);

function transcriptOf(game) {
  if (!game) return ["does not load"];
  const lines = [];
  try {
    const match = new MatchRunner(game, { seed: "1" });
    lines.push(...match.transcript);
    for (let i = 0; i < 8; i++) {
      const command = botCommand(match, "random");
      if (command !== undefined) lines.push(command, ...match.send(command).lines);
    }
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    lines.push("a fault");
  }
  return lines;
}

function rewritten({ at: { source, start, end }, now }) {
  const { reader } = memoryFiles({ "game/game.yaml": source.text.slice(0, start) + now + source.text.slice(end) });
  try {
    return new GameLoader(reader).load(specNamed("test", "./game"), NO_MODS_OR_SETTINGS).game;
  } catch (error) {
    if (!(error instanceof ContentError)) throw error;
    return undefined;
  }
}

test.each(SEEDS.slice(0, Math.ceil(SEEDS.length / 10)))("the mutants of game %s play as their words say", (seed) => {
  const { game } = loadGenerated(seed);
  const mutants = mutantsOf(game);
  const stride = Math.ceil(mutants.length / TRIED);
  for (const mutant of mutants.filter((_, i) => i % stride === Number(seed) % stride)) {
    const played = transcriptOf(mutatedGame(game, mutant));
    if (textAt(mutant.at) !== mutant.was || (mutant.now === "" && !mutant.was.startsWith("{"))) continue;
    const written = rewritten(mutant);
    // The checker refuses a few that the model can hold, such as a count below 0.
    if (!written) continue;
    const expected = transcriptOf(written);
    // An int that is written in the place of a number makes the arithmetic around it whole, which can then overflow.
    const isNowWhole = mutant.edits.some(([old, now]) => old.type?.is === "number" && now.type?.is === "int");
    if (isNowWhole && expected.at(-1) === "a fault") continue;
    expect(played, `${mutant.part}: ${mutant.was} to ${mutant.now}`).toEqual(expected);
  }
});
