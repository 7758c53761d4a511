/** The report's figures as tables of text, which the terminal and the page both show. */

import { addTo } from "../../../engine/problems/groups.js";
import { counted, grouped } from "../../../engine/problems/words.js";
import { UNFINISHED, winnerLabel } from "../../explore/results.js";
import type { ArgumentReport } from "../argument-report.js";
import { type Difference, isShare } from "../statistics/differences.js";
import type { Interval, MeanInterval } from "../statistics/intervals.js";
import type { Measure, Report, Standing, TrackPoint } from "../variant-report.js";
import { endingLabel } from "./player-labels.js";

export interface TextTable {
  readonly head: readonly string[];
  readonly rows: ReadonlyArray<readonly string[]>;
}

/** A share or a mean, with its 95% interval. The value is null if there was no game to measure. */
export interface Estimate {
  readonly value: number | null;
  readonly interval: MeanInterval;
}

export const UNKNOWN: Estimate = { value: null, interval: [null, null] };

export function shareOf(hits: number, games: number, interval: Interval | undefined): Estimate {
  return games > 0 && interval ? { value: hits / games, interval } : UNKNOWN;
}

export function winsOf({ wins, games, interval }: Standing): Estimate {
  return shareOf(wins, games, interval);
}

export function meanOf(measure: Measure | undefined): Estimate {
  return measure?.interval ? { value: measure.mean, interval: measure.interval } : UNKNOWN;
}

/** Shows a number to about four significant digits. */
export function figure(value: number | null): string {
  if (value === null) return "-";
  const size = Math.abs(value);
  if (Number.isInteger(value) || size >= 1000) return size < 1e21 ? grouped(Math.round(value)) : value.toPrecision(4);
  return size < 0.01 ? value.toPrecision(2) : value.toPrecision(size < 1 ? 3 : 4);
}

export function percent(share: number | null, decimals = 2): string {
  return share === null || Number.isNaN(share) ? "-" : `${(100 * share).toFixed(decimals)}%`;
}

export function signed(show: typeof figure): typeof figure {
  return (value) => (value !== null && value > 0 ? "+" : "") + show(value);
}

export function margin(interval: MeanInterval | null): string {
  return interval && interval[0] !== null ? `±${Number(((interval[1] - interval[0]) / 2).toPrecision(2))}` : "-";
}

export function between(interval: MeanInterval, show: (value: number) => string): string {
  return interval[0] !== null ? `${show(interval[0])} to ${show(interval[1])}` : "-";
}

/** If every winner is a seat, this returns no winners, because the table of seats shows them. */
export function sharesOf(report: Report, of: "endings" | "winners"): Array<Estimate & { name: string; games: number }> {
  if (of === "winners" && Object.keys(report.winners).every((name) => Object.hasOwn(report.seats ?? {}, name)))
    return [];
  const shares = Object.entries(report[of]).map(([name, games]) => ({
    name: of === "winners" ? winnerLabel(name) : name,
    games,
    ...shareOf(games, report.games - report.faults, report.intervals[of][name]),
  }));
  return of === "winners" ? shares.sort((a, b) => b.games - a.games) : shares.filter(({ games }) => games > 0);
}

/** The cells under "games" or "wins", "share" and "95% interval". */
export function shareCells(games: number, { value, interval }: Estimate): string[] {
  return [grouped(games), percent(value), between(interval, percent)];
}

/** Games that did not end lower every share, so a table of shares has a column for them if there are any. */
export function unfinishedColumn({ endings, games, faults }: Report): { head: string[]; cells: string[] } {
  if (endings.unfinished === 0) return { head: [], cells: [] };
  return { head: [UNFINISHED], cells: [percent(endings.unfinished / (games - faults))] };
}

/** In the table of endings, the unfinished games are a row and not a column. */
export function shareTable(report: Report, of: "endings" | "winners"): TextTable {
  const unfinished = of === "winners" ? unfinishedColumn(report) : { head: [], cells: [] };
  const rows = sharesOf(report, of).map((one) => [one.name, ...shareCells(one.games, one), ...unfinished.cells]);
  return { head: [of === "winners" ? "Winner" : "Ending", "games", "share", "95% interval", ...unfinished.head], rows };
}

/** Returns the measures that vary from game to game, and those that were `asked` for. */
export function measuresOf(report: Report, asked: readonly string[]): Array<[string, Measure]> {
  const all: Array<[string, Measure]> = [["moves in a game", report.moves], ...Object.entries(report.metrics)];
  const isAlone = report.games - report.faults === 1;
  return all.filter(([name, { min, max }]) => min !== max || isAlone || asked.includes(name));
}

export function measureTable(measures: ReadonlyArray<readonly [string, Measure]>): TextTable {
  const rows = measures.map(([name, { mean, sd, min, max, interval }]) => [
    name,
    figure(mean),
    margin(interval),
    figure(sd),
    figure(min),
    figure(max),
  ]);
  return { head: ["At the end", "mean", "95%", "sd", "min", "max"], rows };
}

export function outcomeTable({ outcomes, games, faults }: Report): TextTable {
  const owner = (name: string): string => name.split(".")[0];
  const totals = new Map<string, number>();
  for (const [name, times] of Object.entries(outcomes)) totals.set(owner(name), (totals.get(owner(name)) ?? 0) + times);
  const rows = Object.entries(outcomes)
    .filter(([, times]) => times > 0)
    .map(([name, times]) => {
      const share = name.endsWith(".done") ? "" : percent(times / (totals.get(owner(name)) ?? 0), 1);
      return [name, grouped(times), figure(games > faults ? times / (games - faults) : null), share];
    });
  return { head: ["Outcome", "times", "per game", "share"], rows };
}

/**
 * Groups the values by argument, under a title such as "buy CARD". A group keeps the `most` values that were chosen
 * most.
 */
export function argumentGroups(
  report: Report,
  most: number,
): Array<{ title: string; values: ArgumentReport[]; left: number }> {
  const groups = new Map<string, ArgumentReport[]>();
  for (const one of report.arguments) addTo(groups, `${one.action} ${one.argument.toUpperCase()}`, one);
  return [...groups].flatMap(([title, all]) => {
    const values = all.length > most ? all.toSorted((a, b) => b.chosen - a.chosen).slice(0, most) : all;
    return all.some(({ chosen }) => chosen > 0) ? [{ title, values, left: all.length - values.length }] : [];
  });
}

export function argumentTable(report: Report, title: string, values: readonly ArgumentReport[]): TextTable {
  const several = (names: string[]): string[] => (names.length > 1 ? names : []);
  const outcomes = several(Object.keys(values[0].outcomes));
  const reached = Object.keys(report.endings).filter((name) => report.endings[name] > 0);
  const endings = reached.includes(UNFINISHED) ? reached : several(reached);
  const hasLength = report.moves.min !== report.moves.max;
  const hasOffers = values.some(({ offered }) => offered > 0);
  const hasWins = Object.values(report.seats ?? {}).some(({ wins }) => wins > 0);
  const rows = values.map((one) => [
    one.value,
    grouped(one.chosen),
    ...(hasOffers ? [percent(one.taken / one.offered, 1)] : []),
    ...(hasWins ? [percent(one.chooserWins / one.choosers, 1)] : []),
    ...outcomes.map((name) => percent(one.outcomes[name] / one.chosen, 1)),
    percent(one.games / (report.games - report.faults), 1),
    ...(hasLength ? [figure(one.moves)] : []),
    ...endings.map((name) => percent(one.endings[name] / one.games, 1)),
  ]);
  const ofGames = ["in games", ...(hasLength ? ["their moves"] : []), ...endings.map(endingLabel)];
  const ofChoices = ["chosen", ...(hasOffers ? ["taken when offered"] : []), ...(hasWins ? ["chooser won"] : [])];
  return { head: [title, ...ofChoices, ...outcomes, ...ofGames], rows };
}

/** A track is shown as far as this share of the games came. The few that go on would swamp its scale with noise. */
const FEWEST_TRACKED = 0.05;
const TRACK_ROWS = 10;

/** Returns each track's line, and the points of it that a table has room for. */
export function tracksOf({ tracks = {} }: Report): Array<{ name: string; line: TrackPoint[]; few: TrackPoint[] }> {
  return Object.entries(tracks).flatMap(([name, points]) => {
    const line = points.filter(({ games }) => games >= FEWEST_TRACKED * points[0].games);
    const step = Math.ceil(line.length / TRACK_ROWS);
    const few = line.filter(({ move }) => move % step === 0 || move === line.length - 1);
    return line.length > 0 ? [{ name, line, few }] : [];
  });
}

export function trackTable(points: readonly TrackPoint[]): TextTable {
  const rows = points.map(({ move, games, mean, interval }) => [
    grouped(move),
    grouped(games),
    figure(mean),
    between(interval, figure),
  ]);
  return { head: ["After move", "games", "mean", "95% interval"], rows };
}

function verdictOn({ difference, interval, withinNoise, unchanged }: Difference): string {
  if (interval[0] === null) return "too few games";
  if (unchanged) return "no change";
  if (withinNoise) return "within noise";
  return difference > 0 ? "higher" : "lower";
}

function labelOf({ kind, name }: Difference): string {
  if (kind === "length") return "moves in a game";
  if (kind === "score" || kind === "bot") return name === "score" ? name : `score of ${name}`;
  if (kind === "winner") return `winner ${winnerLabel(name)}`;
  if (kind === "wins") return `wins of ${name}`;
  return kind === "metric" || kind === "draws" ? name : `${kind} ${name}`;
}

/**
 * Picks the figures that changed in some game, those `asked` for, and the unfinished games. The note counts the rest.
 */
export function changesAmong(
  all: readonly Difference[],
  asked: readonly string[],
): { changes: Difference[]; note: string[] } {
  const isKept = ({ kind, name }: Difference): boolean =>
    (kind === "metric" && asked.includes(name)) || (kind === "ending" && name === UNFINISHED);
  const changes = all.filter((one) => !one.unchanged || isKept(one));
  const left = all.length - changes.length;
  const note = all.some(({ unchanged }) => !unchanged)
    ? `${counted(left, "other figure")} had no change.`
    : "No figure changed in any game.";
  return { changes, note: left > 0 ? [note] : [] };
}

export function differenceTable(differences: readonly Difference[]): TextTable {
  const rows = differences.map((one) => {
    const { kind, without, with: withMod, difference, interval } = one;
    const show = isShare(kind) ? percent : figure;
    const change = signed(show);
    return [labelOf(one), show(without), show(withMod), change(difference), between(interval, change), verdictOn(one)];
  });
  return { head: ["Per game", "without", "with", "difference", "95% interval", ""], rows };
}
