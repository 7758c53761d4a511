import type { OptionTable } from "../common/options.js";
import { aBoolean, aString } from "../common/value-types.js";

export const TEST_OPTIONS = {
  /** Records the transcripts of the scenarios whose own expectations hold. They go into `files` if that is given. */
  update: { type: aBoolean, help: "record the transcripts of scenarios whose own expectations hold" },
  /** A folder that holds the golden files, in place of those beside the scenarios. */
  golden: {
    type: aString,
    takes: "<dir>",
    help: "keep the golden files under this folder; --update needs it with --mod or --set",
  },
  coverage: { type: aBoolean, help: "also report which rules the scenarios reach" },
  /** Lets a warning make `ok` false. */
  strict: { type: aBoolean, help: "exit with status 2 if there is a warning" },
  watch: { type: aBoolean, cliOnly: true, help: "run again whenever a file that was used changes" },
  reporter: {
    type: aString,
    takes: "<name>",
    choices: ["pretty", "json", "junit"],
    default: "pretty",
    cliOnly: true,
    help: "how to report",
  },
} satisfies OptionTable;
