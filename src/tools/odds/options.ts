import type { OptionTable } from "../common/options.js";
import { aBoolean, aCount, aString } from "../common/value-types.js";

export const ODDS_OPTIONS = {
  /** One bot for all seats, or one for each seat in order. */
  bot: {
    type: aString,
    takes: "<bot>",
    repeats: true,
    default: ["random"],
    help: "who plays: random (default), best, or the game's own; repeat it for each seat",
  },
  metric: {
    type: aString,
    takes: "<formula>",
    repeats: true,
    help: "also give the mean of this at the game's end; may be repeated",
  },
  states: { type: aCount(1), takes: "<n>", default: 5_000_000, help: "the most states to keep" },
  json: { type: aBoolean, cliOnly: true, help: "print the report as JSON" },
} satisfies OptionTable;
