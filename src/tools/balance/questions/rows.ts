/**
 * Does one of an action's rows stand out? A row's *worth* is what its ban costs for each time that it is chosen. A first
 * trial picks one suspect, and a second on fresh seeds must show it well ahead of every row that is often chosen. As only
 * the suspect is tested, hundreds of rows raise no more false alarms than two.
 *
 * A bot cannot weigh a row that it never chooses. If it leaves some out, `random` has a first trial too, and the suspect
 * with the greater lead goes on.
 */
import { counted, series } from "../../../engine/problems/words.js";
import { amount, errorsNeeded, FEWEST, howMuchLonger, type Measured, measured, SLIGHT } from "../evidence.js";
import type { Chart, Finding } from "../report.js";
import type { Trial, Trials } from "../trials.js";

/** A row stands out if it is worth this many times as much as the next. */
const WELL_AHEAD = 1.25;
/** A row is often chosen if it has this part of an even share of the action's choices. */
const OFTEN = 0.2;
const MOST_GAMES_A_SECOND = 3000;
/** A bot that hardly chose a row in this many games will not choose it much in more. */
const PLENTY = 300;
const MOST_NAMED = 5;

interface Worth extends Measured {
  readonly name: string;
  readonly chosen: number;
}

/** One trial's worths. */
class Weighing {
  readonly all: readonly Worth[];
  /** The rows that were chosen enough to be tested, and those of them that are often chosen. */
  readonly weighed: readonly Worth[];
  readonly common: readonly Worth[];
  /** A lead of less than this does not matter. */
  readonly slight: number;

  constructor(
    readonly bot: string,
    readonly trial: Trial,
  ) {
    this.all = trial.simulation.bans.map(({ row, chosen, perChoice }) => {
      const { value, error } = measured({ value: perChoice.difference, interval: perChoice.interval });
      return { name: String(row), chosen, value: -value, error };
    });
    const total = this.all.reduce((sum, { chosen }) => sum + chosen, 0);
    this.weighed = this.all.filter(({ chosen, error }) => chosen >= FEWEST && error < Infinity);
    this.common = this.weighed.filter(({ chosen }) => chosen >= (OFTEN * total) / this.all.length);
    this.slight = SLIGHT * (trial.report.bots[bot].score.sd ?? 0);
  }

  /** The least by which a row is well ahead of the others, if each figure is off by so many standard errors. */
  lead(row: Worth, errors: number): number {
    const leads = this.common
      .filter((other) => other !== row)
      .map((other) => row.value - WELL_AHEAD * other.value - errors * Math.hypot(row.error, WELL_AHEAD * other.error));
    return Math.min(row.value - errors * row.error, ...leads);
  }

  /** The row that is most surely ahead. */
  get suspect(): Worth | undefined {
    return this.weighed.length < 2 ? undefined : this.weighed.toSorted((a, b) => this.lead(b, 1) - this.lead(a, 1))[0];
  }

  get unchosen(): string[] {
    return this.all.filter(({ chosen }) => chosen === 0).map(({ name }) => name);
  }

  get chart(): Chart {
    const points = this.weighed
      .toSorted((a, b) => b.value - a.value)
      .map(({ name, value, error }) => ({ name, value, interval: [value - 2 * error, value + 2 * error] as const }));
    return { label: `worth of each choice to ${this.bot}`, isShare: false, even: 0, points };
  }
}

function named(names: readonly string[]): string {
  const more = names.length - MOST_NAMED;
  return series(more > 1 ? [...names.slice(0, MOST_NAMED), `${more} more`] : names, "and");
}

function gapsIn({ bot, all, weighed, unchosen }: Weighing): string {
  const rare = all.filter((row) => row.chosen > 0 && !weighed.includes(row)).map(({ name }) => name);
  const never =
    unchosen.length > 0
      ? ` ${named(unchosen)} could not be weighed, as ${bot} never chose ${unchosen.length > 1 ? "them" : "it"}.`
      : "";
  return never + (rare.length > 0 ? ` There were too few choices to weigh ${named(rare)}.` : "");
}

export interface RowsTask {
  readonly ban: { readonly action: string; readonly rows: number };
  readonly bot: string;
  readonly seconds: number;
  /** How many actions are asked about. */
  readonly actions: number;
}

export async function askRows(trials: Trials, { ban, bot, seconds, actions }: RowsTask): Promise<Finding> {
  const { action } = ban;
  const most = MOST_GAMES_A_SECOND * trials.request.seconds;
  const until = trials.spent + seconds;
  const weigh = async (by: string, part: number, games: number): Promise<Weighing> => {
    const time = part * Math.max(0, until - trials.spent);
    return new Weighing(by, await trials.play({ bots: [by], rotate: trials.seatCount > 1, ban, games, seconds: time }));
  };
  const sureLead = (one: Weighing): number => (one.suspect ? one.lead(one.suspect, 2) : -Infinity);
  let first = await weigh(bot, 0.25, most / 4);
  if (bot !== "random" && !trials.request.bot && first.weighed.length < ban.rows) {
    const atRandom = await weigh("random", 0.3, most / 4);
    const isBetter = sureLead(atRandom) > Math.max(atRandom.slight, sureLead(first));
    if (isBetter || (!first.suspect && atRandom.suspect)) first = atRandom;
  }
  if (!first.suspect && first.trial.games >= PLENTY) return verdictOn(trials, first, undefined, action, actions);
  const second = await weigh(first.bot, 1, most);
  const isFresh = second.trial.games > 0;
  return verdictOn(trials, isFresh ? second : first, isFresh ? first.suspect?.name : undefined, action, actions);
}

function verdictOn(
  trials: Trials,
  weighing: Weighing,
  suspect: string | undefined,
  action: string,
  actions: number,
): Finding {
  const { bot, trial, weighed, common, slight } = weighing;
  const { request } = trials;
  const finding = (answer: Finding["answer"], text: string, subject: string | null = null): Finding => ({
    question: "rows",
    action,
    answer,
    subject,
    text,
    command: trial.command,
    ...(weighed.length > 1 && { chart: weighing.chart }),
  });
  if (!trials.hasGoal) return finding("unsure", "The game has no 'score' and no winner, so rows cannot be weighed.");
  if (trial.games === 0)
    return finding(
      "unsure",
      `No game was finished with each of the ${weighing.all.length} rows banned. ${howMuchLonger(request)}`,
    );
  const gaps = trial.games >= FEWEST ? gapsIn(weighing) : "";
  const top = weighing.suspect;
  if (!top) {
    const advice =
      trial.games < PLENTY ? howMuchLonger(request) : "More time would hardly help, but another --bot may.";
    return finding(
      "unsure",
      `In ${counted(trial.games, "game")}, ${bot} chose too few rows for '${action}' to compare them. ${advice}`,
    );
  }
  const worth = (row: Worth): string =>
    trials.model.score ? `${amount(row.value)} in score` : `${amount(100 * row.value)} points of the chance to win`;
  const needed = errorsNeeded(actions);
  const row = weighed.find(({ name }) => name === suspect);
  if (row && weighing.lead(row, needed) > 0 && weighing.lead(row, 0) > slight) {
    const [next] = common.filter((other) => other !== row).toSorted((a, b) => b.value - a.value);
    const rival = next ? ` Next among its usual choices is ${next.name}, at ${worth(next)}.` : "";
    const text = `Each '${action} ${row.name}' is worth ${worth(row)} to ${bot}, over what it would choose instead.`;
    return finding("yes", text + rival + gaps, row.name);
  }
  const [most] = common.toSorted((a, b) => b.value - a.value);
  if (most && common.every((one) => weighing.lead(one, -2) <= slight)) {
    const best =
      most.value > Math.max(slight, needed * most.error)
        ? ` '${action} ${most.name}' is worth most, at ${worth(most)} each time.`
        : "";
    return finding("no", `None of ${bot}'s usual choices for '${action}' is well ahead of the rest.${best}${gaps}`);
  }
  const margin = weighing.lead(top, 0) - weighing.lead(top, needed);
  const longer = howMuchLonger(request, margin, Math.max(slight, Math.abs(weighing.lead(top, 0))));
  return finding(
    "unsure",
    `In ${counted(trial.games, "game")} by ${bot}, '${action} ${top.name}' looked worth most, at ${worth(top)} each time, but not surely well ahead of the rest.${gaps} ${longer}`,
  );
}
