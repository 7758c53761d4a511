/** The library where there is no Node, and so no disk: `rulebook-games/browser`. */

import { browserHost } from "./library/browser-host.js";
import { libraryOn } from "./library/library.js";

export * from "./library/exports.js";
export const { loadGame, runScenario, check, testScenarios, simulate, solve, odds, mutate, resume } =
  libraryOn(browserHost);
