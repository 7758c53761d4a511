import type { OptionTable, Resolved } from "../common/options.js";
import type { ProgressOptions } from "../common/progress.js";
import { aBoolean, aCount, aSeed, aString } from "../common/value-types.js";

export const BALANCE_OPTIONS = {
  /** About how long to spend. A game whose answers are clear sooner takes less. */
  seconds: { type: aCount(1, 86_400), takes: "<n>", default: 60, help: "about how long to spend" },
  bot: { type: aString, takes: "<bot>", help: "who plays (default: the strongest bot that the time allows)" },
  seed: { type: aSeed, takes: "<seed>", default: "0", help: "every game's seed starts with this" },
  workers: { type: aCount(1, 256), takes: "<n>", help: "how many threads (default: all cores)" },
  html: { type: aString, takes: "<file>", cliOnly: true, help: "also write the report as a page with charts" },
  json: { type: aBoolean, cliOnly: true, help: "print the report as JSON" },
} satisfies OptionTable;

export interface BalanceRequest extends Resolved<typeof BALANCE_OPTIONS>, ProgressOptions {
  /** The words that name the game in a command, such as ["shop", "--mod", "sale"]. */
  readonly gameWords: readonly string[];
  /** With this, each game counts as so many seconds and no clock is read, so that a run can be repeated exactly. */
  readonly secondsPerGame?: (bots: readonly string[]) => number;
}
