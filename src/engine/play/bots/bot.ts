import type { Preference } from "../../model/model.js";
import type { BotChance } from "../../runtime/chance.js";
import type { Move } from "../moves.js";

/** Why a declared bot chose as it did: the preference that it followed, and that one's candidates with their `best`. */
export interface Decision {
  readonly preference: Preference;
  /** From 1. */
  readonly number: number;
  readonly candidates: ReadonlyArray<readonly [Move, number | undefined]>;
}

export interface Bot {
  /** Whether its formulas draw, so that a decision may take any number of values from the generator. */
  readonly draws: boolean;
  /**
   * Selects a move on its engine, and tells whether it had one. Each decision ends with one draw, even among one
   * candidate. With none, the bot stops.
   */
  decide(chance: BotChance): boolean;
  /**
   * A bot that is slow to decide thinks for a moment here, and tells whether it is ready, so that it can be stopped.
   * Ask until it is, and then call `decide`. `movesLeft` is how many more commands the game will be played for.
   */
  ponder?(chance: BotChance, movesLeft: number): boolean;
  /** Drops a decision that it has begun, and any that it remembers. No later decision changes by that. */
  forget?(): void;
  /** Of the decision just made, except in quiet play. */
  explain?(): Decision;
}

/** The seed of a match's second generator, from which its bots choose. */
export function botSeed(seed: string): string {
  return `${seed}:bot`;
}
