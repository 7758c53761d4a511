/** Chooses the figures that a sweep's report follows from value to value. */

import { UNFINISHED, winnerLabel } from "../../explore/results.js";
import { botNamesOf } from "../plan.js";
import type { Measure, Report } from "../report.js";
import type { Simulation } from "../simulation.js";
import { drawsOf, type Estimate, endingOf, meanOf, winnerOf, winsOf } from "./estimates.js";
import { botLabel, endingLabel, seatLabel } from "./player-labels.js";

/** One figure at each value of a sweep. */
export interface Line {
  readonly name: string;
  readonly isShare: boolean;
  /** A `--metric`, how often a bot or a seat wins, or the unfinished games. These are shown however many there are. */
  readonly isAnswer?: boolean;
  readonly points: readonly Estimate[];
}

const asAnswer = (line: Line): Line => ({ ...line, isAnswer: true });

function varies({ points }: Line): boolean {
  return points.some(({ value }) => value !== points[0].value);
}

/** What was asked for by `--metric` comes first. Of the rest, those that the sweep never moves are left out. */
export function sweepLinesOf({ sweep, plan, base }: Simulation): Line[] {
  if (sweep.length === 0) return [];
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
    share(`${seatLabel(plan, winnerLabel(name), seatNames.indexOf(name))} wins`, (report) =>
      report.seats && seatNames.includes(name) ? winsOf(report.seats[name]) : winnerOf(report, plan, name),
    );
  const endingLine = (name: string): Line => share(endingLabel(name), (report) => endingOf(report, name));
  const unfinished = reports.some(({ endings }) => endings.unfinished > 0) ? [asAnswer(endingLine(UNFINISHED))] : [];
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
    ...(model.seats ? [share("draws", drawsOf)] : []),
    ...(model.score ? bots.map((name) => mean(`${name}'s score`, (report) => report.bots[name].score)) : []),
    ...(model.score ? [mean(scoreName, ({ score }) => score)] : []),
    ...namesIn("endings")
      .filter((name) => name !== UNFINISHED)
      .map(endingLine),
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
  const lines = asked.length + fresh.length > 0 ? [...asked, ...fresh] : others.slice(0, 1);
  return [...lines, ...unfinished];
}
