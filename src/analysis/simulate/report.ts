/** Tallies as the report that `--json` prints, and that the terminal and the page are made from. */

import type { Game } from "../../play/game.js";
import { byCodePoint } from "../../problems/words.js";
import { type ArgumentReport, argumentsOf } from "./argument-report.js";
import { type Interval, type MeanInterval, meanInterval, shareInterval } from "./intervals.js";
import { botNamesOf, metricsOf, type Plan } from "./plan.js";
import { type Bin, deviation, histogram, type Summary } from "./summary.js";
import type { SeatTally, Tally } from "./tally.js";

type ByName<T> = Record<string, T>;

/** With no game to measure, the figures are null. */
export interface Measure {
  readonly mean: number | null;
  readonly sd: number | null;
  readonly min: number | null;
  readonly max: number | null;
  readonly interval: MeanInterval | null;
  readonly histogram: readonly Bin[];
}

/** How a seat or a bot did. A bot with several seats counts each game once, with the mean of their scores. */
export interface Standing {
  readonly games: number;
  readonly wins: number;
  readonly score: Measure;
}

export interface Report {
  readonly games: number;
  readonly faults: number;
  readonly endings: ByName<number>;
  readonly winners: ByName<number>;
  /** Only a game with seats has these two. A draw is a game that ended with no winner. */
  readonly draws?: number;
  readonly seats?: ByName<Standing>;
  readonly bots: ByName<Standing>;
  /** The first seat's. */
  readonly score: Measure;
  /** Of the shares among the games that did not fault. */
  readonly intervals: { readonly endings: ByName<Interval>; readonly winners: ByName<Interval> };
  readonly moves: Measure;
  readonly metrics: ByName<Measure>;
  readonly outcomes: ByName<number>;
  readonly arguments: readonly ArgumentReport[];
  /** The number of the first game with each ending. */
  readonly samples: ByName<number>;
}

const BINS = 40;

function measureOf(summary: Summary): Measure {
  const { count, mean, min, max } = summary;
  if (count === 0) return { mean: null, sd: null, min: null, max: null, interval: null, histogram: [] };
  return {
    mean,
    sd: deviation(summary),
    min,
    max,
    interval: meanInterval(summary),
    histogram: histogram(summary, BINS),
  };
}

/** `Object.fromEntries` makes even `__proto__` an ordinary key. */
function byName<T>(names: readonly string[], value: (i: number) => T): ByName<T> {
  return Object.fromEntries(names.map((name, i) => [name, value(i)]));
}

export function reportOf(game: Game, plan: Plan, tally: Tally): Report {
  const { games, faults, series } = tally;
  const endings = [...game.model.endings.map(({ name }) => name), "unfinished"];
  const winners = [...tally.winners].sort(([a, x], [b, y]) => y - x || byCodePoint(a, b));
  const outcomes = game.model.outcomeNames.flatMap((name, id) => (name ? [[name, tally.outcomes[id]]] : []));
  const standing = ({ wins, score }: SeatTally): Standing => ({ games: games - faults, wins, score: measureOf(score) });
  const hasSeats = game.seatNames.length > 0;
  return {
    games,
    faults,
    endings: byName(endings, (i) => tally.endings[i][0]),
    winners: Object.fromEntries(winners),
    ...(hasSeats && { draws: tally.draws, seats: byName(game.seatNames, (i) => standing(tally.seats[i])) }),
    bots: byName(botNamesOf(plan), (i) => standing(tally.bots[i])),
    score: measureOf(tally.seats[0].score),
    intervals: {
      endings: byName(endings, (i) => shareInterval(tally.endings[i][0], games - faults)),
      winners: Object.fromEntries(winners.map(([name, wins]) => [name, shareInterval(wins, games - faults)])),
    },
    moves: measureOf(series[0]),
    metrics: byName([...metricsOf(game, plan).keys()], (i) => measureOf(series[i + 1])),
    outcomes: Object.fromEntries(outcomes),
    arguments: argumentsOf(game.model, endings, tally.choices),
    samples: Object.fromEntries(endings.map((name, i) => [name, tally.endings[i][1]]).filter(([, first]) => first)),
  };
}
