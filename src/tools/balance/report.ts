/** The result of `balance`. It is plain data, so that the workbench's worker can send it to the page. */
import type { Problem } from "../../engine/problems/problem.js";
import type { Estimate } from "../simulate/wording/tables.js";

export type Question = "skill" | "seats" | "ties" | "length" | "rows" | "comeback";

export interface Verdict {
  readonly question: Question;
  /** Only the question `rows` has this. */
  readonly action?: string;
  readonly answer: "yes" | "no" | "unsure";
  /** The seat or the row that a `yes` is about. */
  readonly subject: string | null;
  readonly text: string;
  /** The command that reproduces the figures in `text`. */
  readonly command: string;
}

export interface Chart {
  readonly label: string;
  readonly isShare: boolean;
  /** Where a line marks no advantage. */
  readonly even: number;
  readonly points: ReadonlyArray<Estimate & { readonly name: string }>;
}

export interface Finding extends Verdict {
  readonly chart?: Chart;
}

type MakeFinding = (answer: Verdict["answer"], text: string) => Finding;

/** Returns a function that words the answer to a question, from the figures of this command. */
export function findingOf(question: Question, { command }: { readonly command: string }): MakeFinding {
  return (answer, text) => ({ question, answer, subject: null, text, command });
}

/** One bot's games in one seat, with `against` in all the others. In a game of one seat, it plays alone. */
export interface Rung {
  readonly bot: string;
  readonly against: string | null;
  readonly games: number;
  readonly wins: number;
  readonly score: number | null;
  readonly command: string;
}

/** What `balance --json` prints. */
export interface BalanceReport {
  readonly bot: string;
  readonly ladder: readonly Rung[];
  readonly verdicts: readonly Verdict[];
  /** What to bear in mind about all the verdicts. */
  readonly cautions: readonly string[];
  /** The first fault in play. Only one that a simulation met has a `scenario`. */
  readonly fault?: { readonly message?: string; readonly scenario?: string; readonly command: string };
  readonly warnings: readonly Problem[];
  readonly seconds: number;
  readonly interrupted: boolean;
}

export interface Assessment extends BalanceReport {
  readonly title: string;
  /** Whether an answer comes from perfect play. */
  readonly isExact: boolean;
  readonly verdicts: readonly Finding[];
}

export function balanceReport({ title: _title, isExact: _isExact, ...report }: Assessment): BalanceReport {
  return { ...report, verdicts: report.verdicts.map(({ chart: _chart, ...verdict }) => verdict) };
}
