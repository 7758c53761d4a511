import type { Difference, Report } from "../../analysis/simulate/report.js";

/** All that the terminal report and the page show. */
export interface Findings {
  readonly title: string;
  /** How many games, by which bot, from which seeds. */
  readonly summary: string;
  /** The game, and for `--vs` the game with the mod. */
  readonly sides: ReadonlyArray<{ readonly label: string; readonly report: Report }>;
  readonly differences?: readonly Difference[];
  readonly samples: ReadonlyArray<{ readonly label: string; readonly command: string }>;
}
