import type { OptionTable, Resolved } from "../common/options.js";
import type { ProgressOptions } from "../common/progress.js";
import { aBoolean, aCount, aNameOrPath, aSeed, aString } from "../common/value-types.js";

/** Without the option `moves`, a game is cut after this many commands, or after `ENDLESS_MOVES` if it never ends. */
export const MOST_MOVES = 10_000;
export const ENDLESS_MOVES = 200;

export const SIMULATE_OPTIONS = {
  // The form starts with fewer games, because a page may be open on a slow device.
  games: { type: aCount(1), takes: "<n>", default: 10_000, formDefault: 1000, help: "how many games" },
  /** One bot for all seats, or one for each seat in order. */
  bot: {
    type: aString,
    takes: "<bot>",
    repeats: true,
    default: ["random"],
    help: "who plays every seat, or if repeated, each in order (default: random)",
  },
  /** Plays each seed once for every rotation of the bots among the seats. */
  rotate: {
    type: aBoolean,
    default: false,
    formDefault: true,
    help: "play each seed once for every rotation of the bots among the seats",
  },
  /** The most commands in one game. By default that is 10,000, or 200 in a game that these bots never end. */
  moves: {
    type: aCount(0),
    takes: "<n>",
    help: `the most commands in one game (default: 10,000, or ${ENDLESS_MOVES} if the bots never end it)`,
  },
  seed: { type: aSeed, takes: "<seed>", default: "0", help: "game i has the seed SEED:i" },
  workers: {
    type: aCount(1, 256),
    takes: "<n>",
    help: "how many threads (default: all cores, if the run is long enough)",
  },
  metric: {
    type: aString,
    takes: "<formula>",
    repeats: true,
    help: "also measure this at each game's end, for each seat if it reads 'it'; may be repeated",
  },
  /** A formula or several, like `metric`. Each is measured after every move. */
  track: {
    type: aString,
    takes: "<formula>",
    repeats: true,
    help: "show the mean of this after each move; may be repeated",
  },
  /** One mod or several. The same seeds are played with each, and compared with the game alone. */
  vs: {
    type: aNameOrPath,
    takes: "<mod>",
    repeats: true,
    help: "play the same seeds with this mod too, and show the differences; may be repeated",
  },
  /** The values at which to play the same seeds: `PATH=100..900:200` or `PATH=a,b,c`. Several make a grid. */
  sweep: {
    type: aString,
    takes: "<path=values>",
    repeats: true,
    help: "play the same seeds at each value: PATH=100..900:200 or PATH=a,b,c; if repeated, the grid of them all",
  },
  /** An action or a table. The first bot plays the same seeds without each of its rows in turn. */
  ban: {
    type: aString,
    takes: "<action|table>",
    help: "weigh each row, by what the first bot loses when it does without it",
  },
  force: {
    type: aString,
    takes: "<action>",
    help: "weigh each row, by what the first bot gains when it is made to choose it once",
  },
  fairness: {
    type: aBoolean,
    default: false,
    help: "also count split wins, ties for the top score, and wins by the leader at half time",
  },
  html: { type: aString, takes: "<file>", cliOnly: true, help: "also write the report as a page with charts" },
  csv: { type: aString, takes: "<file>", cliOnly: true, help: "also write a row for each game, for a spreadsheet" },
  json: { type: aBoolean, cliOnly: true, help: "print the report as JSON" },
  /** The number of one game to return as a scenario, in place of a report. */
  sample: { type: aCount(1), takes: "<i>", help: "print game i as a scenario, in place of a report" },
  out: {
    type: aString,
    takes: "<file>",
    cliOnly: true,
    help: "with --sample: write the scenario there, with its golden file",
  },
} satisfies OptionTable;

/** Takes the text of `--csv` as the games come in. If a run must start over, `begin` is called again. */
export interface CsvSink {
  begin(head: string): void;
  add(rows: string): void;
}

/** How long a run will take, and how many games would take under a minute. That is 0 if even one would not. */
export interface RunEstimate {
  readonly seconds: number;
  readonly games: number;
}

export interface SimulateListeners extends ProgressOptions {
  /** It is called once, near the start, if the run will take over a minute. */
  readonly onEstimate?: (estimate: RunEstimate) => void;
}

export type SimulateRequest = Resolved<typeof SIMULATE_OPTIONS> & SimulateListeners & { readonly csvSink?: CsvSink };
