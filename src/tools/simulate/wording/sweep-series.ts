/** Chooses the figures that a sweep's report follows from value to value. */

import { counted } from "../../../engine/problems/words.js";
import { UNFINISHED, winnerLabel } from "../../explore/results.js";
import { botNamesOf, gamesPerSeed, type Plan } from "../plan.js";
import type { Simulation } from "../simulation.js";
import { shareInterval } from "../statistics/intervals.js";
import type { Measure, Report } from "../variant-report.js";
import { botLabel, endingLabel, seatLabel } from "./player-labels.js";
import { type Estimate, meanOf, shareOf, UNKNOWN, winsOf } from "./tables.js";

/** One figure at each value of a sweep. */
export interface Series {
  readonly name: string;
  readonly isShare: boolean;
  /**
   * An answer is always shown. The answers are each `--metric`, each bot's and seat's wins, and the unfinished games.
   */
  readonly isAnswer?: boolean;
  readonly points: readonly Estimate[];
}

const asAnswer = (one: Series): Series => ({ ...one, isAnswer: true });

function varies({ points }: Series): boolean {
  return points.some(({ value }) => value !== points[0].value);
}

/** A winner at one value of a sweep may never win at another. The games of one seed then count as one in its interval. */
function shareIn(report: Report, of: "endings" | "winners", name: string, plan: Plan): Estimate {
  const games = report.games - report.faults;
  return Object.hasOwn(report[of], name)
    ? shareOf(report[of][name], games, report.intervals[of][name])
    : shareOf(0, games, shareInterval(0, games / gamesPerSeed(plan)));
}

function seatWins({ seats = {} }: Report, name: string): Estimate {
  return Object.hasOwn(seats, name) ? winsOf(seats[name]) : UNKNOWN;
}

function drawsOf({ draws = 0, intervals, games, faults }: Report): Estimate {
  return shareOf(draws, games - faults, intervals.draws);
}

/** The figures that `--metric` asks for come first. Of the rest, those that the sweep never moves are left out. */
function allSeries({ sweep, plan, asked: askedNames, base: { hasScore } }: Simulation): Series[] {
  // A sweep of the number of players has seats that only some of its values fill.
  const seatNames = [...new Set(sweep.flatMap((variant) => variant.seatNames))];
  const reports = sweep.map(({ report }) => report);
  const mean = (name: string, of: (report: Report) => Measure | undefined): Series => ({
    name,
    isShare: false,
    points: reports.map((report) => meanOf(of(report))),
  });
  const share = (name: string, of: (report: Report) => Estimate): Series => ({
    name,
    isShare: true,
    points: reports.map(of),
  });
  const namesIn = (of: "endings" | "winners" | "metrics", except: readonly string[]): string[] =>
    [...new Set(reports.flatMap((report) => Object.keys(report[of])))].filter((name) => !except.includes(name));
  const metricSeries = (name: string): Series => mean(name, ({ metrics }) => metrics[name]);
  const bots = plan.rotate && botNamesOf(plan).length > 1 ? botNamesOf(plan) : [];
  const scoreName = seatNames.length > 0 ? `${seatNames[0]}'s score` : "score";
  const asked = askedNames.map(metricSeries).map(asAnswer);
  const winnerSeries = (name: string): Series =>
    share(`${seatLabel(plan, winnerLabel(name), seatNames.indexOf(name))} wins`, (report) =>
      seatNames.includes(name) ? seatWins(report, name) : shareIn(report, "winners", name, plan),
    );
  const endingSeries = (name: string): Series => share(endingLabel(name), (one) => shareIn(one, "endings", name, plan));
  const unfinished = reports.some(({ endings }) => endings.unfinished > 0) ? [asAnswer(endingSeries(UNFINISHED))] : [];
  const botWins = bots.map((name) => share(`${botLabel(plan, name)} wins`, (report) => winsOf(report.bots[name])));
  // A bot or seat that wins equally often at every value is still part of the comparison.
  const rivals = [botWins, seatNames.map(winnerSeries)].filter((series) =>
    series.some(({ points }) => points.some(({ value }) => value)),
  );
  const others = [
    ...rivals.flat().map(asAnswer),
    ...namesIn("winners", seatNames).map(winnerSeries),
    ...(seatNames.length > 0 ? [share("draws", drawsOf)] : []),
    ...(hasScore ? bots.map((name) => mean(`${name}'s score`, (report) => report.bots[name].score)) : []),
    ...(hasScore ? [mean(scoreName, ({ score }) => score)] : []),
    ...namesIn("endings", [UNFINISHED]).map(endingSeries),
    mean("moves", ({ moves }) => moves),
    ...namesIn("metrics", [...askedNames, ...sweep[0].settings.map(({ path }) => path)]).map(metricSeries),
  ];
  const values = ({ points }: Series): string => points.map(({ value }) => value).join();
  const moving = others.filter((one) => one.isAnswer || varies(one));
  // A score is often just one of the variables, and then it is shown only once.
  const distinct = moving.filter(
    (one, i) => one.isShare || ![...asked, ...moving.slice(0, i)].some((other) => values(other) === values(one)),
  );
  const series = asked.length + distinct.length > 0 ? [...asked, ...distinct] : others.slice(0, 1);
  return [...series, ...unfinished];
}

/** Returns every answer, and other series while there are fewer than `most`, with a note of how many are left out. */
export function sweepSeries(simulation: Simulation, most: number): { series: Series[]; note: string[] } {
  const all = allSeries(simulation);
  const series = all.filter(({ isAnswer }, i) => isAnswer || i < most);
  const left = all.length - series.length;
  return { series, note: left > 0 ? [`--json has ${counted(left, "more figure")} that changed.`] : [] };
}
