import type { OptionTable } from "../common/options.js";
import { aBoolean, aCount, aSeed, aString } from "../common/value-types.js";

export const SOLVE_OPTIONS = {
  /** The name of an ending, or a formula. */
  goal: { type: aString, takes: "<formula>", required: true, help: "a formula, or the name of an ending" },
  toward: {
    type: aString,
    takes: "<formula>",
    help: "try states that score high first: quicker, but not always shortest",
  },
  moves: { type: aCount(0), takes: "<n>", default: 50, help: "the most moves to look ahead" },
  states: { type: aCount(1), takes: "<n>", default: 2_000_000, help: "the most states to keep" },
  seed: { type: aSeed, takes: "<seed>", default: "0", help: "the seed of the game's chance" },
  out: { type: aString, takes: "<file>", cliOnly: true, help: "write the answer as a scenario, with its golden file" },
  json: { type: aBoolean, cliOnly: true, help: "print the answer as JSON" },
} satisfies OptionTable;
