/**
 * What a simulation plays. A *variant* is one version of the game. Variant 0 is the game as it is. The game with each
 * mod of `--vs` comes next, and then the game at each value of `--sweep`. Every variant plays the same seeds.
 */
import type { BanScope } from "../../engine/play/bots/ban.js";
import type { CsvValue } from "../common/csv.js";
import { ENDLESS_MOVES } from "./options.js";

/** The columns of `--csv`. A game with no seats has one seat, whose name is "". */
export interface CsvLayout {
  readonly head: string;
  readonly seats: readonly string[];
  readonly metrics: readonly string[];
  /** Each variant's cells for its mod and its swept values. A variant that has none gets no rows. */
  readonly variants: ReadonlyArray<readonly CsvValue[] | undefined>;
}

/** A plan is plain data, so that it can be sent to a worker. */
export interface Plan {
  /** How many variants have a mod of `--vs`. Each is compared with variant 0, seed by seed. */
  readonly compared: number;
  /** One bot for each seat, or one for all seats. */
  readonly bots: readonly string[];
  /** Whether the bots move on by a seat with each game. */
  readonly rotate: boolean;
  /** The table or the action whose rows are each banned in turn. */
  readonly ban?: BanScope;
  /** Whether each row of `ban` is forced once, and not banned. */
  readonly forces?: boolean;
  /** Whether split wins, ties and leads are counted. */
  readonly fairness?: boolean;
  readonly seed: string;
  /** The most commands that the bots send in one game. */
  readonly moves: number;
  /** The variants that these bots never end. Their games are cut at `ENDLESS_MOVES`, and not at `moves`. */
  readonly endless: readonly number[];
  readonly metrics: readonly string[];
  readonly tracks: readonly string[];
  readonly csv?: CsvLayout;
}

/** The most games in one batch. */
export const MOST_IN_BATCH = 10_000;

/** Returns the plan with the limit of moves that holds for this variant. */
export function planForVariant(plan: Plan, variant: number): Plan {
  return plan.endless.includes(variant) ? { ...plan, moves: ENDLESS_MOVES } : plan;
}

/** Names each bot once, however many seats it has. */
export function botNamesOf({ bots }: Plan): string[] {
  return [...new Set(bots)];
}

/** The rotations of the bots share a seed, unless they would all be the same game. */
export function gamesPerSeed({ bots, rotate }: Plan): number {
  return rotate && bots.some((bot) => bot !== bots[0]) ? bots.length : 1;
}

/** Games are numbered from 1. With two bots that rotate, games 1 and 2 both have the seed "0:1". */
export function seedOf(plan: Plan, game: number): string {
  return `${plan.seed}:${Math.ceil(game / gamesPerSeed(plan))}`;
}

/** Names the bot that has a seat in the game of this number. */
export function botAt({ bots, rotate }: Plan, seat: number, game: number): string {
  const shift = rotate ? (game - 1) % bots.length : 0;
  return bots[(seat + bots.length - shift) % bots.length];
}
