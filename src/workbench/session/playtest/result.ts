/** How a game ended, in the words that its players would use. */
import { actionsOf } from "../../../engine/model/model.js";
import type { MatchRunner } from "../../../engine/play/match-runner.js";
import { series } from "../../../engine/problems/words.js";
import { RuleError } from "../../../engine/runtime/rule-error.js";
import type { PlaySetup } from "../play-record.js";

export interface Result {
  readonly headline: string;
  /** The best comes first. There are none in a game with no `score`. */
  readonly scores: ReadonlyArray<{ readonly name: string; readonly score: string }>;
}

function headlineOf({ winner, engine, game }: MatchRunner, you: number): string {
  const { winningSeats } = engine.state;
  if (winner === null) return game.seatCount > 1 ? "A draw" : "Game over";
  if (winner === "") return game.seatCount > 1 ? "Nobody wins" : "You lose";
  if (winningSeats.length === 0) return `The winner is ${winner}`;
  // A game that plays itself has a winner of its own, and the person only watches.
  if (actionsOf(game.model).length === 0) return `${winner} wins`;
  const others = winningSeats.filter((seat) => seat !== you).map((seat) => game.seatNames[seat]);
  if (others.length === 0) return "You win";
  if (winningSeats.length === 1) return `${others[0]} wins`;
  return `${series(winningSeats.includes(you) ? ["You", ...others] : others, "and")} share the win`;
}

const NUMBER = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

function asLead(score: number): string {
  return score === 0 ? "level" : `${NUMBER.format(Math.abs(score))} ${score > 0 ? "ahead" : "behind"}`;
}

function scoresOf({ engine, game }: MatchRunner, you: number): Result["scores"] {
  if (!game.model.score) return [];
  const names = game.seatNames.map((name, seat) => (seat === you ? `${name} (you)` : name));
  try {
    const scores = (names.length > 1 ? names : ["Score"]).map((name, seat) => ({ name, score: engine.score(seat) }));
    const [first, second] = scores.sort((a, b) => b.score - a.score);
    // Scores such as 3 and -3 are a lead, and must not be read as totals.
    const isLead = second !== undefined && first.score === -second.score;
    return scores.map(({ name, score }) => ({ name, score: isLead ? asLead(score) : NUMBER.format(score) }));
  } catch (error) {
    // Play never needed the score, so a fault in it does not spoil the ending.
    if (error instanceof RuleError) return [];
    throw error;
  }
}

/** A seat is "you" only if no other person plays. This gives nothing while the game goes on. */
export function resultOf(match: MatchRunner, bots: PlaySetup["bots"]): Result | undefined {
  const you = bots.indexOf(null) === bots.lastIndexOf(null) ? bots.indexOf(null) : -1;
  return match.ending === null ? undefined : { headline: headlineOf(match, you), scores: scoresOf(match, you) };
}
