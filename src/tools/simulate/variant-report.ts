/** Turns the tally of one variant into its figures, by name and with their intervals. */

import type { CompiledGame } from "../../engine/play/compiled-game.js";
import type { Problem } from "../../engine/problems/problem.js";
import { askedMetrics, metricsOf } from "../explore/metrics.js";
import { endingNames, rankedWinners } from "../explore/results.js";
import { type ArgumentReport, argumentReports } from "./argument-report.js";
import { botNamesOf, gamesPerSeed, type Plan } from "./plan.js";
import type { TrackTally } from "./play/tracks.js";
import { designEffect } from "./statistics/clusters.js";
import { type Fairness, fairnessOf } from "./statistics/fairness.js";
import { type Interval, type MeanInterval, meanInterval, shareInterval } from "./statistics/intervals.js";
import { type Bin, deviation, histogram, type Summary } from "./statistics/summary.js";
import type { Tally } from "./statistics/tally.js";

type ByName<T> = Record<string, T>;

/** The statistics of one number over all games. They are null if there was no game to measure. */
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
  /** The interval of its share of wins. */
  readonly interval: Interval;
  readonly score: Measure;
}

/** The shortest game that faulted, shrunk to a scenario. */
export interface FaultScenario {
  readonly game: number;
  readonly seed: string;
  readonly commands: readonly string[];
  readonly scenario: string;
  /** It is absent if the game was too long to replay, or if the run was stopped first. */
  readonly message?: string;
}

/** The mean of a tracked formula after one move, over the games that came so far. Move 0 is the opening. */
export interface TrackPoint {
  readonly move: number;
  readonly games: number;
  readonly mean: number;
  readonly interval: MeanInterval;
}

export interface Report {
  readonly games: number;
  readonly faults: number;
  /** The number of commands after which a game was cut, and counted as unfinished. */
  readonly moveLimit: number;
  readonly endings: ByName<number>;
  readonly winners: ByName<number>;
  /** Only a game with seats has these two. A draw is a game that ended with no winner. */
  readonly draws?: number;
  readonly seats?: ByName<Standing>;
  readonly fairness?: Fairness;
  readonly bots: ByName<Standing>;
  /** The first seat's score. */
  readonly score: Measure;
  /** The intervals of the shares, among the games that did not fault. */
  readonly intervals: {
    readonly endings: ByName<Interval>;
    readonly winners: ByName<Interval>;
    readonly draws?: Interval;
  };
  readonly moves: Measure;
  readonly metrics: ByName<Measure>;
  readonly outcomes: ByName<number>;
  readonly arguments: readonly ArgumentReport[];
  readonly tracks?: ByName<readonly TrackPoint[]>;
  /** The number of the first game with each ending. */
  readonly samples: ByName<number>;
  readonly fault?: FaultScenario;
  readonly warnings: readonly Problem[];
}

const MOST_BINS = 40;

function measureOf(summary: Summary, effect: number): Measure {
  const { count, mean, min, max } = summary;
  if (count === 0) return { mean: null, sd: null, min: null, max: null, interval: null, histogram: [] };
  const interval = meanInterval(summary, effect);
  return { mean, sd: deviation(summary), min, max, interval, histogram: histogram(summary, MOST_BINS) };
}

/** The rotations of one seed count as one game in an interval. */
function trackOf(tally: TrackTally, plan: Plan): TrackPoint[] {
  return Array.from(tally, ([move, [games, sum, squares]]) => {
    const mean = sum / games;
    const spread = Math.max(0, squares - sum * mean);
    return { move, games, mean, interval: meanInterval({ count: games, mean, spread }, gamesPerSeed(plan)) };
  });
}

/** This uses `Object.fromEntries`, so that even the name `__proto__` is an ordinary key. */
function byName<T>(names: readonly string[], value: (i: number, name: string) => T): ByName<T> {
  return Object.fromEntries(names.map((name, i) => [name, value(i, name)]));
}

export function reportOf(game: CompiledGame, plan: Plan, tally: Tally, fault?: FaultScenario): Report {
  const { games, faults, wins, warnings } = tally;
  const [moves, ...scores] = tally.series;
  const metrics = scores.splice(wins.length);
  const endings = endingNames(game.model);
  const winners = rankedWinners(tally.winners);
  const outcomes = game.model.outcomeNames.flatMap((name, id) => (name ? [[name, tally.outcomes[id]]] : []));
  const measure = (summary: Summary, figure: string): Measure =>
    measureOf(summary, designEffect(tally.clusters, figure));
  const share = (hits: number, figure: string): Interval => {
    const effect = designEffect(tally.clusters, figure);
    return shareInterval(hits / effect, (games - faults) / effect);
  };
  const standing = (player: number, ofWins: string, ofScore: string): Standing => ({
    games: games - faults,
    wins: wins[player],
    interval: share(wins[player], ofWins),
    score: measure(scores[player], ofScore),
  });
  const tracked = [...askedMetrics(game, plan.tracks, "--track").keys()];
  const { seatNames, seatCount } = game;
  const seats = byName(seatNames, (i, name) => standing(i, `winner ${name}`, `score ${name}`));
  return {
    games,
    faults,
    moveLimit: plan.moves,
    endings: byName(endings, (i) => tally.endings[i]),
    winners: Object.fromEntries(winners),
    ...(seatNames.length > 0 && { draws: tally.draws, seats }),
    ...(tally.fairness && { fairness: fairnessOf(tally.fairness, seatNames) }),
    bots: byName(botNamesOf(plan), (i, name) => standing(seatCount + i, `wins ${name}`, `bot ${name}`)),
    score: measure(scores[0], `score ${seatNames[0]}`),
    intervals: {
      endings: byName(endings, (i, name) => share(tally.endings[i], `ending ${name}`)),
      winners: Object.fromEntries(winners.map(([name, won]) => [name, share(won, `winner ${name}`)])),
      ...(seatNames.length > 0 && { draws: share(tally.draws, "draws draws") }),
    },
    moves: measure(moves, "length moves"),
    metrics: byName([...metricsOf(game, plan.metrics).keys()], (i, name) => measure(metrics[i], `metric ${name}`)),
    outcomes: Object.fromEntries(outcomes),
    arguments: argumentReports(game.model, endings, tally),
    ...(tracked.length > 0 && { tracks: byName(tracked, (i) => trackOf(tally.tracks[i], plan)) }),
    samples: Object.fromEntries(endings.map((name, i) => [name, tally.samples[i]]).filter(([, first]) => first)),
    ...(fault && { fault }),
    warnings,
  };
}
