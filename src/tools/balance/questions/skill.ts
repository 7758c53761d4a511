/** Does playing well make a difference? The bot that the ladder found plays `random` again, on fresh seeds. */
import { actionsOf } from "../../../engine/model/model.js";
import { counted } from "../../../engine/problems/words.js";
import { cutGames } from "../../simulate/simulation.js";
import { amount, deviationOf, errorsNeeded, FEWEST, howMuchLonger, NO_GOAL, SLIGHT, share } from "../evidence.js";
import { type Contest, isWon, type Ladder } from "../ladder.js";
import { type Finding, findingOf } from "../report.js";
import type { PerfectPlay, Trial, Trials } from "../trials.js";

const MOST_GAMES = 20_000;
/** A share of fewer games than this is rough, so their number is given with it. */
const FEW_GAMES = 300;
/** Perfect play must be this many standard errors above random play. */
const CLEAR_GAP = 4;

function resultOf({ model, seatCount, moves }: Trials, { bot, against, trial, alone }: Contest): string {
  const [own, other] = [trial.report.bots[bot], (alone ?? trial).report.bots[against]];
  const wins = ({ wins, games }: typeof own): string => share(wins / games);
  const [score, otherScore] = [own, other].map(({ score }) => amount(score.mean ?? 0));
  if (alone && !model.score) return `${bot} wins ${wins(own)} of games, and ${against} wins ${wins(other)}`;
  if (alone) {
    const when =
      trial.report.endings.unfinished + alone.report.endings.unfinished > 0 ? ` within ${counted(moves, "move")}` : "";
    return `${bot} scores ${score} on average${when}, and ${against} scores ${otherScore}`;
  }
  const rivals = seatCount > 2 ? `${against} in the other seats` : against;
  // In a game of stakes, the better bot may win less often, so its wins would mislead.
  if (model.score && own.wins * (seatCount - 1) <= other.wins)
    return `${bot} scores ${score} on average against ${rivals}, which scores ${otherScore}`;
  const losses = seatCount === 2 && own.wins + other.wins < 0.99 * own.games ? ` and loses ${wins(other)}` : "";
  const scores = model.score ? `, with a mean score of ${score} to ${otherScore}` : "";
  const games = own.games < FEW_GAMES ? counted(own.games, "game") : "games";
  const shared = seatCount === 2 && own.wins + other.wins > 1.01 * own.games ? " (shared wins included)" : "";
  const even = seatCount > 2 ? `, where ${share(1 / seatCount)} would be even` : "";
  return `against ${rivals}, ${bot} wins ${wins(own)} of ${games}${shared}${losses}${even}${scores}`;
}

function effortText({ beyond, chosen }: Ladder): string {
  if (!beyond) return "";
  if (chosen === "random" && isWon(beyond))
    return ` But ${beyond.bot} is too slow to play for the other answers, so they may change under better play.`;
  if (isWon(beyond))
    return ` More effort still helps: ${beyond.bot} beats ${chosen}, which played for the other answers, so they may change under better play.`;
  if (beyond.trial.games < FEWEST) return " There was too little time to tell whether more effort would help.";
  if (beyond.lead.value < -2 * beyond.lead.error) return ` The slower ${beyond.bot} does worse than ${chosen}.`;
  return ` In ${counted(beyond.trial.games, "game")}, the slower ${beyond.bot} was not clearly better than ${chosen}.`;
}

interface SkillTask {
  readonly seconds: number;
  /** Whether the game is solved, and if so, whether there is time for `best` to play. */
  readonly best: "solved" | "plays" | undefined;
  /** Its command is given if no bot can be compared. */
  readonly atRandom: Trial;
}

export async function askSkill(
  trials: Trials,
  ladder: Ladder,
  { seconds, best, atRandom }: SkillTask,
): Promise<Finding> {
  const { seatCount, request } = trials;
  const untested = findingOf("skill", atRandom);
  const [only, ...others] = actionsOf(trials.model);
  if (others.length === 0 && !only?.takes.length)
    return untested("no", "The game has no decisions: a player never has more than one move.");
  if (!trials.hasGoal) return untested("unsure", `${NO_GOAL}, so bots have nothing to play for.`);
  const strongest = ladder.chosen === "random" ? (ladder.overRandom?.bot ?? ladder.latest) : ladder.chosen;
  const bot = best === "plays" ? "best" : strongest;
  if (bot === undefined) {
    const advice = request.bot || ladder.cautions.length > 0 ? "" : ` ${howMuchLonger(request)}`;
    return untested("unsure", `No bot but random played, so there is nothing to compare it with.${advice}`);
  }
  const fresh = await ladder.contest(bot, "random", seconds, MOST_GAMES);
  // A run that was stopped has only the ladder's games.
  const contest = fresh.trial.games > 0 ? fresh : (ladder.overRandom ?? fresh);
  const { trial, alone, lead } = contest;
  const finding = findingOf("skill", trial);
  if (trial.games === 0 || alone?.games === 0)
    return finding("unsure", `${bot} finished no game against random. ${howMuchLonger(request)}`);
  const result = resultOf(trials, contest);
  const margin = errorsNeeded(1) * lead.error;
  // With two seats, a lead counts each point twice: once as won, and once as lost.
  const slight = SLIGHT * (trial.report.bots[contest.bot].score.sd ?? 0) * Math.min(2, seatCount);
  if (lead.value > margin) return finding("yes", `Skill matters: ${result}.${best ? "" : effortText(ladder)}`);
  const isLevel = lead.value + margin <= slight;
  if (isLevel && trials.model.bots.has(bot)) {
    const text = `${bot} is no better than random: ${result}. Only a better --bot, such as search, can tell whether skill matters.`;
    return finding("unsure", text);
  }
  if (isLevel)
    return finding(
      "no",
      `Trying to win did not help: ${result}.${best === "plays" ? "" : " A cleverer player may still do better."}`,
    );
  const longer = howMuchLonger(request, margin, Math.max(slight, lead.value));
  return finding("unsure", `The gap is small enough to be luck: ${result}. ${longer}`);
}

/**
 * In a game of one seat, perfect play is the measure of skill. Random play may have missed a rare prize by luck, so its
 * error allows for the spread of perfect play too. A game that was cut short might still have scored more.
 */
export function askSkillExactly(
  { model }: Trials,
  { report, command }: PerfectPlay,
  atRandom: Trial,
  simulated: Finding,
): Finding | undefined {
  const best = report.score ?? 0;
  const { mean, sd } = atRandom.report.score;
  const error = Math.max(sd ?? 0, deviationOf(report.distribution.score)) / Math.sqrt(atRandom.games);
  const isComparable = atRandom.games >= FEWEST && cutGames(atRandom.simulation.base) === 0;
  const isFarAbove = isComparable && best - (mean ?? best) > Math.max(CLEAR_GAP * error, 1e-9);
  if (simulated.answer !== "yes" && !isFarAbove) return undefined;
  const result = model.score ? `scores ${amount(best)} on average` : `wins ${share(best, 1)} of games`;
  const text = `Skill matters. Perfect play ${result}, which is more than random play does.`;
  return { ...simulated, answer: "yes", text, command };
}
