/** The library where there is no Node, and so no disk: `rulebook/browser`. */
import { libraryOn } from "./library/library.js";
import { quoteFor } from "./problems/shell.js";

export * from "./library/exports.js";
export const { loadGame, runScenario, check, testScenarios, simulate, solve, odds, mutate, resume } = libraryOn({
  // A page cannot ask, so these are what a small device can spare.
  memory: async () => ({ machine: 2e9, heap: 1e9 }),
  shellWord: (word) => quoteFor("posix", word),
});
