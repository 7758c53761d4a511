/** The table of the option `fairness`. */
import { grouped } from "../../../engine/problems/words.js";
import type { Report } from "../variant-report.js";
import { between, percent, type TextTable } from "./tables.js";

export function fairnessTable({ fairness }: Report): TextTable {
  const head = ["Fairness", "share", "95% interval", "of games"];
  if (!fairness) return { head, rows: [] };
  const { shares, games, ties, leads, leadsKept } = fairness;
  const count = (name: string, hits: number, among: number): string[][] =>
    among > 0 ? [[name, percent(hits / among), "", grouped(among)]] : [];
  const rows = [
    ...shares.map(({ seat, share, interval }) => [
      `${seat} wins, with draws and shared wins split`,
      percent(share),
      between(interval, percent),
      grouped(games),
    ]),
    ...count("the winner tied for the top score", ties, games),
    ...count("the leader at half time wins", leadsKept, leads),
  ];
  return { head, rows };
}
