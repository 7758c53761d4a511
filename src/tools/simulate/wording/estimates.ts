/** A report's shares and means in one form, each with its interval. */

import type { Plan } from "../plan.js";
import { type Measure, neverWonInterval, type Report, type Standing } from "../report.js";
import type { Interval, MeanInterval } from "../statistics/intervals.js";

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

export function endingOf({ endings, intervals, games, faults }: Report, name: string): Estimate {
  return shareOf(endings[name], games - faults, intervals.endings[name]);
}

/** A winner at one value of a sweep may never win at another. */
export function winnerOf(report: Report, plan: Plan, name: string): Estimate {
  const { winners, intervals, games, faults } = report;
  return Object.hasOwn(winners, name)
    ? shareOf(winners[name], games - faults, intervals.winners[name])
    : shareOf(0, games - faults, neverWonInterval(report, plan));
}

export function drawsOf({ draws = 0, intervals, games, faults }: Report): Estimate {
  return intervals.draws ? shareOf(draws, games - faults, intervals.draws) : UNKNOWN;
}

export function meanOf(measure: Measure | undefined): Estimate {
  return measure?.interval ? { value: measure.mean, interval: measure.interval } : UNKNOWN;
}
