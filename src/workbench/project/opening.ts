/** Makes a first scenario for a game that has none, so that `rulebook test` has something to check. */
import type { CompiledGame } from "../../engine/play/compiled-game.js";
import { MatchRunner } from "../../engine/play/match-runner.js";
import { textOf } from "../../engine/scenario/transcript.js";

/** A scenario and its golden file. `gamePath` is the value of its `game`, as YAML. */
export function openingFiles(
  game: CompiledGame,
  gamePath: string,
  name = "opening",
): Array<[name: string, text: string]> {
  return [
    [`${name}.yaml`, `about: How the game opens.\ngame: ${gamePath}\n`],
    [`${name}.txt`, textOf(new MatchRunner(game, { seed: "0" }).transcript)],
  ];
}
