/** The tables for the questions that were asked: how seats and bots do, and what a sweep or a ban changes. */

import { grouped, series as inWords } from "../../../engine/problems/words.js";
import { UNFINISHED } from "../../explore/results.js";
import { scopeName } from "../bans.js";
import { botNamesOf, type Plan } from "../plan.js";
import { type BanResult, type Simulation, settingsOf, sweptPaths, type Variant } from "../simulation.js";
import { isWithinNoise } from "../statistics/intervals.js";
import type { Report, Standing } from "../variant-report.js";
import { botLabel, seatLabel } from "./player-labels.js";
import type { Series } from "./sweep-series.js";
import {
  between,
  figure,
  margin,
  percent,
  shareCells,
  signed,
  type TextTable,
  unfinishedColumn,
  winsOf,
} from "./tables.js";

type Players = ReadonlyArray<readonly [name: string, Standing]>;

export function standingsTable(title: string, players: Players, report: Report): TextTable {
  const draws = report.draws === undefined ? [] : [grouped(report.draws)];
  const unfinished = unfinishedColumn(report);
  const hasWins = draws.length > 0 || players.some(([, { wins }]) => wins > 0);
  const rows = players.map(([name, standing]) => [
    name,
    ...(hasWins ? shareCells(standing.wins, winsOf(standing)) : []),
    ...draws,
    ...unfinished.cells,
    figure(standing.score.mean),
    margin(standing.score.interval),
  ]);
  const wins = hasWins ? ["wins", "share", "95% interval"] : [];
  return { head: [title, ...wins, ...(draws.length > 0 ? ["draws"] : []), ...unfinished.head, "score", "95%"], rows };
}

/** Returns the seats, and the bots if there are several. A game with one seat shows its bot only if it has a `score`. */
export function standingsOf({ report, seatNames, hasScore }: Variant, plan: Plan): Array<[title: string, Players]> {
  const { seats } = report;
  const bots: Players = botNamesOf(plan).map((name) => [botLabel(plan, name), report.bots[name]]);
  const groups: Array<[string, Players]> = [];
  if (seats) groups.push(["Seat", seatNames.map((name, i) => [seatLabel(plan, name, i), seats[name]])]);
  if (bots.length > 1 || (!seats && hasScore)) groups.push(["Bot", bots]);
  return groups;
}

/** Only the first series is shown with its interval. */
export function sweepTable(simulation: Simulation, series: readonly Series[]): TextTable {
  const { sweep } = simulation;
  const isReplayed = sweep[0].fresh !== undefined;
  const rows = sweep.map(({ settings, gap, fresh }, i) => [
    ...settings.map(({ text }) => text),
    ...(gap === undefined ? [] : [percent(gap, 1)]),
    ...(isReplayed ? [fresh ? percent(fresh.gap, 1) : ""] : []),
    ...series.flatMap(({ isShare, points }, n) => {
      const { value, interval } = points[i];
      const show = isShare ? percent : figure;
      return [show(value), ...(n === 0 ? [between(interval, show)] : [])];
    }),
  ]);
  const [first, ...others] = series.map(({ name }) => name);
  const gaps = [...(sweep[0].gap === undefined ? [] : ["gap"]), ...(isReplayed ? ["on fresh seeds"] : [])];
  return { head: [...sweptPaths(simulation), ...gaps, first, "95% interval", ...others], rows };
}

/** Says how a grid is ranked, and which of its best few held up best. */
export function gridCaption({ sweep, plan }: Simulation): string[] {
  if (sweep[0].gap === undefined) return [];
  const players = botNamesOf(plan).length > 1 ? "bot" : "seat";
  const order = `The most even comes first. The gap is the best ${players}'s share of the wins, less the worst's.`;
  const replayed = sweep.filter(({ fresh }) => typeof fresh?.gap === "number");
  const [best] = replayed.toSorted((a, b) => (a.fresh?.gap ?? 0) - (b.fresh?.gap ?? 0));
  if (!best) return [order];
  const again = `The best were played again with --seed ${best.fresh?.seed}`;
  return [order, `${again}, and there ${inWords(settingsOf(best), "and")} had the smallest gap.`];
}

/** Says what a ban does to the score, as far as the games can tell. */
function verdictOn({ score: { difference, interval }, chosen }: BanResult, forces = false): string {
  if (difference !== null && chosen === 0) return forces ? "never forced" : "never chosen";
  if (difference === null || interval[0] === null) return "too few games";
  if (interval[0] === 0 && interval[1] === 0) return "no change";
  if (isWithinNoise(interval)) return "within noise";
  return (forces ? difference > 0 : difference < 0) ? "worth having" : "better left alone";
}

export function banTable({ bans, plan, base }: Simulation): TextTable {
  const hasUnfinished = base.report.endings.unfinished > 0 || bans.some(({ unfinished }) => unfinished > 0);
  const show = signed(figure);
  const rows = bans.map((ban) => [
    String(ban.row),
    show(ban.score.difference),
    between(ban.score.interval, show),
    verdictOn(ban, plan.forces),
    grouped(ban.chosen),
    show(ban.perChoice.difference),
    ...(hasUnfinished ? [percent(ban.unfinished)] : []),
  ]);
  const from = plan.ban && scopeName(plan.ban);
  const head = [
    `${plan.forces ? "Forced in" : "Banned from"} ${from}`,
    "change in score",
    "95% interval",
    "",
    "chosen",
    "for each choice",
  ];
  return { head: hasUnfinished ? [...head, UNFINISHED] : head, rows };
}

/** Says whose score the bans change. */
export function banCaption({ plan, base }: Simulation): string {
  const [seat] = base.seatNames;
  const who = `the bot ${plan.bots[0]}${seat === undefined || plan.rotate ? "" : `, as ${seat},`}`;
  if (plan.forces) return `How ${who} scores when it is made to choose each row once, from the best row to the worst.`;
  return `How ${who} scores without each row, from the one that it misses most.`;
}
