/** What was asked, as figures with intervals: seats and bots, a sweep's lines, and bans. */
import { type Interval, isWithinNoise, type MeanInterval, shareInterval } from "../../analysis/simulate/intervals.js";
import { botNamesOf, type Plan } from "../../analysis/simulate/plan.js";
import type { Measure, Report, Standing } from "../../analysis/simulate/report.js";
import type { Findings } from "../../library/findings.js";
import type { BanResult, Side } from "../../library/simulation.js";
import { counted, grouped } from "../../problems/words.js";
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

/** The report has no interval for draws, so to be safe the `rotations` of one seed count as one game. */
function drawsIn({ draws = 0, games, faults }: Report, rotations: number): Estimate {
  return shareOf(draws, games - faults, shareInterval(draws / rotations, (games - faults) / rotations));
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

/** A bot with more seats than another wins more games for that alone. */
function botLabel({ bots }: Plan, name: string): string {
  const seats = bots.filter((bot) => bot === name).length;
  return seats > 1 && seats < bots.length ? `${name} (${seats} seats)` : name;
}

/** With its bot, if several bots keep their seats. */
function seatLabel({ bots, rotate }: Plan, name: string, seat: number): string {
  return new Set(bots).size > 1 && !rotate && seat >= 0 ? `${name} (${bots[seat]})` : name;
}

/** The seats, and the bots if there are several. A game of one seat has its bot, if it has a `score`. */
export function standingsOf({ report, variant }: Side, plan: Plan): Standings[] {
  const { seats } = report;
  const { seatNames, model } = variant.game;
  const players = botNamesOf(plan).map((name) => [botLabel(plan, name), report.bots[name]] as const);
  const seated = seats ? seatNames.map((name, i) => [seatLabel(plan, name, i), seats[name]] as const) : [];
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
  /** A `--metric`, or how often a bot or a seat wins. These are shown however many there are. */
  readonly isAnswer?: boolean;
  readonly points: readonly Estimate[];
}

const asAnswer = (line: Line): Line => ({ ...line, isAnswer: true });

function varies({ points }: Line): boolean {
  return points.some(({ value }) => value !== points[0].value);
}

/** What was asked for by `--metric` comes first. Of the rest, those that the sweep never moves are left out. */
function linesOf({ sweep, plan, base }: Findings): Line[] {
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
  const bots = plan.rotate && botNamesOf(plan).length > 1 ? botNamesOf(plan) : [];
  const scoreName = seatNames.length > 0 ? `${seatNames[0]}'s score` : "score";
  const asked = plan.metrics.map((name) => mean(name, ({ metrics }) => metrics[name])).map(asAnswer);
  const winnerLine = (name: string): Line =>
    share(`${seatLabel(plan, name, seatNames.indexOf(name))} wins`, (report) =>
      report.seats && seatNames.includes(name) ? winsOf(report.seats[name]) : shareIn(report, "winners", name),
    );
  const botWins = bots.map((name) => share(`${botLabel(plan, name)} wins`, (report) => winsOf(report.bots[name])));
  // One that wins as often at every value is still part of the comparison.
  const rivals = [botWins, seatNames.map(winnerLine)].filter((lines) =>
    lines.some(({ points }) => points.some(({ value }) => value)),
  );
  const others = [
    ...rivals.flat().map(asAnswer),
    ...namesIn("winners")
      .filter((name) => !seatNames.includes(name))
      .map(winnerLine),
    ...(model.seats ? [share("draws", (report) => drawsIn(report, bots.length > 0 ? plan.bots.length : 1))] : []),
    ...(model.score ? bots.map((name) => mean(`${name}'s score`, (report) => report.bots[name].score)) : []),
    ...(model.score ? [mean(scoreName, ({ score }) => score)] : []),
    ...namesIn("endings").map((name) => share(name, (report) => shareIn(report, "endings", name))),
    mean("moves", ({ moves }) => moves),
    ...namesIn("metrics")
      .filter((name) => !plan.metrics.includes(name) && name !== sweep[0].path)
      .map((name) => mean(name, ({ metrics }) => metrics[name])),
  ];
  const values = ({ points }: Line): string => points.map(({ value }) => value).join();
  const moving = others.filter((line) => line.isAnswer || varies(line));
  // A score is often just one of the variables.
  const fresh = moving.filter(
    (line, i) => line.isShare || ![...asked, ...moving.slice(0, i)].some((other) => values(other) === values(line)),
  );
  return asked.length + fresh.length > 0 ? [...asked, ...fresh] : others.slice(0, 1);
}

/** The answers, and others while there are fewer than `most` lines, with a note of those that there is no room for. */
export function sweepLines(findings: Findings, most: number): { lines: Line[]; note: string[] } {
  const all = linesOf(findings);
  const lines = all.filter(({ isAnswer }, i) => isAnswer || i < most);
  const left = all.length - lines.length;
  return { lines, note: left > 0 ? [`--json has ${counted(left, "more figure")} that changed.`] : [] };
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
