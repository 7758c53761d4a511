/** The library on Node. */
import { libraryOn } from "./api/library.js";
import { nodeHost } from "./node/host.js";

export * from "./api/exports.js";
export const { loadGame, runScenario, check, testScenarios, balance, simulate, solve, odds, mutate, resume } =
  libraryOn(nodeHost);
