/** The library where there is no Node, and so no disk: `rulebook/browser`. */
import { libraryOn } from "./library/library.js";
import { quoteFor } from "./problems/shell.js";

export * from "./library/exports.js";
export const { loadGame, runScenario, check, testScenarios, resume } = libraryOn({
  shellWord: (word) => quoteFor("posix", word),
});
