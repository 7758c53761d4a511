/** Works out what a mod or a ban changes, from the same seeds played with it and without it. */
import { byCodePoint } from "../../../engine/problems/words.js";
import { designEffect } from "./clusters.js";
import { isWithinNoise, type MeanInterval, meanInterval, shareChangeInterval } from "./intervals.js";
import type { BanTally, ComparisonTally } from "./tally.js";

/** The figures are means per game. For a kind that `isShare`, the mean is a share of the games. */
export interface Difference {
  readonly kind: string;
  readonly name: string;
  readonly without: number;
  readonly with: number;
  readonly difference: number;
  readonly interval: MeanInterval;
  /** Whether the interval holds 0. */
  readonly withinNoise: boolean;
  /** Whether the figure was the same with and without the mod for every seed. */
  readonly unchanged: boolean;
}

const KINDS = ["ending", "winner", "draws", "score", "wins", "bot", "length", "metric", "outcome"];

/** The kind `winner` is about the winner that an ending names, and `wins` is about a bot. */
export function isShare(kind: string): boolean {
  return ["ending", "winner", "draws", "wins"].includes(kind);
}

function changeInterval(count: number, mean: number, squares: number, effect: number): MeanInterval {
  return meanInterval({ count, mean, spread: Math.max(0, squares - count * mean * mean) }, effect);
}

/** Both variants play the same seeds, so the interval is that of the paired differences, game by game. */
export function differencesOf({ pairs: count, paired, clusters }: ComparisonTally): Difference[] {
  const differences = [...paired].map(([key, [without, withMod, squares]]): Difference => {
    const mean = (withMod - without) / count;
    const [kind] = key.split(" ");
    // A share changes by 1, 0 or -1 in each game, so `squares` counts the games in which it changed.
    const gained = (squares + withMod - without) / 2;
    const effect = designEffect(clusters, key);
    const interval = isShare(kind)
      ? shareChangeInterval(gained / effect, (squares - gained) / effect, count / effect)
      : changeInterval(count, mean, squares, effect);
    return {
      kind,
      name: key.slice(kind.length + 1),
      without: without / count,
      with: withMod / count,
      difference: mean,
      interval,
      withinNoise: isWithinNoise(interval),
      unchanged: squares === 0,
    };
  });
  return differences.sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || byCodePoint(a.name, b.name));
}

/** The score with a ban, less the score without. There is no difference if no game was played. */
export interface ScoreChange {
  readonly difference: number | null;
  readonly interval: MeanInterval;
}

export function scoreChangeOf({ pairs, sum, squares, clusters }: BanTally): ScoreChange {
  const interval = changeInterval(pairs, sum / pairs, squares, designEffect(clusters, "score"));
  return { difference: pairs > 0 ? sum / pairs : null, interval };
}

/** Divides a ban's change by how often its row was chosen. Both vary, so the interval is that of a ratio estimator. */
export function changePerChoiceOf(tally: BanTally): ScoreChange {
  const { pairs, sum, squares, chosen, chosenSquares, products, clusters } = tally;
  if (chosen === 0) return { difference: null, interval: [null, null] };
  const mean = sum / chosen;
  const residuals = Math.max(0, squares - 2 * mean * products + mean ** 2 * chosenSquares);
  const spread = residuals / (chosen / pairs) ** 2;
  return { difference: mean, interval: meanInterval({ count: pairs, mean, spread }, designEffect(clusters, "score")) };
}
