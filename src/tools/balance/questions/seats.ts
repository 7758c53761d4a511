/**
 * Is a seat favoured? A short trial picks out the seats that look so, and a long one on fresh seeds must confirm it.
 * Draws and shared wins are split, so that even is 1/n for any n seats.
 */
import { counted } from "../../../engine/problems/words.js";
import type { OddsReport } from "../../odds/odds.js";
import type { Fairness, SeatShare } from "../../simulate/statistics/fairness.js";
import { meanOf } from "../../simulate/wording/tables.js";
import { amount, errorsNeeded, FEWEST, howMuchLonger, measured, SLIGHT, share, TWO_POINTS } from "../evidence.js";
import type { Chart, Finding } from "../report.js";
import type { Trial, Trials } from "../trials.js";

/** An equilibrium's scores are known to about a tenth of this. */
const SAME_SCORE = 0.01;

const highest = <T>(items: readonly T[], value: (item: T) => number): T =>
  items.reduce((best, item) => (value(item) > value(best) ? item : best));

export const seatLabel = (seat: string): string => (/^\d+$/.test(seat) ? `Seat ${seat}` : seat);

/** A seat "moves first" only if it made the first move of every game, and made it alone. */
function introduced(seat: string, { report, games }: Trial): string {
  const starts = report.fairness?.shares.find((one) => one.seat === seat)?.starts;
  return seatLabel(seat) + (games >= FEWEST && starts === games ? ", who moves first," : "");
}

function chartOf(shares: ReadonlyArray<Pick<SeatShare, "seat" | "share" | "interval">>): Chart {
  const points = shares.map(({ seat, share: value, interval }) => ({ name: seatLabel(seat), value, interval }));
  return { label: "share of the wins", isShare: true, even: 1 / shares.length, points };
}

/** Finds a seat whose mean score is clearly the highest. In a game of stakes, that need not be the one that wins most. */
function richestSeat({ report }: Trial, { shares }: Fairness): string | undefined {
  const scores = shares.map(({ seat }) => ({ seat, ...measured(meanOf(report.seats?.[seat].score)) }));
  const top = highest(scores, ({ value }) => value);
  const slight = SLIGHT * (report.seats?.[top.seat].score.sd ?? 0);
  const needed = errorsNeeded(5 * shares.length);
  const isAhead = scores.every(
    (other) => other === top || top.value - other.value > Math.max(2 * slight, needed * (top.error + other.error)),
  );
  return isAhead ? top.seat : undefined;
}

export function askSeats(trials: Trials, bot: string, first: Trial, trial: Trial): Finding {
  const { fairness } = trial.report;
  const { request } = trials;
  const common = { question: "seats", subject: null, command: trial.command } as const;
  if (!fairness || fairness.games < FEWEST || fairness.shares.length < 2) {
    const advice = trial.games < FEWEST ? howMuchLonger(request) : "More time would hardly help.";
    const text = `With ${bot} playing, ${counted(fairness?.games ?? 0, "game")} had a result, which is too few to compare seats. ${advice}`;
    return { ...common, answer: "unsure", text };
  }
  const { shares, games, draws } = fairness;
  const even = 1 / shares.length;
  const chart = chartOf(shares);
  const top = highest(shares, (one) => one.share);
  const isShared = Object.values(trial.report.seats ?? {}).reduce((sum, { wins }) => sum + wins, 0) > games - draws;
  const split = draws > 0 || isShared ? ` ${isShared ? "Shared wins and draws" : "Draws"} are split evenly.` : "";
  const among = games < trial.games ? "the games that end" : "games";
  const wins = `wins ${share(top.share, 1)} of ${among}, where ${share(even, 1)} would be even`;
  const basis = ` That is with ${bot} in every seat.${split}`;
  const margin = errorsNeeded(shares.length) * measured({ value: top.share, interval: top.interval }).error;
  const isEven = shares.every(({ interval }) => interval.every((bound) => Math.abs(bound - even) <= TWO_POINTS));
  const earlier = first.report.fairness?.shares.find(({ seat }) => seat === top.seat)?.share ?? 0;
  const isClear = first !== trial && earlier > even && top.share - even > margin;

  const richest = trials.model.score && first !== trial ? richestSeat(trial, fairness) : undefined;
  if (richest !== undefined && richest !== top.seat) {
    const scoreOf = (seat: string): string => amount(trial.report.seats?.[seat].score.mean ?? 0);
    const text = `${introduced(richest, trial)} scores most: ${scoreOf(richest)} on average, to ${scoreOf(top.seat)} for ${seatLabel(top.seat)}, who ${wins}.${basis}`;
    return { ...common, answer: "yes", subject: richest, text, chart };
  }
  if (isEven) {
    const text = `Every seat is within two points of even. ${introduced(top.seat, trial)} ${isClear ? "has a slight edge, and " : ""}${wins}.${basis}`;
    return { ...common, answer: "no", text, chart };
  }
  if (isClear)
    return {
      ...common,
      answer: "yes",
      subject: top.seat,
      text: `${introduced(top.seat, trial)} ${wins}.${basis}`,
      chart,
    };
  const gap = top.share - even;
  const longer = howMuchLonger(request, margin, Math.max(TWO_POINTS - gap, Math.min(gap, 2 * TWO_POINTS)));
  const text = `${introduced(top.seat, trial)} ${wins}, but in ${counted(games, "game")} that may be luck.${basis} ${longer}`;
  return { ...common, answer: "unsure", text, chart };
}

/**
 * Answers from perfect play. `best` plays for the `score`, so if the scores are level and the wins are not, the wins
 * depend on which of its equal moves it takes. Then there is no answer here.
 */
export function askSeatsExactly(trials: Trials, odds: OddsReport, command: string, trial: Trial): Finding | undefined {
  const { seats = {}, winners, endings, exact } = odds;
  const names = trial.report.fairness?.shares.map(({ seat }) => seat) ?? [];
  if (names.length < 2 || endings.unfinished > 1e-6) return undefined;
  const even = 1 / names.length;
  const shares = names.map((seat) => {
    let won = odds.draws ? odds.draws * even : 0;
    for (const [winner, chance] of Object.entries(winners)) {
      const sharing = (names.includes(winner) ? [winner] : winner.split(", ")).filter((one) => names.includes(one));
      if (sharing.length === 0) won += chance * even;
      else if (sharing.includes(seat)) won += chance / sharing.length;
    }
    return { seat, share: won, interval: [won, won] as const, score: seats[seat].score ?? 0 };
  });
  const common = { question: "seats", command } as const;
  const how = exact ? "Under perfect play" : "Under play that is all but perfect";
  const [top, richest] = [highest(shares, (one) => one.share), highest(shares, ({ score }) => score)];
  const poorest = highest(shares, ({ score }) => -score);
  const isEven = shares.every((one) => Math.abs(one.share - even) <= TWO_POINTS);
  if (trials.model.score && richest.score - poorest.score > SAME_SCORE) {
    const text = `${how}, ${introduced(richest.seat, trial)} scores ${amount(richest.score)} on average, and ${seatLabel(poorest.seat)} scores ${amount(poorest.score)}.`;
    if (!isEven || !exact) return { ...common, answer: "yes", subject: richest.seat, text };
  } else if (trials.model.score && !isEven) return undefined;
  const split = (odds.draws ?? 0) > 0 || Object.keys(winners).some((one) => !names.includes(one));
  const wins = `${introduced(top.seat, trial)} wins ${share(top.share, 1)} of games, where ${share(even, 1)} would be even.`;
  const text = `${wins}${split ? " Draws and shared wins are split evenly." : ""}`;
  const chart = chartOf(shares);
  if (isEven && (odds.draws ?? 0) > 1 - 1e-9)
    return { ...common, answer: "no", subject: null, text: `${how}, every game is a draw, so no seat is favoured.` };
  if (isEven)
    return {
      ...common,
      answer: "no",
      subject: null,
      text: `${how}, every seat is within two points of even. ${text}`,
      chart,
    };
  return { ...common, answer: "yes", subject: top.seat, text: `${how}, ${text}`, chart };
}
