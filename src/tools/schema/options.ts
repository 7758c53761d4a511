import type { OptionTable } from "../common/options.js";
import { aString } from "../common/value-types.js";

export const SCHEMA_OPTIONS = {
  out: { type: aString, takes: "<file>", help: "write it there, in place of printing it" },
} satisfies OptionTable;
