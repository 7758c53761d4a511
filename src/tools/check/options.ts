import type { OptionTable } from "../common/options.js";
import { aBoolean } from "../common/value-types.js";

export const CHECK_OPTIONS = {
  json: { type: aBoolean, cliOnly: true, help: "print the problems as JSON" },
  /** Adds `ok` to the report, which is false if there is an error or a warning. */
  strict: { type: aBoolean, help: "exit with status 2 if there is a warning" },
  print: { type: aBoolean, cliOnly: true, help: "show the merged game, marking what each mod changed" },
} satisfies OptionTable;
