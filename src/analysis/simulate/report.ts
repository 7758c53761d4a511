/** Tallies as the report that `--json` prints, and that the terminal and the page are made from. */

import { actionsOf } from "../../model/model.js";
import type { Game } from "../../play/game.js";
import { byCodePoint } from "../../problems/words.js";
import { choicesIn } from "./choices.js";
import { type Interval, type MeanInterval, meanInterval, shareChangeInterval, shareInterval } from "./intervals.js";
import { metricsOf, type Plan } from "./plan.js";
import { type Bin, deviation, histogram, type Summary } from "./summary.js";
import type { Tallies, Tally } from "./tally.js";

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

export interface ArgumentReport {
  readonly action: string;
  readonly argument: string;
  readonly value: string;
  readonly chosen: number;
  readonly outcomes: ByName<number>;
  /** The games in which it was chosen at least once: how many, how they ended, and their mean length. */
  readonly games: number;
  readonly endings: ByName<number>;
  readonly moves: number | null;
}

export interface Report {
  readonly games: number;
  readonly faults: number;
  readonly endings: ByName<number>;
  readonly winners: ByName<number>;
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
  const chosen = choicesIn(actionsOf(game.model)).all.map(
    ({ action, argument, value, firstCount }, i): ArgumentReport => {
      const counts = tally.choiceOutcomes.subarray(firstCount, firstCount + action.outcomes.length);
      const row = tally.choiceGames.subarray(i * (endings.length + 1), (i + 1) * (endings.length + 1));
      const inGames = row.subarray(0, -1).reduce((a, b) => a + b);
      return {
        action: action.name,
        argument,
        value,
        chosen: counts.reduce((a, b) => a + b),
        outcomes: byName(
          action.outcomes.map(({ name }) => name),
          (j) => counts[j],
        ),
        games: inGames,
        endings: byName(endings, (j) => row[j]),
        moves: inGames > 0 ? row[endings.length] / inGames : null,
      };
    },
  );
  return {
    games,
    faults,
    endings: byName(endings, (i) => tally.endings[i][0]),
    winners: Object.fromEntries(winners),
    intervals: {
      endings: byName(endings, (i) => shareInterval(tally.endings[i][0], games - faults)),
      winners: Object.fromEntries(winners.map(([name, wins]) => [name, shareInterval(wins, games - faults)])),
    },
    moves: measureOf(series[0]),
    metrics: byName([...metricsOf(game, plan).keys()], (i) => measureOf(series[i + 1])),
    outcomes: Object.fromEntries(outcomes),
    arguments: chosen,
    samples: Object.fromEntries(endings.map((name, i) => [name, tally.endings[i][1]]).filter(([, first]) => first)),
  };
}

/** Means per game. For an ending or a winner, that is its share of the games. */
export interface Difference {
  readonly kind: string;
  readonly name: string;
  readonly without: number;
  readonly with: number;
  readonly difference: number;
  readonly interval: MeanInterval;
  /** Whether the interval holds 0. */
  readonly withinNoise: boolean;
  /** Whether it was the same on both sides for every seed. */
  readonly unchanged: boolean;
}

const KINDS = ["ending", "winner", "length", "metric", "outcome"];

/** The same seeds play both sides, so the interval is that of the differences game by game. */
export function differencesOf({ pairs: count, paired }: Tallies): Difference[] {
  const differences = [...paired].map(([key, [without, withMod, squares]]): Difference => {
    const mean = (withMod - without) / count;
    const [kind] = key.split(" ");
    // A share changes by 1, 0 or -1 in each game, so `squares` counts the games in which it changed.
    const gained = (squares + withMod - without) / 2;
    const interval =
      kind === "ending" || kind === "winner"
        ? shareChangeInterval(gained, squares - gained, count)
        : meanInterval({ count, mean, spread: Math.max(0, squares - count * mean * mean) });
    const withinNoise = interval[0] === null || (interval[0] <= 0 && interval[1] >= 0);
    return {
      kind,
      name: key.slice(kind.length + 1),
      without: without / count,
      with: withMod / count,
      difference: mean,
      interval,
      withinNoise,
      unchanged: squares === 0,
    };
  });
  return differences.sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || byCodePoint(a.name, b.name));
}
