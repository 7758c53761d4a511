/** What was asked, as figures with intervals: seats and bots, a sweep's lines, and bans. */
import { type Interval, isWithinNoise, type MeanInterval, shareInterval } from "../../analysis/simulate/intervals.js";
import type { Plan } from "../../analysis/simulate/plan.js";
import type { Measure, Report, Standing } from "../../analysis/simulate/report.js";
import type { Findings } from "../../library/findings.js";
import type { BanResult, Side } from "../../library/simulation.js";
import { grouped } from "../../problems/words.js";
import { between, figure, margin, percent, signed, type TextTable } from "./tables.js";

export interface Estimate {
  readonly value: number | null;
  readonly interval: MeanInterval;
}

const UNKNOWN: Estimate = { value: null, interval: [null, null] };

function shareOf(hits: number, games: number, interval: Interval): Estimate {
  return games > 0 ? { value: hits / games, interval } : UNKNOWN;
}

export function winsOf({ wins, games, interval }: Standing): Estimate {
  return shareOf(wins, games, interval);
}

/** A winner at one value of a sweep may never win at another. */
function shareIn(report: Report, of: "endings" | "winners", name: string): Estimate {
  const games = report.games - report.faults;
  return Object.hasOwn(report[of], name)
    ? shareOf(report[of][name], games, report.intervals[of][name])
    : shareOf(0, games, shareInterval(0, games));
}

export function meanOf(measure: Measure | undefined): Estimate {
  return measure?.interval ? { value: measure.mean, interval: measure.interval } : UNKNOWN;
}

export interface Standings {
  readonly title: "Seat" | "Bot";
  readonly entries: ReadonlyArray<readonly [name: string, Standing]>;
  readonly table: TextTable;
}

function standingsTable(title: string, entries: Standings["entries"], { draws }: Report): TextTable {
  const hasWins = draws !== undefined || entries.some(([, { wins }]) => wins > 0);
  const rows = entries.map(([name, { games, wins, interval, score }]) => [
    name,
    ...(hasWins
      ? [grouped(wins), percent(wins / games), between(shareOf(wins, games, interval).interval, percent)]
      : []),
    ...(draws === undefined ? [] : [grouped(draws)]),
    figure(score.mean),
    margin(score.interval),
  ]);
  const wins = hasWins ? ["wins", "share", "95% interval"] : [];
  return { head: [title, ...wins, ...(draws === undefined ? [] : ["draws"]), "score", "95%"], rows };
}

/** The seats, and the bots if there are several. A game of one seat has its bot, if it has a `score`. */
export function standingsOf({ report, variant }: Side, { bots, rotate }: Plan): Standings[] {
  const { seats } = report;
  const { seatNames, model } = variant.game;
  const players = [...new Set(bots)].map((name) => [name, report.bots[name]] as const);
  const isFixed = players.length > 1 && !rotate;
  const seated = seats
    ? seatNames.map((name, i) => [isFixed ? `${name} (${bots[i]})` : name, seats[name]] as const)
    : [];
  const groups = [
    { title: "Seat", entries: seated },
    { title: "Bot", entries: players.length > 1 || (!seats && model.score) ? players : [] },
  ] as const;
  return groups
    .filter(({ entries }) => entries.length > 0)
    .map((group) => ({ ...group, table: standingsTable(group.title, group.entries, report) }));
}

/** One figure at each value of a sweep. */
export interface Line {
  readonly name: string;
  readonly isShare: boolean;
  readonly points: readonly Estimate[];
}

/** What was asked for by `--metric` comes first. Of the rest, those that the sweep never moves are left out. */
export function linesOf({ sweep, plan, base }: Findings): Line[] {
  const reports = sweep.map(({ report }) => report);
  const { model, seatNames } = base.variant.game;
  const mean = (name: string, of: (report: Report) => Measure | undefined): Line => ({
    name,
    isShare: false,
    points: reports.map((report) => meanOf(of(report))),
  });
  const share = (name: string, of: (report: Report) => Estimate): Line => ({
    name,
    isShare: true,
    points: reports.map(of),
  });
  const namesIn = (of: "endings" | "winners" | "metrics"): string[] => [
    ...new Set(reports.flatMap((report) => Object.keys(report[of]))),
  ];
  const bots = plan.rotate && new Set(plan.bots).size > 1 ? [...new Set(plan.bots)] : [];
  const scoreName = seatNames.length > 0 ? `${seatNames[0]}'s score` : "score";
  const asked = plan.metrics.map((name) => mean(name, ({ metrics }) => metrics[name]));
  const others = [
    ...bots.map((name) => share(`${name} wins`, (report) => winsOf(report.bots[name]))),
    ...[...new Set([...seatNames, ...namesIn("winners")])].map((name) =>
      share(`${name} wins`, (report) =>
        report.seats && seatNames.includes(name) ? winsOf(report.seats[name]) : shareIn(report, "winners", name),
      ),
    ),
    ...(model.score ? [mean(scoreName, ({ score }) => score)] : []),
    ...namesIn("endings").map((name) => share(name, (report) => shareIn(report, "endings", name))),
    mean("moves", ({ moves }) => moves),
    ...namesIn("metrics")
      .filter((name) => !plan.metrics.includes(name) && name !== sweep[0].path)
      .map((name) => mean(name, ({ metrics }) => metrics[name])),
  ];
  const values = ({ points }: Line): string => points.map(({ value }) => value).join();
  const moving = others.filter(({ points }) => points.some(({ value }) => value !== points[0].value));
  // A score is often just one of the variables.
  const fresh = moving.filter(
    (line, i) => line.isShare || ![...asked, ...moving.slice(0, i)].some((other) => values(other) === values(line)),
  );
  return asked.length + fresh.length > 0 ? [...asked, ...fresh] : others.slice(0, 1);
}

/** The first line has its interval. */
export function sweepTable({ sweep }: Findings, lines: readonly Line[]): TextTable {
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

function verdictOnBan({ score: { difference, interval } }: BanResult): string {
  if (difference === null || interval[0] === null) return "too few games";
  if (interval[0] === 0 && interval[1] === 0) return "no change";
  if (isWithinNoise(interval)) return "within noise";
  return difference < 0 ? "worth having" : "better left alone";
}

export function banTable({ bans, plan }: Findings): TextTable {
  const rows = bans.map((ban) => {
    const { difference, interval } = ban.score;
    const show = signed(figure);
    return [String(ban.row), difference === null ? "-" : show(difference), between(interval, show), verdictOnBan(ban)];
  });
  return { head: [`Banned from ${plan.ban}`, "change in score", "95% interval", ""], rows };
}

/** Whose score the bans change. */
export function banCaption({ plan, base }: Findings): string {
  const [seat] = base.variant.game.seatNames;
  const who = `the bot ${plan.bots[0]}${seat === undefined || plan.rotate ? "" : `, as ${seat},`}`;
  return `How ${who} scores without each row, from the one that it misses most.`;
}
