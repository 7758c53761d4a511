/** The library where there is no Node, and so no disk: `rulebook-games/browser`. */

import { browserHost } from "./api/browser-host.js";
import { libraryOn } from "./api/library.js";

export * from "./api/exports.js";
export const { loadGame, runScenario, check, testScenarios, balance, simulate, solve, odds, mutate, resume } =
  libraryOn(browserHost);
