/** How games go: their length, ties for the top score, and comebacks. One trial answers all three. */
import { nodesReachedFrom } from "../../../engine/model/walk.js";
import { counted, grouped } from "../../../engine/problems/words.js";
import { cutGames } from "../../simulate/simulation.js";
import { shareInterval } from "../../simulate/statistics/intervals.js";
import { FEWEST, howMuchLonger, share, TWO_POINTS } from "../evidence.js";
import { type Finding, findingOf } from "../report.js";
import type { Trial, Trials } from "../trials.js";

/** A fair tie-break gives this many ties in a row to the same end of the table once in 500 times. */
const FEWEST_TIES = 10;
/** If the leader at half time wins more than this, the second half decides little. */
const RUNAWAY = 0.9;

/** `yes` means that every game ended. */
export function askLength({ request, model, cutsEarly }: Trials, bot: string, trial: Trial): Finding {
  const finding = findingOf("length", trial);
  const { report, games, simulation } = trial;
  const { moves, draws = 0, endings, moveLimit } = report;
  if (games === 0) {
    const advice = report.faults > 0 ? "Every game faulted." : howMuchLonger(request);
    return finding("unsure", `With ${bot} playing, no game was finished. ${advice}`);
  }
  const cut = cutGames(simulation.base);
  const stalled = endings.unfinished - cut;
  const limit = counted(moveLimit, "move");
  const notAllEnded = (text: string): Finding =>
    cutsEarly && stalled + report.faults === 0
      ? finding("unsure", `${text} Games were cut there to save time. To see whether they end, raise --moves below.`)
      : finding("no", text);
  if (cut === games) {
    const judged = model.score ? ", so the game is judged by its score at that point" : "";
    return notAllEnded(`With ${bot} playing, no game ends within ${limit}${judged}.`);
  }
  const [least, most, mean] = [moves.min, moves.max, moves.mean].map((count) => Math.round(count ?? 0));
  const range =
    least === most ? counted(most, "move") : `${grouped(least)} to ${grouped(most)} moves, ${grouped(mean)} on average`;
  const hasWinners = model.endings.some(({ winner }) => winner);
  const sentences = [
    `With ${bot} playing, games take ${range}.`,
    ...(draws > 0 && hasWinners ? [`Draws are ${share(draws / games)} of games.`] : []),
    ...(cut > 0 ? [`After ${limit}, ${share(cut / games)} of games are still going.`] : []),
    ...(stalled > 0
      ? [`In ${share(stalled / games)} of games, play stops short of an ending, as ${bot} has no move.`]
      : []),
    ...(report.faults > 0 ? [`A rule faults in ${share(report.faults / report.games)} of games.`] : []),
  ];
  if (endings.unfinished + report.faults > 0) return notAllEnded(sentences.join(" "));
  return finding("yes", `${sentences.join(" ")} ${games > 1 ? `All ${grouped(games)} games` : "The one game"} ended.`);
}

/** `yes` means that the order of the seats decides ties. */
export function askTies({ request, model }: Trials, trial: Trial): Finding {
  const finding = findingOf("ties", trial);
  const { games = 0, ties = 0, tiesToFirst = 0, tiesToLast = 0 } = trial.report.fairness ?? {};
  const winners = model.endings.flatMap(({ winner }) => winner ?? []);
  const usesBest = nodesReachedFrom(winners).some((node) => node.is === "best" && !node.keepsTies);
  if (!model.score && !usesBest)
    return finding(
      "no",
      "The game has no 'score', and no winner that 'best' picks, so there is no top score to tie for.",
    );
  if (games < FEWEST)
    return finding("unsure", `Only ${counted(games, "game")} had a result. ${howMuchLonger(request)}`);
  if (ties === 0) {
    const text = `In ${counted(games, "game")}, no seat won alone after a tie for the top score.`;
    const [, most] = shareInterval(0, games);
    if (most <= TWO_POINTS) return finding("no", text);
    return finding("unsure", `${text} ${howMuchLonger(request, Math.sqrt(most / TWO_POINTS))}`);
  }
  const tied = `In ${share(ties / games, 1)} of games the winner tied for the top score`;
  if (Math.max(tiesToFirst, tiesToLast) < ties)
    return finding("no", `${tied}. Those ties did not all go to the earlier seat, or all to the later one.`);
  if (ties < FEWEST_TIES) {
    const longer = howMuchLonger(request, Math.sqrt(FEWEST_TIES / ties));
    return finding("unsure", `${tied}. That is ${counted(ties, "tie")}, too few to show who gets them. ${longer}`);
  }
  const fix = usesBest ? " To share such wins, write 'leaders' for 'best' in the ending's 'winner'." : "";
  return finding(
    "yes",
    `${tied}, and won by coming ${tiesToFirst === ties ? "first" : "last"} in the order of seats.${fix}`,
  );
}

/** `yes` means that a seat that is behind at half time can still win. */
export function askComeback({ request }: Trials, bot: string, trial: Trial): Finding {
  const finding = findingOf("comeback", trial);
  const { games = 0, leads = 0, leadsKept = 0 } = trial.report.fairness ?? {};
  if (leads < FEWEST && games >= 10 * FEWEST) {
    const text = `With ${bot} playing, the score ${leads === 0 ? "never" : "hardly ever"} has a leader at half time`;
    return finding("unsure", `${text}, so it does not show who is behind. More time would not help.`);
  }
  if (leads < FEWEST) return finding("unsure", `Too few games had a leader at half time. ${howMuchLonger(request)}`);
  const among = leads < 0.95 * games ? "the games that have one" : "games";
  const text = `With ${bot} playing, the leader at half time wins ${share(leadsKept / leads)} of ${among}`;
  const [low, high] = shareInterval(leadsKept, leads);
  if (high < RUNAWAY) return finding("yes", `${text}, so a lead can be lost.`);
  if (low >= RUNAWAY) return finding("no", `${text}, so the second half seldom changes the result.`);
  const wanted = Math.max(TWO_POINTS / 2, Math.abs(leadsKept / leads - RUNAWAY));
  const longer = howMuchLonger(request, (high - low) / 2, wanted);
  return finding("unsure", `${text}, and over ${share(RUNAWAY)} would make comebacks rare. ${longer}`);
}
