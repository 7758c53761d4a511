import { quoteFor } from "../engine/problems/shell.js";
import type { Host } from "../tools/common/host.js";

export const browserHost: Host = {
  // A page cannot ask how much memory there is, so these are what a small device can spare.
  memory: async () => ({ machine: 2e9, heap: 1e9 }),
  shellWord: (word) => quoteFor("posix", word),
};
