import { labelledText } from "../../src/engine/problems/source-text.js";
import { GameLoader, NO_MODS_OR_SETTINGS } from "../../src/engine/scenario/game-loader.js";
import { memoryFiles } from "../../src/tools/common/memory-files.js";
import { fuzzRuns } from "../size.js";
import { generateGame } from "./generate/game.js";

const FIRST = Number(process.env.FUZZ_SEED ?? 0);
const RUNS = fuzzRuns(8, 25);
if (!Number.isInteger(FIRST) || !(RUNS >= 1)) throw new Error("FUZZ_SEED and FUZZ_RUNS must be whole numbers");

/** One for each game. `FUZZ_SEED=17 FUZZ_RUNS=1` tries game 17 alone. */
export const SEEDS = Array.from({ length: RUNS }, (_, i) => String(FIRST + i));

/** The game of a seed, loaded. */
export function loadGenerated(seed, generate = generateGame) {
  const { reader } = memoryFiles({ "game/game.yaml": generate(seed) });
  const spec = { game: { name: labelledText("test", "./game"), from: "." }, mods: [], given: [] };
  return { ...new GameLoader(reader).load(spec, NO_MODS_OR_SETTINGS), reader };
}
