/**
 * Answers "is my game fair?" by choosing runs of `simulate` and `odds`, and putting their figures into sentences. Each
 * step takes a share of the time that is left, so what one step does not need goes to those after it.
 */
import { checkBot, isBest } from "../../engine/play/bots/bot-names.js";
import type { Fault } from "../../engine/problems/fault.js";
import { distinct } from "../../engine/problems/problem.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { counted } from "../../engine/problems/words.js";
import type { Reader } from "../../engine/project/reader.js";
import type { LoadedGame } from "../../engine/scenario/game-loader.js";
import type { Host } from "../common/host.js";
import { ENDLESS_MOVES, MOST_MOVES } from "../simulate/options.js";
import { cutGames } from "../simulate/simulation.js";
import { isSkewed, SKEWED } from "../simulate/wording/caveats.js";
import { FEWEST } from "./evidence.js";
import { Ladder } from "./ladder.js";
import type { BalanceRequest } from "./options.js";
import { askComeback, askLength, askTies } from "./questions/course.js";
import { actionsWithRows, askRows } from "./questions/rows.js";
import { askSeats, askSeatsExactly } from "./questions/seats.js";
import { askSkill, askSkillExactly } from "./questions/skill.js";
import { type Assessment, type Finding, findingOf } from "./report.js";
import { isOneGame, type PerfectPlay, type Trial, Trials } from "./trials.js";

const SHARES = {
  quickLook: 0.02,
  slowLook: 0.2,
  odds: 0.25,
  ladder: 0.3,
  skill: 0.1,
  seatsBesideRows: 0.45,
  seatsFirstTrial: 0.15,
};
/** A very quick game stops short of the time, as a minute of these gives a share to a tenth of a point. */
const MOST_GAMES_A_SECOND = 10_000;
/** A run that is stopped early answers from these games of random play. */
const FIRST_GAMES = 3000;

/** Plays a few games at random, and sets the limit of moves by them. */
async function firstLook(trials: Trials): Promise<Trial> {
  const { model, seatCount } = trials;
  const play = (games: number, part: number): Promise<Trial> =>
    trials.play({ bots: ["random"], fairness: true, games, seconds: part * trials.left });
  const look = async (): Promise<Trial> => {
    const quick = await play(FIRST_GAMES, SHARES.quickLook);
    return quick.report.games >= FEWEST || trials.left === 0 ? quick : play(FEWEST, SHARES.slowLook);
  };
  // An endless game is cut after whole rounds, or the early seats would have a move more.
  const endlessMoves = seatCount * Math.ceil(ENDLESS_MOVES / seatCount);
  if (model.endings.length === 0) trials.moves = endlessMoves;
  const trial = await look();
  const isEndless = trial.games > 0 && cutGames(trial.simulation.base) === trial.games;
  // One seat that plays for a score may put off the end for ever, even if random play soon loses.
  const mayGoOn = seatCount === 1 && model.score !== undefined;
  if (trials.moves < MOST_MOVES || !(isEndless || mayGoOn)) return trial;
  trials.cutsEarly = !isEndless;
  const twiceRandom = 2 * Math.ceil(trial.report.moves.mean ?? 0);
  trials.moves = isEndless ? endlessMoves : Math.min(MOST_MOVES, Math.max(ENDLESS_MOVES, twiceRandom));
  return look();
}

async function solve(trials: Trials, seconds: number): Promise<PerfectPlay | undefined> {
  try {
    const solution = await trials.solve(seconds);
    return ["resolved", "equilibrium"].includes(solution.report.stop) ? solution : undefined;
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}

/** A bot that plays one game over and over shows nothing about the seats, however many times it does so. */
function asOneGame(finding: Finding, bot: string): Finding {
  const text = `All of ${bot}'s games against itself come out the same, so they show nothing. Try another --bot.`;
  return findingOf(finding.question, finding)("unsure", text);
}

/** `faults` has the error behind the assessment's `fault`. It throws a ContentError for a bot that cannot play. */
export async function balance(
  host: Host,
  reader: Reader,
  loaded: LoadedGame,
  request: BalanceRequest,
): Promise<{ readonly assessment: Assessment; readonly faults: readonly Fault[] }> {
  const trials = new Trials(host, reader, loaded, request);
  const { model, seatCount } = trials;
  const given = isBest(model, request.bot ?? "") ? undefined : request.bot;
  if (given !== undefined) checkBot(model, given);
  const actions = actionsWithRows(model);

  const atRandom = await firstLook(trials);
  const endsAtRandom = atRandom.report.endings.unfinished < atRandom.games;
  // A game's own bot may be named best, and then `odds` would follow that one.
  const canSolve = given === undefined && trials.hasGoal && endsAtRandom && isBest(model, "best");
  const solution = canSolve ? await solve(trials, (request.bot ? 2 : 1) * SHARES.odds * trials.left) : undefined;
  const ladder = new Ladder(trials, atRandom);
  if (given === undefined) await ladder.climb(SHARES.ladder * trials.left);
  else [ladder.chosen, ladder.plain] = [given, given];
  // A simulation with `best` solves the game once more, so it plays only if that is quick, or if it was asked for.
  const solving = solution?.seconds ?? Infinity;
  const bestPlays = solving < (request.bot ? 0.4 : SHARES.skill / 2) * trials.left;
  const bot = bestPlays && request.bot ? "best" : ladder.chosen;
  const skill = await askSkill(trials, ladder, {
    seconds: SHARES.skill * trials.left + (bestPlays ? solving : 0),
    best: bestPlays ? "plays" : solution && "solved",
    atRandom,
  });

  const seconds = trials.left * (actions.length > 0 ? SHARES.seatsBesideRows : 1);
  const play = (part: number): Promise<Trial> =>
    trials.play({
      bots: [bot],
      fairness: seatCount > 1,
      games: part * MOST_GAMES_A_SECOND * request.seconds,
      seconds: part * seconds,
    });
  const first = await play(SHARES.seatsFirstTrial);
  const second = await play(1 - SHARES.seatsFirstTrial);
  // A run that was stopped answers from the latest games that it has.
  const trial = [second, first].find(({ report }) => report.games > 0) ?? atRandom;
  const player = trial === atRandom ? "random" : bot;
  const exactSeats = solution && seatCount > 1 ? askSeatsExactly(trials, solution, atRandom) : undefined;
  const exactSkill = solution && seatCount === 1 ? askSkillExactly(trials, solution, atRandom, skill) : undefined;
  const repeats = model.bots.has(player) && isOneGame(trial) && !isOneGame(atRandom);
  const checked = (finding: Finding): Finding => (repeats ? asOneGame(finding, player) : finding);
  const verdicts = [
    exactSkill ?? skill,
    ...(seatCount > 1
      ? [
          exactSeats ?? checked(askSeats(trials, player, trial === second ? first : trial, trial)),
          checked(askTies(trials, trial)),
        ]
      : []),
    askLength(trials, player, trial),
    ...(await askRows(trials, actions, ladder)),
    ...(seatCount > 1 && model.score ? [checked(askComeback(trials, player, trial))] : []),
  ];

  const isExact = (exactSeats ?? exactSkill) !== undefined;
  const interrupted = request.signal?.aborted ?? false;
  const cautions = [
    ...(trials.fault ? ["A rule faulted in play. The figures leave out the games in which it did."] : []),
    ...(isSkewed(trials.warnings) ? [SKEWED] : []),
    ...(interrupted ? [`Stopped early, after ${counted(Math.round(trials.spent), "second")}.`] : []),
    ...(request.bot !== given && !isExact
      ? [`'best' could not settle this game in the time, so ${player} played.`]
      : []),
    ...(isExact ? [] : ladder.cautions),
    ...(player === "random" && !isExact && skill.answer !== "no"
      ? ["The moves are random, which may say little about good play."]
      : []),
  ];
  const assessment: Assessment = {
    title: atRandom.simulation.title,
    isExact,
    bot: isExact ? "best" : player,
    ladder: ladder.rungs,
    verdicts,
    cautions,
    ...(trials.fault && { fault: trials.fault }),
    warnings: distinct(trials.warnings),
    seconds: trials.spent,
    interrupted,
  };
  return { assessment, faults: trials.faults };
}
