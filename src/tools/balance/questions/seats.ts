/**
 * Is a seat favoured? A short trial picks out the seats that look so, and a long one on fresh seeds must confirm it.
 * Draws and shared wins are split, so that even is 1/n for any n seats.
 */
import { counted } from "../../../engine/problems/words.js";
import type { Fairness, SeatShare } from "../../simulate/statistics/fairness.js";
import { meanOf } from "../../simulate/wording/tables.js";
import {
  amount,
  deviationOf,
  errorsNeeded,
  FEWEST,
  howMuchLonger,
  measured,
  NO_GOAL,
  SLIGHT,
  share,
  TWO_POINTS,
} from "../evidence.js";
import type { Chart, Finding } from "../report.js";
import type { PerfectPlay, Trial, Trials } from "../trials.js";

/** An equilibrium's scores are known to about a tenth of this. */
const SAME_SCORE = 0.01;

const highest = <T>(items: readonly T[], value: (item: T) => number): T =>
  items.reduce((best, item) => (value(item) > value(best) ? item : best));

const seatTitle = (seat: string): string => (/^\d+$/.test(seat) ? `Seat ${seat}` : seat);

/** A seat "moves first" only if it made the first move of every game, and made it alone. */
function introduced(seat: string, { report, games }: Trial): string {
  const starts = report.fairness?.shares.find((one) => one.seat === seat)?.starts;
  return seatTitle(seat) + (games >= FEWEST && starts === games ? ", who moves first," : "");
}

function chartOf(shares: ReadonlyArray<Pick<SeatShare, "seat" | "share" | "interval">>): Chart {
  const points = shares.map(({ seat, share: value, interval }) => ({ name: seatTitle(seat), value, interval }));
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
  if (!trials.hasGoal) return { ...common, answer: "unsure", text: `${NO_GOAL}, so seats cannot be compared.` };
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
  const winsMore = isClear && !isEven;
  const winning = `${introduced(top.seat, trial)} ${wins}.${basis}`;

  const richest = trials.model.score && first !== trial ? richestSeat(trial, fairness) : undefined;
  if (richest !== undefined && !(winsMore && richest === top.seat)) {
    const scoreOf = (seat: string): number => trial.report.seats?.[seat].score.mean ?? 0;
    const poorest = highest(shares, ({ seat }) => -scoreOf(seat)).seat;
    const scores = `${amount(scoreOf(richest))} on average, to ${amount(scoreOf(poorest))} for ${seatTitle(poorest)}`;
    const text = `${introduced(richest, trial)} scores most: ${scores}. ${seatTitle(top.seat)} ${wins}.${basis}`;
    return { ...common, answer: "yes", subject: richest, text, chart };
  }
  if (winsMore) return { ...common, answer: "yes", subject: top.seat, text: winning, chart };
  if (isEven) {
    const text = `Every seat is within two points of even. ${introduced(top.seat, trial)} ${isClear ? "has a slight edge, and " : ""}${wins}.${basis}`;
    return { ...common, answer: "no", text, chart };
  }
  const gap = top.share - even;
  const longer = howMuchLonger(request, margin, Math.max(TWO_POINTS - gap, Math.min(gap, 2 * TWO_POINTS)));
  const text = `${introduced(top.seat, trial)} ${wins}, but in ${counted(games, "game")} that may be luck.${basis} ${longer}`;
  return { ...common, answer: "unsure", text, chart };
}

/**
 * Answers from perfect play. `best` plays for the `score`, so if the scores are level and the wins are not, the wins
 * depend on which of its equal moves it takes. Then there is no answer here.
 */
export function askSeatsExactly(trials: Trials, { report, command }: PerfectPlay, trial: Trial): Finding | undefined {
  const { seats = {}, draws = 0, winners, endings, distribution, exact } = report;
  const names = trial.report.fairness?.shares.map(({ seat }) => seat) ?? [];
  if (names.length < 2 || endings.unfinished > 1e-6) return undefined;
  // Only a game of two seats is solved. Each gets half of every game that neither wins alone.
  const even = 1 / 2;
  const shares = names.map((seat, i) => {
    const won = even + (seats[seat].wins - seats[names[1 - i]].wins) / 2;
    return { seat, share: won, interval: [won, won] as const, score: seats[seat].score ?? 0 };
  });
  const common = { question: "seats", subject: null, command } as const;
  const how = exact ? "Under perfect play" : "Under play that is all but perfect";
  const [top, richest] = [highest(shares, (one) => one.share), highest(shares, ({ score }) => score)];
  const poorest = highest(shares, ({ score }) => -score);
  const isEven = shares.every((one) => Math.abs(one.share - even) <= TWO_POINTS);
  if (trials.model.score) {
    const slight = isEven && exact ? 2 * SLIGHT * deviationOf(distribution.seats?.[richest.seat] ?? []) : 0;
    if (richest.score - poorest.score > Math.max(SAME_SCORE, slight)) {
      const text = `${how}, ${introduced(richest.seat, trial)} scores ${amount(richest.score)} on average, and ${seatTitle(poorest.seat)} scores ${amount(poorest.score)}.`;
      return { ...common, answer: "yes", subject: richest.seat, text };
    }
    if (!isEven) return undefined;
  }
  if (draws > 1 - 1e-9)
    return { ...common, answer: "no", text: `${how}, every game is a draw, so no seat is favoured.` };
  const isSplit = draws > 0 || Object.keys(winners).some((one) => !names.includes(one));
  const split = isSplit ? " Draws and shared wins are split evenly." : "";
  const wins = `${introduced(top.seat, trial)} wins ${share(top.share, 1)} of games, where ${share(even, 1)} would be even.${split}`;
  const chart = chartOf(shares);
  if (isEven)
    return { ...common, answer: "no", text: `${how}, every seat is within two points of even. ${wins}`, chart };
  return { ...common, answer: "yes", subject: top.seat, text: `${how}, ${wins}`, chart };
}
