import type { OptionTable } from "../common/options.js";
import { aBoolean, aNameOrPath } from "../common/value-types.js";

export const MUTATE_OPTIONS = {
  /** The files or folders of the scenarios to try. The default is the project's `scenarios`. */
  scenarios: {
    type: aNameOrPath,
    takes: "<path>",
    repeats: true,
    help: "the scenarios to try them against (default: scenarios); may be repeated",
  },
  /** The folder that holds the scenarios' golden files, if they are not beside the scenarios. */
  golden: {
    type: aNameOrPath,
    takes: "<dir>",
    help: "the folder that holds those scenarios' golden files, as for test",
  },
  /** The folder for new scenarios that catch the survivors. It is in `files` if the game was loaded from that. */
  write: { type: aNameOrPath, takes: "<dir>", help: "write scenarios there that catch what the others miss" },
  /** Counts and writes only scenarios that `mark` can use, and only what a program would print in them. */
  noGiven: { type: aBoolean, help: "count and write only scenarios that mark can use, and list what they miss" },
  json: { type: aBoolean, cliOnly: true, help: "print the report as JSON" },
} satisfies OptionTable;
