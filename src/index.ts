/** The library on Node. */
import { libraryOn } from "./library/library.js";
import { nodeHost } from "./node/host.js";

export * from "./library/exports.js";
export const { loadGame, runScenario, check, testScenarios, simulate, solve, odds, mutate, resume } =
  libraryOn(nodeHost);
