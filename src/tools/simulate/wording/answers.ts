/** The tables for the questions that were asked: how seats and bots do, and what a sweep or a ban changes. */

import { grouped } from "../../../engine/problems/words.js";
import { UNFINISHED } from "../../explore/results.js";
import { botNamesOf, type Plan } from "../plan.js";
import type { Simulation, Variant } from "../simulation.js";
import type { ScoreChange } from "../statistics/differences.js";
import { isWithinNoise } from "../statistics/intervals.js";
import type { Report, Standing } from "../variant-report.js";
import { botLabel, seatLabel } from "./player-labels.js";
import type { Series } from "./sweep-series.js";
import { between, figure, margin, percent, signed, type TextTable, unfinishedColumn, winsOf } from "./tables.js";

export interface StandingsGroup {
  readonly title: "Seat" | "Bot";
  readonly entries: ReadonlyArray<readonly [name: string, Standing]>;
  readonly table: TextTable;
}

function standingsTable(title: string, entries: StandingsGroup["entries"], report: Report): TextTable {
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

/**
 * Returns a table of the seats, and one of the bots if there are several. A game with one seat shows its bot only if
 * the game has a `score`.
 */
export function standingsOf({ report, seatNames, hasScore }: Variant, plan: Plan): StandingsGroup[] {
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

/** Only the first series is shown with its interval. */
export function sweepTable({ sweep }: Simulation, series: readonly Series[]): TextTable {
  const rows = sweep.map(({ text }, i) => [
    text,
    ...series.flatMap(({ isShare, points }, n) => {
      const { value, interval } = points[i];
      const show = isShare ? percent : figure;
      return [value === null ? "-" : show(value), ...(n === 0 ? [between(interval, show)] : [])];
    }),
  ]);
  const [first, ...others] = series.map(({ name }) => name);
  return { head: [sweep[0].path, first, "95% interval", ...others], rows };
}

/** Says what a ban does to the score, as far as the games can tell. */
function verdictOn({ difference, interval }: ScoreChange): string {
  if (difference === null || interval[0] === null) return "too few games";
  if (interval[0] === 0 && interval[1] === 0) return "no change";
  if (isWithinNoise(interval)) return "within noise";
  return difference < 0 ? "worth having" : "better left alone";
}

export function banTable({ bans, plan, base }: Simulation): TextTable {
  const hasUnfinished = base.report.endings.unfinished > 0 || bans.some(({ unfinished }) => unfinished > 0);
  const rows = bans.map((ban) => {
    const { difference, interval } = ban.score;
    const show = signed(figure);
    return [
      String(ban.row),
      difference === null ? "-" : show(difference),
      between(interval, show),
      verdictOn(ban.score),
      ...(hasUnfinished ? [percent(ban.unfinished)] : []),
    ];
  });
  return {
    head: [`Banned from ${plan.ban}`, "change in score", "95% interval", "", ...(hasUnfinished ? [UNFINISHED] : [])],
    rows,
  };
}

/** Says whose score the bans change. */
export function banCaption({ plan, base }: Simulation): string {
  const [seat] = base.seatNames;
  const who = `the bot ${plan.bots[0]}${seat === undefined || plan.rotate ? "" : `, as ${seat},`}`;
  return `How ${who} scores without each row, from the one that it misses most.`;
}
