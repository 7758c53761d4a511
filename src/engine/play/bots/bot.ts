import type { Preference } from "../../model/model.js";
import type { BotChance } from "../../runtime/chance.js";
import type { Move } from "../moves.js";

/** Why a declared bot chose as it did: the preference that it followed, and that one's candidates with their `best`. */
export interface Decision {
  readonly preference: Preference;
  /** The preference's place in the bot's list, counted from 1. */
  readonly number: number;
  readonly candidates: ReadonlyArray<readonly [Move, number | undefined]>;
}

export interface Bot {
  /** Whether its formulas draw, so that a decision may take any number of values from the generator. */
  readonly draws: boolean;
  /**
   * Selects a move on the bot's engine, and tells whether there was one. Each decision ends with one draw, even if
   * there is only one candidate, so that a seed gives the same game.
   */
  decide(chance: BotChance): boolean;
  /**
   * A bot that is slow to decide thinks for a moment here, and tells whether it is ready, so that it can be stopped.
   * Ask until it is, and then call `decide`. `movesLeft` is how many more commands the game will be played for.
   */
  ponder?(chance: BotChance, movesLeft: number): boolean;
  /** Drops the decision that the bot has begun, and any that it remembers. That changes no later decision. */
  forget?(): void;
  /** Why the bot made its last decision. A quiet engine does not keep that. */
  explain?(): Decision;
}

/** The seed of a match's second generator, from which its bots choose. */
export function botSeed(seed: string): string {
  return `${seed}:bot`;
}
