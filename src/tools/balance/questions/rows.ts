/**
 * Does one of an action's rows stand out? A first trial bans each row, and unless that settles it, another forces
 * them. These pick one suspect, and a last trial on fresh seeds must show it well ahead. As only the suspect is tested,
 * hundreds of rows raise no more false alarms than two.
 */
import { actionsOf, type Model } from "../../../engine/model/model.js";
import { bannableArgument } from "../../../engine/play/bots/ban.js";
import { counted, series } from "../../../engine/problems/words.js";
import { bannedRows } from "../../simulate/bans.js";
import { amount, errorsNeeded, FEWEST, howMuchLonger, NO_GOAL } from "../evidence.js";
import type { Ladder } from "../ladder.js";
import { type Finding, findingOf } from "../report.js";
import type { Trials } from "../trials.js";
import { WELL_AHEAD, Weighing, type Worth } from "./weighing.js";

const MOST_GAMES_A_SECOND = 3000;
/** This many games with each ban can weigh the rows. A bot that hardly chose a row in them will not do so in more. */
const PLENTY = 300;
const MOST_NAMED = 5;

interface RowAction {
  readonly action: string;
  readonly rows: number;
  /** Whether it takes its row `from` a list, and another action takes the same rows. */
  readonly isShared: boolean;
  /**
   * The action that brings those rows in, if it may name any of them, as `buy` does for `play`. A card in hand is already
   * paid for, so the dearest is always worth most there, and only the source can say that it is too strong.
   */
  readonly source?: string;
}

export function actionsWithRows(model: Model): RowAction[] {
  const all = actionsOf(model).flatMap((command) => {
    const names = bannedRows(model, { action: command.name }).map(({ name }) => name);
    const isListed = bannableArgument(command)?.from !== undefined;
    return names.length > 1 ? [{ action: command.name, rows: names.length, key: names.join(), isListed }] : [];
  });
  return all.map(({ action, rows, key, isListed }) => {
    const siblings = all.filter((other) => other.key === key && other.action !== action);
    const source = isListed ? siblings.find((other) => !other.isListed)?.action : undefined;
    return { action, rows, isShared: isListed && siblings.length > 0, source };
  });
}

/** The trial that gives the verdict, the row that the earlier ones picked, and the latest trial that forced rows. */
interface Evidence {
  readonly weighing: Weighing;
  readonly suspect?: string;
  readonly forced?: Weighing;
}

async function gather(trials: Trials, ban: RowAction, bot: string, seconds: number): Promise<Evidence> {
  const until = trials.spent + seconds;
  const weigh = async (part: number, bans?: Weighing): Promise<Weighing> => {
    const trial = await trials.play({
      bots: [bot],
      rotate: trials.seatCount > 1,
      ban,
      forces: bans !== undefined,
      games: part * MOST_GAMES_A_SECOND * trials.request.seconds,
      seconds: part * Math.max(0, until - trials.spent),
    });
    return new Weighing(bot, trial, bans);
  };
  const lead = (one: Weighing, errors: number): number => (one.suspect ? one.lead(one.suspect, errors) : -Infinity);
  const banned = await weigh(0.25);
  const mayMissOne = bot !== "random" || banned.rivals.length < ban.rows;
  const forced = mayMissOne && banned.weighed.length > 0 && lead(banned, 4) <= 0 ? await weigh(0.3, banned) : undefined;
  const first = forced && lead(forced, 1) > Math.max(0, lead(banned, 1)) ? forced : banned;
  if (!first.suspect && first.trial.games >= PLENTY && first.seen.length < 2) return { weighing: first };
  const second = await weigh(1, first.bans);
  return second.trial.games > 0 ? { weighing: second, suspect: first.suspect?.name, forced } : { weighing: first };
}

function named(rows: readonly Worth[]): string {
  const names = rows.map(({ name }) => name);
  const more = names.length - MOST_NAMED;
  return series(more > 1 ? [...names.slice(0, MOST_NAMED), `${more} more`] : names, "and");
}

/** Says what became of the rows that the bans could not weigh. */
function gapsIn({ weighing: { bot, all, weighed, rivals, isForced }, forced }: Evidence): string {
  if (isForced) return "";
  const left = all.filter((row) => !weighed.includes(row) && !rivals.includes(row));
  const tried = left.filter((row) => forced?.weighed.some(({ name }) => name === row.name));
  const rest = left.filter((row) => !tried.includes(row));
  return [
    tried.length > 0
      ? ` ${bot} passes over ${named(tried)}, and was made to try ${tried.length > 1 ? "each" : "it"}.`
      : "",
    rest.length > 0 ? ` ${named(rest)} came up too seldom to be weighed.` : "",
  ].join("");
}

/** `isStrong` tells whether the action's source names this row too. */
function verdictOn(
  trials: Trials,
  { action, isShared, source }: RowAction,
  evidence: Evidence,
  { needed, isStrong }: { readonly needed: number; readonly isStrong: (row: string) => boolean },
): Finding {
  const { weighing, suspect, forced } = evidence;
  const { bot, trial, seen, weighed, rivals, slight, bans, isForced } = weighing;
  const { request } = trials;
  const finding = (answer: Finding["answer"], text: string, subject: string | null = null): Finding => ({
    ...findingOf("rows", trial)(answer, text),
    action,
    subject,
    ...(weighed.length > 1 && { chart: weighing.chart }),
  });
  if (!trials.hasGoal) return finding("unsure", `${NO_GOAL}, so rows cannot be weighed.`);
  const top = weighing.suspect;
  const hasChoice = new Set([...weighed, ...rivals, ...(forced?.weighed ?? [])].map(({ name }) => name)).size > 1;
  const games = counted(trial.games, "game");
  const tooFew = (): Finding => {
    // The first trial has a third of the games of this one, and must see each row often enough to pick a suspect.
    const choices = seen.reduce((sum, { chosen }) => sum + chosen, 0);
    const times = Math.max(PLENTY / trial.games, choices > 0 ? (3 * FEWEST * seen.length) / choices : 0);
    const longer = howMuchLonger(request, Math.sqrt(times));
    return finding("unsure", `There was time for ${games} with each row, which is too few to weigh them. ${longer}`);
  };
  if (!top || !hasChoice) {
    if (trial.games < PLENTY || seen.length > 1) return tooFew();
    const text = `In ${games}, ${bot} seldom or never had to choose among rows for '${action}'.`;
    return finding("unsure", `${text} More time would hardly help, but another --bot may.`);
  }
  const worth = (row: Worth): string =>
    trials.model.score ? `${amount(row.value)} in score` : `${amount(100 * row.value)} points of the chance to win`;
  const gaps = gapsIn(evidence);
  const [most, ...others] = rivals.toSorted((a, b) => b.value - a.value);
  const row = weighed.find(({ name }) => name === suspect);
  if (row && weighing.lead(row, needed) > 0 && weighing.lead(row, 0) > slight) {
    const move = `'${action} ${row.name}'`;
    const next = most === row ? others[0] : most;
    const text = isForced
      ? `${bot} gains ${worth(row)} if it is made to choose ${move} once, the first time that it would pass it over. No other choice is worth nearly as much.`
      : `Each ${move} is worth ${worth(row)} to ${bot}, over what it would choose instead.${next ? ` Next is ${next.name}, at ${worth(next)}.` : ""}`;
    if (source !== undefined && !isStrong(row.name)) {
      const caveat = `But that leaves out what it took to get ${row.name}, so it does not show that ${row.name} is too strong.`;
      return finding("unsure", `${text} ${caveat} Go by the answer for '${source}'.`);
    }
    const caveat = isShared ? ` That leaves out what it took to get ${row.name}, if another action brought it in.` : "";
    return finding("yes", text + caveat + gaps, row.name);
  }
  const isLevel = (one: Weighing, rows: readonly Worth[]): boolean =>
    rows.every((other) => one.lead(other, -2) <= slight);
  const passedOver = forced?.weighed.filter(({ name }) => !rivals.some((usual) => usual.name === name)) ?? [];
  const isRestLevel = bans ? isLevel(bans, bans.rivals) : !forced || isLevel(forced, passedOver);
  if (most && isLevel(weighing, isForced ? weighed : rivals) && isRestLevel) {
    const isClear =
      !isShared && !isForced && weighed.includes(most) && most.value > Math.max(slight, needed * most.error);
    const best = isClear
      ? ` '${action} ${most.name}' is worth ${worth(most)} each time, and no usual choice is worth more.`
      : "";
    return finding("no", `With ${bot} playing, no choice for '${action}' is well ahead of the rest.${best}${gaps}`);
  }
  if (trial.games < PLENTY / 3) return tooFew();
  // Among many rows, one always looks best by luck. So a row is named only if it led twice, and is surely worth having.
  const lead = weighing.lead(top, 0);
  const isLikely = top === row && lead > slight && top.value > needed * top.error && source === undefined;
  const found = isLikely
    ? `'${action} ${top.name}' looked worth most, at ${worth(top)} each time, but not surely well ahead of the rest`
    : `no choice for '${action}' was surely well ahead of the rest`;
  const wanted = Math.max(slight, isLikely ? lead : (WELL_AHEAD - 1) * top.value);
  const longer = howMuchLonger(request, lead - weighing.lead(top, needed), wanted);
  return finding("unsure", `In ${games} by ${bot}, ${found}.${gaps} ${longer}`);
}

/** An action that has a source is asked after it, and in half the time. */
export async function askRows(trials: Trials, actions: readonly RowAction[], ladder: Ladder): Promise<Finding[]> {
  const weightOf = ({ source }: RowAction): number => (source === undefined ? 2 : 1);
  const queue = actions.toSorted((a, b) => weightOf(b) - weightOf(a));
  const findings: Finding[] = [];
  for (const [i, one] of queue.entries()) {
    const seconds = (trials.left * weightOf(one)) / queue.slice(i).reduce((sum, next) => sum + weightOf(next), 0);
    const cost = (trials.costOf([ladder.chosen]) ?? Infinity) * (1 + one.rows);
    const evidence = await gather(trials, one, cost * PLENTY <= seconds ? ladder.chosen : ladder.plain, seconds);
    const isStrong = (row: string): boolean =>
      findings.some(({ action, subject }) => action === one.source && subject === row);
    findings.push(verdictOn(trials, one, evidence, { needed: errorsNeeded(actions.length), isStrong }));
  }
  return findings;
}
