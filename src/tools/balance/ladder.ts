/**
 * Finds who should play. Each bot in turn challenges the strongest so far: first the game's own, and then `search` at
 * the most effort that leaves time for enough games. A last challenge at more effort shows whether play could be better.
 */
import { searcherNamed, unknownBot } from "../../engine/play/bots/bot-names.js";
import { labelledText } from "../../engine/problems/source-text.js";
import { meanOf } from "../simulate/wording/tables.js";
import { FEWEST, type Measured, measured } from "./evidence.js";
import type { Rung } from "./report.js";
import { isOneGame, type Trial, type Trials } from "./trials.js";

const EFFORTS = [10, 30, 100, 300, 1000, 3000];
/** A bot is too slow if it cannot play this many games in a third of the time. One seat has no shares to compare. */
const ENOUGH_GAMES = { seats: 600, alone: 40 };
const MOST_GAMES = 2000;
/** Fewer games than this may all go one way by luck, and then show no error at all. */
const FEWEST_GAMES = 10;
/** A challenger must lead by this many standard errors. */
const CLEAR_LEAD = 2.5;

export interface Contest {
  readonly bot: string;
  readonly against: string;
  /** The challenger's games. In a game of one seat, the other bot's are in `alone`. */
  readonly trial: Trial;
  readonly alone?: Trial;
  /** The challenger's mean score less the other's. */
  readonly lead: Measured;
}

export function isWon({ lead }: Contest): boolean {
  return lead.value > CLEAR_LEAD * lead.error;
}

function unfinishedShare({ simulation, games }: Trial): number {
  return games > 0 ? simulation.base.report.endings.unfinished / games : 1;
}

export class Ladder {
  readonly rungs: Rung[] = [];
  readonly cautions: string[] = [];
  /** The strongest bot that is quick enough, and the strongest that does not search. */
  chosen = "random";
  plain = "random";
  /** The latest challenge to `chosen` by a slower bot. */
  beyond: Contest | undefined;
  /** The latest contest that a bot won against `random`. */
  overRandom: Contest | undefined;
  /** The last bot that challenged, whether or not it won. */
  latest: string | undefined;

  /** `atRandom` holds some games of random play. */
  constructor(
    private readonly trials: Trials,
    private readonly atRandom: Trial,
  ) {}

  async climb(seconds: number): Promise<void> {
    const { model } = this.trials;
    const canPlay = (bot: string): boolean => !unknownBot(model, labelledText("--bot", bot));
    const own = [...model.bots.keys()].filter((bot) => bot !== "random");
    for (const bot of own) await this.tryOwn(bot, seconds / 4 / own.length);
    this.plain = this.chosen;
    if (!this.trials.hasGoal) return;
    const searchers = [...model.searchers.keys()].filter(canPlay);
    for (const bot of searchers) await this.tryOwn(bot, seconds / 4 / searchers.length);
    if (canPlay("search:10")) await this.trySearch(seconds / 4);
    else this.cautions.push("No bot that looks ahead could play, as the game has secrets and no 'guess'.");
  }

  /** The challenger has one seat, and moves on by a seat with each game. */
  async contest(bot: string, against: string, seconds: number, games = MOST_GAMES): Promise<Contest> {
    const { trials } = this;
    const others = new Array<string>(trials.seatCount - 1).fill(against);
    const alone = others.length === 0 ? await trials.play({ bots: [against], games, seconds: seconds / 3 }) : undefined;
    const trial = await trials.play({
      bots: [bot, ...others],
      rotate: !alone,
      games,
      seconds: alone ? (2 * seconds) / 3 : seconds,
    });
    if (alone) this.record(against, null, alone);
    this.record(bot, alone ? null : against, trial);
    const own = measured(meanOf(trial.report.bots[bot].score));
    const other = measured(meanOf((alone ?? trial).report.bots[against].score));
    // In the same games, one bot's gain is the other's loss, so the errors add up in full.
    const error = alone ? Math.hypot(own.error, other.error) : own.error + other.error;
    const lead = { value: own.value - other.value, error: trial.games < FEWEST_GAMES ? Infinity : error };
    return { bot, against, trial, alone, lead };
  }

  private record(bot: string, against: string | null, { report, games, command }: Trial): void {
    const { wins, score } = report.bots[bot];
    if (games > 0) this.rungs.push({ bot, against, games, wins, score: score.mean, command });
  }

  private get mostCost(): number {
    const { request, seatCount } = this.trials;
    return request.seconds / 3 / ENOUGH_GAMES[seatCount > 1 ? "seats" : "alone"];
  }

  /** Gives a bot's games in every seat, unless it has no move in some seat, or never ends a game. */
  private async playAlone(bot: string, seconds: number): Promise<Trial | undefined> {
    const trial = await this.trials.play({ bots: [bot], games: FEWEST, seconds });
    const ends = this.trials.seatCount === 1 || unfinishedShare(trial) <= unfinishedShare(this.atRandom) + 0.2;
    return trial.games > 0 && ends ? trial : undefined;
  }

  private async tryOwn(bot: string, seconds: number): Promise<void> {
    const { trials } = this;
    const mirror = trials.left > 0 && (await this.playAlone(bot, seconds / 2));
    if (!mirror) return;
    if (searcherNamed(trials.model, bot))
      return this.challenge(bot, seconds, (trials.costOf([bot]) ?? 0) <= this.mostCost);
    // A bot may be made to beat one other bot and nobody else, so each must beat `random` first.
    const contest = await this.meet(bot, "random", seconds / 2);
    if (!isWon(contest)) return;
    if (isOneGame(mirror) && !isOneGame(this.atRandom))
      this.cautions.push(`${bot} was passed over, as all its games against itself come out the same.`);
    else if (this.chosen === "random") this.chosen = bot;
    else await this.challenge(bot, seconds, true);
  }

  private async trySearch(seconds: number): Promise<void> {
    const { trials } = this;
    const least = `search:${EFFORTS[0]}`;
    if (trials.left === 0) return;
    const canPlay = await this.playAlone(least, seconds / 2);
    const costPerEffort = (trials.costOf([least]) ?? Infinity) / EFFORTS[0];
    const quick = canPlay ? EFFORTS.findLastIndex((effort) => effort * costPerEffort <= this.mostCost) : -1;
    if (quick >= 0) await this.challenge(`search:${EFFORTS[quick]}`, 1.2 * seconds, true);
    const more = EFFORTS[quick + 1];
    if (more !== undefined) await this.challenge(`search:${more}`, 1.3 * seconds, false);
  }

  private async meet(bot: string, against: string, seconds: number): Promise<Contest> {
    const contest = await this.contest(bot, against, seconds);
    if (contest.trial.games > 0) this.latest = bot;
    if (against === "random" && isWon(contest)) this.overRandom = contest;
    return contest;
  }

  private async challenge(bot: string, seconds: number, isQuick: boolean): Promise<void> {
    if (this.trials.left === 0) return;
    const contest = await this.meet(bot, this.chosen, seconds);
    if (isQuick && isWon(contest)) [this.chosen, this.beyond] = [bot, undefined];
    else if (!isQuick && !(this.beyond && isWon(this.beyond))) this.beyond = contest;
  }
}
