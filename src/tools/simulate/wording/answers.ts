/** What was asked, as tables of text: seats and bots, a sweep's lines, and bans. */

import { counted, grouped } from "../../../engine/problems/words.js";
import { UNFINISHED } from "../../explore/results.js";
import { botNamesOf, type Schedule } from "../plan.js";
import type { Report, Standing } from "../report.js";
import type { BanVerdict } from "../simulation.js";
import { winsOf } from "./estimates.js";
import { botLabel, seatLabel } from "./player-labels.js";
import type { SideFindings, SimulationView } from "./simulation-view.js";
import type { Line } from "./sweep-lines.js";
import { between, figure, margin, percent, signed, type TextTable, unfinishedColumn } from "./tables.js";

export interface Standings {
  readonly title: "Seat" | "Bot";
  readonly entries: ReadonlyArray<readonly [name: string, Standing]>;
  readonly table: TextTable;
}

function standingsTable(title: string, entries: Standings["entries"], report: Report): TextTable {
  const { draws } = report;
  const unfinished = unfinishedColumn(report);
  const hasWins = draws !== undefined || entries.some(([, { wins }]) => wins > 0);
  const rows = entries.map(([name, standing]) => [
    name,
    ...(hasWins
      ? [grouped(standing.wins), percent(standing.wins / standing.games), between(winsOf(standing).interval, percent)]
      : []),
    ...(draws === undefined ? [] : [grouped(draws)]),
    ...unfinished.cells,
    figure(standing.score.mean),
    margin(standing.score.interval),
  ]);
  const wins = hasWins ? ["wins", "share", "95% interval"] : [];
  return {
    head: [title, ...wins, ...(draws === undefined ? [] : ["draws"]), ...unfinished.head, "score", "95%"],
    rows,
  };
}

/** The seats, and the bots if there are several. A game of one seat has its bot, if it has a `score`. */
export function standingsOf({ report, seatNames, hasScore }: SideFindings, plan: Schedule): Standings[] {
  const { seats } = report;
  const players = botNamesOf(plan).map((name) => [botLabel(plan, name), report.bots[name]] as const);
  const seated = seats ? seatNames.map((name, i) => [seatLabel(plan, name, i), seats[name]] as const) : [];
  const groups = [
    { title: "Seat", entries: seated },
    { title: "Bot", entries: players.length > 1 || (!seats && hasScore) ? players : [] },
  ] as const;
  return groups
    .filter(({ entries }) => entries.length > 0)
    .map((group) => ({ ...group, table: standingsTable(group.title, group.entries, report) }));
}

/** The answers, and others while there are fewer than `most` lines, with a note of those that there is no room for. */
export function sweepLines({ sweepLines: all }: SimulationView, most: number): { lines: Line[]; note: string[] } {
  const lines = all.filter(({ isAnswer }, i) => isAnswer || i < most);
  const left = all.length - lines.length;
  return { lines, note: left > 0 ? [`--json has ${counted(left, "more figure")} that changed.`] : [] };
}

/** The first line has its interval. */
export function sweepTable({ sweep }: SimulationView, lines: readonly Line[]): TextTable {
  const rows = sweep.map(({ text }, i) => [
    text,
    ...lines.flatMap(({ isShare, points }, n) => {
      const { value, interval } = points[i];
      const show = isShare ? percent : figure;
      return [value === null ? "-" : show(value), ...(n === 0 ? [between(interval, show)] : [])];
    }),
  ]);
  const [first, ...others] = lines.map(({ name }) => name);
  return { head: [sweep[0].path, first, "95% interval", ...others], rows };
}

const BAN_VERDICTS: Record<BanVerdict, string> = {
  unknown: "too few games",
  unchanged: "no change",
  noise: "within noise",
  costs: "worth having",
  gains: "better left alone",
};

export function banTable({ bans, plan, base }: SimulationView): TextTable {
  const hasUnfinished = base.report.endings.unfinished > 0 || bans.some(({ unfinished }) => unfinished > 0);
  const rows = bans.map((ban) => {
    const { difference, interval } = ban.score;
    const show = signed(figure);
    return [
      String(ban.row),
      difference === null ? "-" : show(difference),
      between(interval, show),
      BAN_VERDICTS[ban.verdict],
      ...(hasUnfinished ? [percent(ban.unfinished)] : []),
    ];
  });
  return {
    head: [`Banned from ${plan.ban}`, "change in score", "95% interval", "", ...(hasUnfinished ? [UNFINISHED] : [])],
    rows,
  };
}

/** Whose score the bans change. */
export function banCaption({ plan, base }: SimulationView): string {
  const [seat] = base.seatNames;
  const who = `the bot ${plan.bots[0]}${seat === undefined || plan.rotate ? "" : `, as ${seat},`}`;
  return `How ${who} scores without each row, from the one that it misses most.`;
}
