/**
 * The opponents that a playtester can choose. The computer's levels are the searching bot with more or fewer futures.
 * A future may cost a thousand times more in one game than in another, so the hard level is sized by a short trial. The
 * trial counts work and not time, so a level is the same bot on every device.
 */
import { botNames, isBest, unknownBot } from "../../../engine/play/bots/bot-names.js";
import type { CompiledGame } from "../../../engine/play/compiled-game.js";
import { MatchRunner } from "../../../engine/play/match-runner.js";
import { Fault } from "../../../engine/problems/fault.js";
import { labelledText } from "../../../engine/problems/source-text.js";

/** Each level has a share of the futures that there is time for, and a most. */
const LEVELS = new Map([
  ["easy", { share: 1 / 50, most: 8 }],
  ["fair", { share: 1 / 8, most: 120 }],
  ["hard", { share: 1, most: 5000 }],
]);
/** The work of all the hard bots between two turns of the person, which takes a laptop up to a second. */
const ROUND_EFFORT = 4_000_000;
const [TRIAL_MOVES, TRIAL_FUTURES] = [6, 12];
const LEAST_FUTURES = 2;
const SEAT_TRIAL_MOVES = 40;

/** A trial ends at a fault, which the real game reports when it meets it. */
function unlessFault(trial: () => void): void {
  try {
    trial();
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
  }
}

export interface Opponents {
  /** There are none if the game cannot be searched. */
  readonly levels: readonly string[];
  readonly bots: readonly string[];
  /** For a bot that plays all seats but one, this is that seat, which the person must take. */
  readonly leftSeats: ReadonlyMap<string, string>;
}

/** The seats at which a game's own bot finds no move in a trial, as when it is written for one side. */
function seatsLeftBy(game: CompiledGame, bot: string): string[] {
  const left = new Set<string>();
  unlessFault(() => {
    const match = new MatchRunner(game, { seed: "trial" });
    for (let made = 0; made < SEAT_TRIAL_MOVES && match.ending === null; made++) {
      const own = match.botMove(bot);
      const move = own ?? match.botMove("random");
      if (!move) return;
      if (!own) left.add(game.seatNames[match.engine.turn]);
      match.send(move);
    }
  });
  return [...left];
}

/** A game's own bot comes before a level of the same name. */
export function opponentsOf(game: CompiledGame): Opponents {
  const { model } = game;
  if (game.seatCount < 2 || game.program("play").unlistable) return { levels: [], bots: [], leftSeats: new Map() };
  const canPlay = (name: string): boolean => !unknownBot(model, labelledText("bot", name));
  const own = botNames(model)
    .filter((name) => (model.bots.has(name) || model.searchers.has(name)) && canPlay(name))
    .map((name) => ({ name, left: model.bots.has(name) ? seatsLeftBy(game, name) : [] }));
  const bots = own.filter(({ left }) => left.length <= 1).map(({ name }) => name);
  const leftSeats = new Map(own.flatMap(({ name, left }) => (left.length === 1 ? [[name, left[0]]] : [])));
  if (!canPlay("search:1")) return { levels: [], bots: [...new Set([...bots, "random"])], leftSeats };
  return { levels: [...LEVELS.keys()].filter((level) => !bots.includes(level)), bots, leftSeats };
}

/**
 * The work that one future takes in the first moves of a game. The costliest move is left out, as the search also
 * studies the game once.
 */
function effortOfFuture(game: CompiledGame): number {
  const efforts: number[] = [];
  unlessFault(() => {
    const match = new MatchRunner(game, { seed: "trial" });
    for (let made = 0; made < TRIAL_MOVES && match.ending === null; made++) {
      const before = match.engine.effort;
      const move = match.botMove(`search:${TRIAL_FUTURES}`);
      efforts.push((match.engine.effort - before) / TRIAL_FUTURES);
      if (move) match.send(move);
    }
  });
  return Math.max(1, efforts.sort((a, b) => b - a)[1] ?? 1);
}

/** The bot for a level or a name. The page has no solver, so the strongest bot that it has stands in for `best`. */
export function botFor(game: CompiledGame, against: string): string {
  const { levels } = opponentsOf(game);
  if (isBest(game.model, against)) return levels.includes("hard") ? botFor(game, "hard") : "random";
  const level = levels.includes(against) && LEVELS.get(against);
  if (!level) return against;
  const futures = ROUND_EFFORT / (game.seatCount - 1) / effortOfFuture(game);
  return `search:${Math.max(LEAST_FUTURES, Math.min(level.most, Math.round(futures * level.share)))}`;
}
